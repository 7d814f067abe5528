// A scene as the page reads it. apps/viewer/scene.js gives the types.
#pragma once

#include <string>
#include <vector>

#include "show/scene/scene.hpp"

namespace sidestep::render {

/// Packed parts. The last is JSON that refers to the others by their positions.
/// Waves and unasked heat maps that would take the whole past `max_bytes` are left out, with a note.
[[nodiscard]] std::vector<std::string> pack_scene(const Scene& scene, std::size_t max_bytes);

}  // namespace sidestep::render
