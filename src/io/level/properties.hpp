// The custom properties of a level's objects, and how they become the keys of agents and hazards.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "io/document/document.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::foreign {

struct Property {
  /// As the level spells it.
  std::string name;
  /// A list is written "[a, b]".
  std::string text;
  /// The ids of the objects that it refers to.
  std::vector<std::string> references{};
  /// The project's own type, for a class, or for an enum whose value is still only an index.
  std::string custom_type{};
  /// A length or a speed is known to be in cells.
  bool is_in_cells = false;
};

/// By folded name.
using Properties = std::map<std::string, Property, std::less<>>;

/// In lower case and without spaces or punctuation: "Start tick", "start_tick" and "startTick" fold alike.
[[nodiscard]] std::string folded(std::string_view name);

/// Replaces any property whose name folds alike.
Property& set_property(Properties& properties, std::string_view name, std::string_view text,
                       std::vector<std::string> references = {});

[[nodiscard]] std::size_t bytes_of(const Properties& properties);

/// A JSON value as a property's text. A map is only "{…}".
[[nodiscard]] std::string property_text(formats::Node value);

/// For an Agent, Mover, Spread, Timed, Gate or Link. Sets the keys that it finds and removes their properties, so that
/// the unused ones are left. Throws InputError, without a place, for a value of the wrong kind.
template <typename T>
void take_properties(Properties& properties, T& record);

/// Nothing if the property is absent or empty.
[[nodiscard]] std::optional<std::string> take_text(Properties& properties, std::string_view name);
[[nodiscard]] std::optional<bool> take_flag(Properties& properties, std::string_view name);
[[nodiscard]] std::optional<std::int64_t> take_integer(Properties& properties, std::string_view name);

/// Nothing unless it is true, false, 1, 0, yes or no.
[[nodiscard]] std::optional<bool> to_flag(std::string_view text);

/// "2x3", "[2, 3]", or one number for a square. Part of a cell counts as a whole one. Nothing past the limit.
[[nodiscard]] std::optional<Size> to_size(std::string_view text);

/// The numbers of such a size, in whatever unit. Empty unless there are one or two, and both are above 0.
[[nodiscard]] std::vector<double> sides_in(std::string_view text);

/// Gives a property another key, in place of any that has it. Does nothing if there is no such property.
void rename_property(Properties& properties, const std::string& from, const std::string& to);

/// The items of "[a, b]", "a, b" or "a b", however nested.
[[nodiscard]] std::vector<std::string_view> list_items(std::string_view text);

}  // namespace sidestep::foreign
