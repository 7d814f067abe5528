#include "show/pictures/pack.hpp"

#include <zlib.h>

#include <new>

namespace sidestep::render {
namespace {

void append_varint(std::string& bytes, std::uint64_t value) {
  for (; value >= 0x80; value >>= 7U) {
    bytes += static_cast<char>(value | 0x80U);
  }
  bytes += static_cast<char>(value);
}

std::string to_base64(std::span<const Bytef> bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  unsigned bits = 0;
  unsigned count = 0;
  for (const Bytef byte : bytes) {
    bits = bits << 8U | byte;
    for (count += 8; count >= 6; count -= 6) {
      text += digits[bits >> (count - 6) & 63U];
    }
  }
  if (count > 0) {
    text += digits[bits << (6 - count) & 63U];
  }
  return text;
}

}  // namespace

std::string pack_text(std::string_view text) {
  constexpr int level = 5;  // Higher levels take several times as long on noisy tables, and gain little.
  const auto length = static_cast<uLong>(text.size());
  if (length != text.size()) {  // It has 32 bits on Windows.
    throw std::bad_alloc{};
  }
  uLongf size = compressBound(length);
  std::vector<Bytef> deflated(size);
  if (compress2(deflated.data(), &size, reinterpret_cast<const Bytef*>(text.data()), length, level) != Z_OK) {
    throw std::bad_alloc{};
  }
  return to_base64({deflated.data(), size});
}

std::string pack_indices(std::span<const int> values) {
  std::string bytes;
  std::int64_t last = 0;
  for (const int value : values) {
    if (value == absent) {
      bytes += '\0';
    } else {
      append_varint(bytes, value >= last ? 2 * (value - last) + 1 : 2 * (last - value));
      last = value;
    }
  }
  return pack_text(bytes);
}

std::string pack_ticks(std::span<const std::int64_t> ticks) {
  std::string bytes;
  std::uint64_t last = 0;
  for (const std::uint64_t tick : ticks) {
    append_varint(bytes, tick - last);
    last = tick;
  }
  return pack_text(bytes);
}

}  // namespace sidestep::render
