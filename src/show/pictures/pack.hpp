// Data for the page, as base64 of zlib. apps/viewer/unpack.js is the other half.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "show/scene/scene.hpp"

namespace sidestep::render {

struct Gzipped {
  std::span<const unsigned char> bytes;
  std::size_t unpacked_size;
};

/// The files of apps/viewer/, which CMake joins and embeds.
extern const Gzipped viewer_data;

/// Packed parts. The last is JSON that refers to the others by their positions.
/// Waves and unasked heat maps that would take the whole past `max_bytes` are null, with a note.
[[nodiscard]] std::vector<std::string> pack_scene(const Scene& scene, std::size_t max_bytes);

[[nodiscard]] std::string pack_text(std::string_view text);

/// Values from `absent` up. Each is a varint: 0 if absent, else 1 + the zigzag of its change from the last present.
[[nodiscard]] std::string pack_indices(std::span<const int> values);

/// Each is the varint of its change from the one before, modulo 2^64.
[[nodiscard]] std::string pack_ticks(std::span<const std::int64_t> ticks);

}  // namespace sidestep::render
