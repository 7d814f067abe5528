// Sidestep's own scenario files.
#pragma once

#include <functional>

#include "io/document/document.hpp"

namespace sidestep::formats {

/// Loads the value of `map` when it is {file: …}.
using MapFileReader = std::function<Scenario(const Node& map)>;

/// From a document with the key `sidestep`. The result is valid and named. Leaves the loader's options to the caller.
[[nodiscard]] Scenario read_own_scenario(const Node& root, Loader& loader, const MapFileReader& read_map_file);

/// Refuses any format but 1.
void require_format(const Node& version);

}  // namespace sidestep::formats
