// The model's simple values, read from a Document.
#pragma once

#include <climits>
#include <functional>
#include <map>
#include <string_view>

#include "io/document/document.hpp"
#include "io/document/limits.hpp"
#include "io/schema/keywords.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {

template <typename Enum>
[[nodiscard]] Enum keyword_from(const Node& node) {
  return static_cast<Enum>(node.choice(keywords<Enum>));
}

[[nodiscard]] inline int int_from(const Node& node) { return static_cast<int>(node.integer(INT_MIN, INT_MAX)); }

[[nodiscard]] inline Tick tick_from(const Node& node) { return node.integer(0, limits::tick); }

[[nodiscard]] inline Cell cell_from(const Node& node) {
  node.expect_items(2, 2, "[x, y]");
  return {int_from(node.item(0)), int_from(node.item(1))};
}

[[nodiscard]] inline Size size_from(const Node& node) {
  node.expect_items(2, 2, "[width, height]");
  return {int_from(node.item(0)), int_from(node.item(1))};
}

/// Names, each with a whole number.
[[nodiscard]] inline std::map<std::string, std::int64_t> counts_from(const Node& node, Loader& loader) {
  std::map<std::string, std::int64_t> counts;
  for (const auto& [name, count] : node.members()) {
    loader.spend(20);
    loader.charge(2 * sizeof(decltype(counts)::value_type) + name.text().size());
    counts.emplace(name.text(), count.integer());
  }
  return counts;
}

/// A length, an angle or a time in a frame.
[[nodiscard]] inline double frame_number(const Node& node, double least = -limits::frame_largest) {
  const double value = node.number();
  if (least > 0 && value <= 0) {
    node.fail("must be above 0");
  }
  if (value < least || value > limits::frame_largest) {
    node.fail(concat(value, " is outside the limits of ", least, " to ", limits::frame_largest));
  }
  return value;
}

/// How people, Python, YAML and JSON write a tick that never comes.
[[nodiscard]] inline bool spells_forever(std::string_view text) {
  static constexpr auto words = word_list("forever", "never", "none", "null", "inf", ".inf", "infinity");
  text.remove_prefix(text.starts_with('+') ? 1 : 0);
  return !text.empty() && (text.front() < '0' || text.front() > '9') && find_word(text, words).has_value();
}

/// A tick, or `forever` for null and the words above.
[[nodiscard]] inline Tick tick_or_forever_from(const Node& node) {
  return node.is_null() || (node.is_scalar() && spells_forever(node.text())) ? forever : tick_from(node);
}

/// The bytes of the file that a value names. An error points at the value.
[[nodiscard]] inline Source read_named_file(const Node& name, Loader& loader) {
  const std::filesystem::path file = name.source().beside(name.text());
  try {
    return loader.read(file);
  } catch (const InputError& error) {
    // Maps are often moved out of the folder that their own file names.
    const std::string_view bare = name.text().substr(name.text().find_last_of("/\\") + 1);
    const bool is_beside =
        bare.size() < name.text().size() && !loader.find(file) && loader.find(name.source().beside(bare));
    name.fail(concat(error.what(),
                     is_beside ? concat("; but ", in_quotes(bare), " lies beside this file, so name that") : ""));
  }
}

/// The same, decoded.
[[nodiscard]] inline Source read_named_text(const Node& name, Loader& loader) {
  Source source = read_named_file(name, loader);
  source.decode();
  return source;
}

/// Sets `member` to `read(value)` if the map has the key and its value is not null.
template <typename Member, typename Read>
void read_key(const Node& map, std::string_view key, Member& member, Read read) {
  if (const auto value = map.find(key)) {
    member = std::invoke(read, *value);
  }
}

}  // namespace sidestep::formats
