// Agents, edits and plans from packed bytes.
#include <algorithm>
#include <charconv>
#include <climits>
#include <cmath>
#include <cstring>

#include "core/model/limits.hpp"
#include "io/schema/areas.hpp"
#include "io/schema/keys.hpp"
#include "io/schema/keywords.hpp"
#include "io/schema/robot_keys.hpp"
#include "io/schema/seconds.hpp"
#include "packing.hpp"

namespace sidestep::javascript {
namespace {

struct Unusual {};

void require_usual(bool holds) {
  if (!holds) {
    throw Unusual{};
  }
}

/// Rounding a number such as √2 takes longer than a search, so the last few are kept.
template <typename Fraction>
Fraction nearest_to(double number, Fraction (*nearest)(std::string_view)) {
  static std::array<std::pair<double, Fraction>, 8> kept{};
  static std::size_t count = 0;
  for (std::size_t i = 0; i < std::min(count, kept.size()); ++i) {
    if (kept[i].first == number) {
      return kept[i].second;
    }
  }
  const Fraction fraction = nearest(formats::concat(number));
  kept[count++ % kept.size()] = {number, fraction};
  return fraction;
}

/// One overload for each type that a key can have. Throws Unusual or InputError.
class Unpacker {
 public:
  Unpacker(const char* bytes, const Scenario& origin) : at_(bytes), origin_(&origin) {}

  template <typename T>
  void read(std::vector<T>& items) {
    items.clear();
    if (!skip(Tag::list)) {
      read(items.emplace_back());
      return;
    }
    // Enough for most crowds, and for the steps of a tick.
    items.reserve(std::is_same_v<T, Agent> ? 32 : 4);
    while (!skip(Tag::end)) {
      read(items.emplace_back());
    }
  }

  void read(Edit& edit) {
    for_each_key([&](std::string_view key) {
      if (key == "walls" || key == "floor") {
        read(key == "walls" ? edit.walls : edit.floor);
      } else if (key == "terrain") {
        read(edit.terrain);
      } else if (key == "add") {
        read(edit.add);
      } else {
        require_usual(key == "remove");
        read(edit.remove);
      }
    });
  }

 private:
  [[nodiscard]] bool is(Tag tag) const { return *at_ == static_cast<char>(tag); }
  bool skip(Tag tag) { return is(tag) && ++at_ != nullptr; }

  template <typename Value>
  Value take(Tag tag) {
    require_usual(skip(tag));
    Value value;
    std::memcpy(&value, std::exchange(at_, at_ + sizeof value), sizeof value);
    return value;
  }

  std::string_view text() {
    const auto size = take<std::uint32_t>(Tag::text);
    return {std::exchange(at_, at_ + size), size};
  }

  std::int64_t whole(std::int64_t most) {
    const auto number = take<double>(Tag::number);
    require_usual(number >= 0 && number <= static_cast<double>(most) && number == std::floor(number));
    return static_cast<std::int64_t>(number);
  }

  /// `visit` reads the value.
  template <typename Visit>
  void for_each_key(Visit visit) {
    require_usual(skip(Tag::map));
    while (!skip(Tag::end)) {
      visit(text());
    }
  }

  template <typename... Values>
  void read_list_of(Values&... values) {
    require_usual(skip(Tag::list));
    (read(values), ...);
    require_usual(skip(Tag::end));
  }

  /// Gives a bit for each key that is there. The caller has seen to the key `known`.
  template <formats::Record T>
  std::uint64_t read_keys(T& record, std::string_view known = {}) {
    const auto& names = formats::key_names<T>;
    std::uint64_t given = 0;
    for_each_key([&](std::string_view name) {
      if (!known.empty() && name == known) {
        text();
        return;
      }
      const auto position = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
      require_usual(position < names.size());
      given |= std::uint64_t{1} << position;
      std::size_t index = 0;
      const auto read_key = [&](auto key) { key.edit(record, [this](auto& value) { this->read(value); }); };
      std::apply([&](auto... key) { ((index++ == position ? read_key(key) : void()), ...); }, formats::keys<T>);
    });
    std::uint64_t required = 0;
    std::size_t index = 0;
    std::apply(
        [&](auto... key) {
          ((required |= std::uint64_t{key.presence == formats::Presence::required} << index++), ...);
        },
        formats::keys<T>);
    require_usual((given & required) == required);
    return given;
  }

  /// The rest, such as a table or a path, is unusual.
  template <typename T>
  void read(T& value) {
    if constexpr (formats::Record<T>) {
      read_keys(value);
    } else if constexpr (std::is_enum_v<T>) {
      const std::optional<T> word = formats::from_keyword<T>(text());
      require_usual(word.has_value());
      value = word.value_or(T{});
    } else {
      throw Unusual{};
    }
  }

  template <typename T>
  void read(std::optional<T>& value) {
    read(value.emplace(T{}));
  }

  void read(Agent& agent) {
    const std::uint64_t given = read_keys(agent);
    formats::fill_robot_keys(agent, origin_->robot_radius, [given](std::string_view key) {
      const auto& names = formats::key_names<Agent>;
      return (given >> (std::ranges::find(names, key) - names.begin()) & 1U) != 0;
    });
  }

  /// Its `type` comes first.
  void read(std::variant<Hazard, Gate, Link>& addition) {
    Unpacker ahead = *this;
    require_usual(ahead.skip(Tag::map) && ahead.text() == "type");
    const std::string_view type = ahead.text();
    if (type == "spread") {
      read_keys(addition.emplace<Hazard>().emplace<Spread>(), "type");
    } else if (type == "timed") {
      read_keys(addition.emplace<Hazard>().emplace<Timed>(), "type");
    } else {
      require_usual(type == "gate");
      read_keys(addition.emplace<Gate>(), "type");
    }
  }

  void read(formats::Stop& stop) {
    Unpacker ahead = *this;
    ahead.skip(Tag::map) && ahead.text() != "rect" ? void(read_keys(stop)) : read(stop.at);
  }

  void read(bool& value) {
    value = skip(Tag::yes);
    require_usual(value || skip(Tag::no));
  }
  void read(int& value) { value = static_cast<int>(whole(INT_MAX)); }
  void read(Tick& value) { value = whole(limits::tick); }
  void read(double& value) { require_usual(std::isfinite(value = take<double>(Tag::number))); }
  void read(std::string& value) { value = text(); }
  void read(Size& size) { read_list_of(size.width, size.height); }
  void read(Step& step) { read_list_of(step.cell.x, step.cell.y, step.tick); }
  void read(Speed& speed) { speed = fraction(formats::nearest_speed); }
  void read(Cost& cost) { cost = fraction(formats::nearest_cost); }
  /// Not an object with a key for each, as its table would have it.
  static void read(Directions& /*directions*/) { throw Unusual{}; }

  void read(Interval& interval) {
    require_usual(skip(Tag::list));
    read(interval.first);
    interval.last = skip(Tag::null) ? forever : whole(limits::tick);
    require_usual(skip(Tag::end) && interval.first <= interval.last);
  }

  void read(std::map<std::string, std::int64_t>& counts) {
    for_each_key([&](std::string_view name) { read(counts[std::string(name)]); });
    require_usual(!counts.empty());
  }

  template <typename Fraction>
  Fraction fraction(Fraction (*nearest)(std::string_view)) {
    if (is(Tag::number)) {
      return nearest_to(take<double>(Tag::number), nearest);
    }
    // A resumed agent's debt is "p/q", which needs no rounding.
    const std::string_view spelled = text();
    const char* const end = spelled.data() + spelled.size();
    std::uint32_t above = 0;
    std::uint32_t below = 0;
    const auto [slash, error] = std::from_chars(spelled.data(), end, above);
    const bool is_simple = error == std::errc{} && slash != end && *slash == '/' &&
                           std::from_chars(slash + 1, end, below) == std::from_chars_result{end, {}};
    return is_simple ? Fraction(std::int64_t{above}, std::int64_t{below}) : nearest(spelled);
  }

  const Cells& place() {
    const auto named = origin_->places.find(std::string(text()));
    require_usual(named != origin_->places.end());
    return named->second;
  }

  void read(Cell& cell) {
    Rect rect;
    if (is(Tag::text)) {
      const std::span<const Rect> rects = place().rects();
      require_usual(rects.size() == 1);
      rect = rects.front();
    } else {
      read_list_of(rect.x, rect.y);
    }
    cell = {rect.x, rect.y};
    require_usual(rect == Rect{rect.x, rect.y} && origin_->grid.contains(cell));
  }

  /// Adds to them. JavaScript packs nothing that is deeply nested.
  void read(Cells& cells) {  // NOLINT(misc-no-recursion)
    if (is(Tag::text)) {
      cells.add(place());
    } else if (skip(Tag::map)) {
      Rect rect;
      require_usual(text() == "rect");
      read_list_of(rect.x, rect.y, rect.width, rect.height);
      require_usual(skip(Tag::end) && formats::fits(rect, area_of(origin_->grid)));
      cells.add(rect);
    } else if (is(Tag::list) && at_[1] == static_cast<char>(Tag::number)) {
      Cell cell;
      read(cell);
      cells.add(cell);
    } else {
      for (require_usual(skip(Tag::list)); !skip(Tag::end);) {
        read(cells);
      }
    }
  }

  const char* at_;
  const Scenario* origin_;
};

template <typename T>
std::optional<T> unpacked(const char* bytes, const Scenario& origin) {
  try {
    T value;
    Unpacker(bytes, origin).read(value);
    return value;
  } catch (const Unusual&) {
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<std::vector<Agent>> unpack_agents(const char* bytes, const Scenario& origin) {
  return unpacked<std::vector<Agent>>(bytes, origin);
}

std::optional<Edit> unpack_edit(const char* bytes, const Scenario& origin) { return unpacked<Edit>(bytes, origin); }

std::optional<std::vector<std::vector<Step>>> unpack_plans(const char* bytes, const Scenario& origin) {
  return unpacked<std::vector<std::vector<Step>>>(bytes, origin);
}

}  // namespace sidestep::javascript
