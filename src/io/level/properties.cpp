#include "io/level/properties.hpp"

#include <algorithm>
#include <cmath>

#include "io/import/common.hpp"
#include "io/level/ground.hpp"
#include "io/schema/keys.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/seconds.hpp"

namespace sidestep::foreign {
namespace {

/// Sets `value` to what `convert` makes of the property, if there is one.
template <typename Value, typename Convert>
void take_value(Properties& properties, std::string_view name, Value& value, std::string_view expected,
                Convert convert) {
  if (const auto text = take_text(properties, name)) {
    auto converted = convert(*text);
    if (!converted) {
      throw InputError(concat("the property '", name, "' is ", in_quotes(*text), ", but must be ", expected));
    }
    value = std::move(*converted);
  }
}

std::optional<double> to_degrees(std::string_view text) {
  return degrees_of(text) ? degrees_of(text) : to_number(text);
}

std::optional<std::vector<double>> to_directions(std::string_view text) {
  std::vector<double> directions;
  for (const std::string_view item : list_items(text)) {
    const auto degrees = to_degrees(item);
    if (!degrees) {
      return std::nullopt;
    }
    directions.push_back(*degrees);
  }
  return directions;
}

/// "0-4, 10-forever", or "[[0, 4], [10, null]]" as in a scenario file.
std::optional<std::vector<Interval>> to_intervals(std::string text) {
  for (std::size_t i = 1, last_mark = 0; i < text.size(); ++i) {
    last_mark = text[i - 1] == ' ' ? last_mark : i - 1;
    if (text[i] == '-' && text[last_mark] >= '0' && text[last_mark] <= '9') {
      text[i] = ',';
    }
  }
  const std::vector<std::string_view> items = list_items(text);
  std::vector<Interval> intervals;
  for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
    const auto first = to_integer(items[i]);
    const auto last = spells_forever(items[i + 1]) ? forever : to_integer(items[i + 1]);
    if (!first || !last) {
      return std::nullopt;
    }
    intervals.push_back({*first, *last});
  }
  return items.size() % 2 == 0 ? std::optional{intervals} : std::nullopt;
}

std::optional<std::vector<Interval>> to_ticks_before(std::string_view text) {
  const Tick end = to_integer(text).value_or(0);
  return end >= 1 ? std::optional{std::vector{Interval{0, end - 1}}} : std::nullopt;
}

std::optional<int> to_int(std::string_view text) {
  const auto number = to_integer(text);
  return number && std::in_range<int>(*number) ? std::optional{static_cast<int>(*number)} : std::nullopt;
}

/// Names and cells come from the object itself, so keys of those types take no property.
template <typename Value>
void take_key(Properties& properties, std::string_view name, Value& value) {
  if constexpr (std::is_same_v<Value, bool>) {
    take_value(properties, name, value, "true or false", to_flag);
  } else if constexpr (std::is_same_v<Value, int>) {
    take_value(properties, name, value, "a whole number", to_int);
  } else if constexpr (std::is_same_v<Value, Tick> || std::is_same_v<Value, std::optional<Tick>>) {
    take_value(properties, name, value, "a whole number", to_integer);
  } else if constexpr (std::is_same_v<Value, double>) {
    take_value(properties, name, value, "a number", to_number);
  } else if constexpr (std::is_enum_v<Value>) {
    take_value(properties, name, value, one_of(keywords<Value>), from_keyword<Value>);
  } else if constexpr (std::is_same_v<Value, Speed>) {
    const auto text = take_text(properties, name);
    value = text ? nearest_speed(*text) : value;
  } else if constexpr (std::is_same_v<Value, Cost> || std::is_same_v<Value, std::optional<Cost>>) {
    const auto text = take_text(properties, name);
    value = text ? nearest_cost(*text) : value;
  } else if constexpr (std::is_same_v<Value, std::vector<double>>) {
    take_value(properties, name, value, "degrees or directions, such as '0, down'", to_directions);
  } else if constexpr (std::is_same_v<Value, std::vector<Interval>>) {
    take_value(properties, name, value, "first and last ticks, such as '0-4, 10-forever'", to_intervals);
  }
}

/// Part of a sweep is left, to be reported as unused.
void take_sweep(Properties& properties, const std::string& name, std::optional<Sweep>& value) {
  const auto is_given = [&](std::string_view part) {
    const auto found = properties.find(folded(concat(name, part)));
    return found != properties.end() && !found->second.text.empty();
  };
  if (is_given("_from") && is_given("_to") && is_given("_ticks")) {
    Sweep& sweep = value.emplace();
    take_value(properties, name + "_from", sweep.from, "degrees or a direction", to_degrees);
    take_value(properties, name + "_to", sweep.to, "degrees or a direction", to_degrees);
    take_key(properties, name + "_ticks", sweep.ticks);
    take_key(properties, name + "_pause", sweep.pause);
    // Tiled keeps the type of a property that is a class.
    properties.erase(folded(name));
    // The default of a project's class, for those that do not turn.
    if (sweep.ticks == 0 && sweep.from == sweep.to) {
      value.reset();
    }
  }
}

/// Without a range, `angle` and `facing` are left, to be reported as unused.
void take_key(Properties& properties, std::string_view name, std::optional<Sight>& value) {
  Sight sight;
  take_key(properties, name, sight.range);
  take_key(properties, "sight_range", sight.range);
  if (sight.range == 0) {
    return;
  }
  for (const std::string_view prefix : {"", "sight_"}) {
    take_key(properties, concat(prefix, "angle"), sight.angle);
    take_key(properties, concat(prefix, "facing"), sight.facing);
    take_sweep(properties, concat(prefix, "sweep"), sight.sweep);
  }
  if (sight.sweep) {
    sight.facing.clear();
  }
  value = std::move(sight);
}

}  // namespace

std::vector<std::string_view> list_items(std::string_view text) {
  std::vector<std::string_view> items;
  while (!text.empty()) {
    const std::size_t size = std::min(text.find_first_of("[],; \t\n"), text.size());
    if (size > 0) {
      items.push_back(text.substr(0, size));
    }
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return items;
}

std::optional<bool> to_flag(std::string_view text) {
  const auto position = find_word(text, word_list("false", "true", "0", "1", "no", "yes"));
  return position ? std::optional{*position % 2 == 1} : std::nullopt;
}

std::vector<double> sides_in(std::string_view text) {
  std::string spaced(text);
  std::ranges::replace_if(
      spaced, [](char letter) { return letter == 'x' || letter == 'X'; }, ' ');
  const auto sides = mapped(list_items(spaced), [](std::string_view side) { return to_number(side).value_or(0); });
  return sides.size() <= 2 && std::ranges::all_of(sides, [](double side) { return side > 0; }) ? sides
                                                                                               : std::vector<double>{};
}

std::optional<Size> to_size(std::string_view text) {
  const std::vector<double> sides = sides_in(text);
  if (sides.empty() || std::ranges::max(sides) > limits::size) {
    return std::nullopt;
  }
  return Size{static_cast<int>(std::ceil(sides.front())), static_cast<int>(std::ceil(sides.back()))};
}

void rename_property(Properties& properties, const std::string& from, const std::string& to) {
  if (auto entry = properties.extract(from)) {
    properties.insert_or_assign(to, std::move(entry.mapped()));
  }
}

std::string folded(std::string_view name) {
  std::string plain;
  for (const char letter : name) {
    if (letter >= 'A' && letter <= 'Z') {
      plain += static_cast<char>(letter - 'A' + 'a');
    } else if (std::string_view(" \t_-.").find(letter) == std::string_view::npos) {
      plain += letter;
    }
  }
  return plain;
}

Property& set_property(Properties& properties, std::string_view name, std::string_view text,
                       std::vector<std::string> references) {
  return properties
      .insert_or_assign(folded(name), Property{std::string(name), std::string(trimmed(text)), std::move(references)})
      .first->second;
}

std::size_t bytes_of(const Properties& properties) {
  std::size_t bytes = 0;
  for (const auto& [key, property] : properties) {
    bytes += sizeof(Properties::value_type) + key.size() + property.name.size() + property.text.size() +
             2 * sizeof(std::string) * property.references.size();
  }
  return bytes;
}

std::string property_text(Node value) {
  if (value.is_map()) {
    // Tiled wraps each item of a list in {type, value}.
    const auto wrapped = value.find("value");
    return wrapped ? property_text(*wrapped) : "{…}";
  }
  if (!value.is_list()) {
    return std::string(value.is_null() ? "" : value.text());
  }
  std::string items;
  for (const Node item : value) {
    append(items, items.empty() ? "" : ", ", item.is_null() ? "null" : property_text(item));
  }
  return items.empty() ? items : concat('[', items, ']');
}

std::optional<std::string> take_text(Properties& properties, std::string_view name) {
  auto entry = properties.extract(folded(name));
  return entry && !entry.mapped().text.empty() ? std::optional{std::move(entry.mapped().text)} : std::nullopt;
}

std::optional<bool> take_flag(Properties& properties, std::string_view name) {
  std::optional<bool> flag;
  take_value(properties, name, flag, "true or false", to_flag);
  return flag;
}

std::optional<std::int64_t> take_integer(Properties& properties, std::string_view name) {
  std::optional<std::int64_t> number;
  take_key(properties, name, number);
  return number;
}

template <typename T>
void take_properties(Properties& properties, T& record) {
  // By itself each of these has no effect, and is more likely the game's own.
  const auto is_idle = [&](std::string_view key) {
    if constexpr (std::is_same_v<T, Agent>) {
      return (key == "heading" && record.turn_cost == Cost::zero()) ||
             ((key == "max_energy" || key == "drain") && !record.energy);
    } else if constexpr (std::is_same_v<T, Spread>) {
      return key == "since";
    } else if constexpr (std::is_same_v<T, Timed>) {
      return key == "every" && record.during.empty();
    } else if constexpr (std::is_same_v<T, Gate>) {
      return key == "every" && record.shut.empty();
    }
    return false;
  };
  edit_keys(record, [&](const char* key, auto& value, Presence /*presence*/) {
    if (!is_idle(key)) {
      take_key(properties, key, value);
    }
  });
  if constexpr (std::is_same_v<T, Timed>) {
    if (record.during.empty()) {
      take_value(properties, "clears", record.during, "a tick of at least 1", to_ticks_before);
    }
  }
}

template void take_properties(Properties&, Agent&);
template void take_properties(Properties&, Mover&);
template void take_properties(Properties&, Spread&);
template void take_properties(Properties&, Timed&);
template void take_properties(Properties&, Gate&);
template void take_properties(Properties&, Link&);

}  // namespace sidestep::foreign
