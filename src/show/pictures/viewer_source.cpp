#include "show/pictures/viewer_source.hpp"

#include <zlib.h>

#include <new>
#include <string_view>

#include "show/pictures/viewer_data.hpp"

namespace sidestep::render {

ViewerSource viewer_source() {
  std::string joined(viewer_unpacked_size, '\0');
  z_stream stream{};
  stream.next_in = viewer_data.data();
  stream.avail_in = static_cast<uInt>(viewer_data.size());
  stream.next_out = reinterpret_cast<Bytef*>(joined.data());
  stream.avail_out = static_cast<uInt>(joined.size());
  constexpr int gzip = MAX_WBITS + 16;
  const bool is_whole = inflateInit2(&stream, gzip) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  if (!is_whole) {
    throw std::bad_alloc{};
  }
  constexpr std::string_view mark = "<!--next-->";
  const std::size_t body = joined.find(mark) + mark.size();
  const std::size_t script = joined.find(mark, body) + mark.size();
  return {joined.substr(0, body - mark.size()), joined.substr(body, script - mark.size() - body),
          joined.substr(script)};
}

}  // namespace sidestep::render
