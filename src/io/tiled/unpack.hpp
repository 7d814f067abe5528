// Base64 and the compressions that Tiled uses. Each throws InputError, without a place, on damaged data.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace sidestep::foreign {

/// White space is skipped, and the padding is optional.
[[nodiscard]] std::string from_base64(std::string_view text);

/// Hands the data to `take` in small pieces, so that it can stop a stream that is too long by throwing.
/// `compression` is "", "zlib", "gzip" or "zstd".
void decompress(std::string_view packed, std::string_view compression,
                const std::function<void(std::string_view)>& take);

}  // namespace sidestep::foreign
