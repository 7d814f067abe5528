// Sidestep's own result files.
#pragma once

#include "io/document/document.hpp"

namespace sidestep::formats {

/// Ignores keys that it does not know. Whether the plans fit a scenario is for `check` to say.
[[nodiscard]] Result read_own_result(const Node& root, Loader& loader);

}  // namespace sidestep::formats
