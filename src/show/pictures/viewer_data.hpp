// The files of apps/viewer/, which CMake joins, packs with gzip and embeds.
#pragma once

#include <cstddef>
#include <span>

namespace sidestep::render {

extern const std::span<const unsigned char> viewer_data;
extern const std::size_t viewer_unpacked_size;

}  // namespace sidestep::render
