// Sidestep's own scenario files, and the way to every other kind.
#pragma once

#include "formats/document.hpp"

namespace sidestep::formats {

/// From the bytes of a file in any format, with all of the loader's options applied. The result is valid and named.
/// `depth` counts the scenarios that led here through `map: {file: …}`.
[[nodiscard]] Scenario read_any_scenario(Source bytes, Loader& loader, int depth = 0);

/// From a document with the key `sidestep`. Leaves the option `paths` to the caller.
[[nodiscard]] Scenario read_own_scenario(const Node& root, Loader& loader, int depth);

/// From the value of `map` when it is {file: …}, with the loader's options in place of the same keys, `paths` aside.
[[nodiscard]] Scenario read_map_file(const Node& map, Loader& loader, int depth);

/// Refuses any format but 1.
void require_format(const Node& version);

}  // namespace sidestep::formats
