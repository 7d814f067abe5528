// `map: {file: …}`, whose other keys are the options for loading that file.
#pragma once

#include "io/document/document.hpp"

namespace sidestep::formats {

/// The options that are keys of `map`. Refuses a key that is neither one of them nor among `other_keys`.
[[nodiscard]] LoadOptions read_load_options(const Node& map, Words other_keys = {});

/// The options for the file: those `given` in place of the same keys, `paths` aside.
[[nodiscard]] LoadOptions map_file_options(const Node& map, LoadOptions given);

/// The loader's options, with those in the file that its option `options` names.
[[nodiscard]] LoadOptions with_options_file(Loader& loader);

}  // namespace sidestep::formats
