// Data for the page, as base64 of zlib. apps/viewer/unpack.js is the other half.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace sidestep::render {

[[nodiscard]] std::string pack_text(std::string_view text);

/// Values from `absent` up. Each is a varint: 0 if absent, else 1 + the zigzag of its change from the last present.
[[nodiscard]] std::string pack_indices(std::span<const int> values);

/// Each is the varint of its change from the one before, modulo 2^64.
[[nodiscard]] std::string pack_ticks(std::span<const std::int64_t> ticks);

}  // namespace sidestep::render
