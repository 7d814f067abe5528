// Finds a map's rows in YAML text before YAML can take those that begin with `#` for comments.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "io/document/loader.hpp"

namespace sidestep::formats {

/// Views into the source.
struct YamlRows {
  /// All that follows `map:` and belongs to it. The parser skips it, which is also far faster for a large map.
  std::string_view value;
  std::vector<std::string_view> rows;
};

/// The rows under the top-level key `map`: a block with or without `|`, or a list, with or without quotes.
/// Nothing if the value has any other form.
[[nodiscard]] std::optional<YamlRows> find_yaml_rows(const Source& source, Loader& loader);

/// Throws InputError if a block list under the top-level `key` has more than `limit` items.
/// Counts lines, since parsing that many would take seconds.
void limit_yaml_list(const Source& source, std::string_view key, std::size_t limit, Loader& loader);

}  // namespace sidestep::formats
