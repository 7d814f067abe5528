// Base64 and the compressions that Tiled uses.
#include "io/tiled/element.hpp"

#define ZLIB_CONST
#include <zlib.h>
#ifndef SIDESTEP_WITHOUT_ZSTD
#include <zstd.h>
#endif

#include <array>
#include <cstdint>
#include <memory>
#include <new>

#include "io/import/common.hpp"

namespace sidestep::foreign {
namespace {

constexpr std::size_t piece_bytes = 16'384;

/// The value of each byte as a digit of base64, plus 1; 0 if it is none.
constexpr auto base64_values = [] {
  std::array<std::uint8_t, 256> values{};
  for (std::uint8_t next = 0;
       const char digit : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")) {
    values.at(digit) = ++next;
  }
  return values;
}();

void unpack_deflate(std::string_view packed, const std::function<void(std::string_view)>& take) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
    throw std::bad_alloc();
  }
  const std::unique_ptr<z_stream, int (*)(z_streamp)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());  // NOLINT(*-reinterpret-cast)
  stream.avail_in = static_cast<uInt>(packed.size());
  std::string piece(piece_bytes, '\0');
  for (int status = Z_OK; status != Z_STREAM_END;) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());  // NOLINT(*-reinterpret-cast)
    stream.avail_out = piece_bytes;
    status = inflate(&stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) {
      throw InputError(
          concat("the compressed data is damaged: ", stream.msg != nullptr ? stream.msg : "it is cut short"));
    }
    take({piece.data(), piece_bytes - stream.avail_out});
  }
}

#ifdef SIDESTEP_WITHOUT_ZSTD
void unpack_zstd(std::string_view /*packed*/, const std::function<void(std::string_view)>& /*take*/) {
  throw InputError("this build of Sidestep does not read Zstandard; save the layers as CSV, or with zlib or gzip");
}
#else
void unpack_zstd(std::string_view packed, const std::function<void(std::string_view)>& take) {
  const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  if (!context) {
    throw std::bad_alloc();
  }
  ZSTD_inBuffer in{packed.data(), packed.size(), 0};
  std::string piece(piece_bytes, '\0');
  for (std::size_t pending = 1; pending != 0 || in.pos < in.size;) {
    ZSTD_outBuffer out{piece.data(), piece_bytes, 0};
    pending = ZSTD_decompressStream(context.get(), &out, &in);
    if (ZSTD_isError(pending) != 0) {
      throw InputError(concat("the compressed data is damaged: ", ZSTD_getErrorName(pending)));
    }
    if (pending != 0 && in.pos == in.size && out.pos < out.size) {
      throw InputError("the compressed data is damaged: it is cut short");
    }
    take({piece.data(), out.pos});
  }
}
#endif

}  // namespace

std::string from_base64(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size() / 4 * 3);
  std::uint32_t bits = 0;
  unsigned count = 0;
  bool padded = false;
  for (const char letter : text) {
    if (const int digit = base64_values.at(static_cast<std::uint8_t>(letter)) - 1; digit >= 0 && !padded) {
      bits = (bits & 0xFFU) << 6U | static_cast<std::uint32_t>(digit);
      count += 6;
      if (count >= 8) {
        count -= 8;
        bytes.push_back(static_cast<char>(bits >> count & 0xFFU));
      }
    } else if (letter == '=') {
      padded = true;
    } else if (letter != ' ' && letter != '\t' && letter != '\r' && letter != '\n') {
      throw InputError("the data is not valid base64");
    }
  }
  return bytes;
}

void decompress(std::string_view packed, std::string_view compression,
                const std::function<void(std::string_view)>& take) {
  if (compression.empty()) {
    take(packed);
  } else if (compression == "zstd") {
    unpack_zstd(packed, take);
  } else if (compression == "zlib" || compression == "gzip") {
    unpack_deflate(packed, take);
  } else {
    throw InputError("the compression must be zlib, gzip or zstd");
  }
}

}  // namespace sidestep::foreign
