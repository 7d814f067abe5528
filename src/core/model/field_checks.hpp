// The tests that the keys of agents, hazards, terrain, links and gates share.
#pragma once

#include <algorithm>
#include <cmath>
#include <string_view>

#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/limits.hpp"
#include "core/model/validate.hpp"

namespace sidestep {

[[nodiscard]] inline std::string subject_text(std::string_view kind, std::string_view name) {
  return name.empty() ? "the " + std::string(kind) : std::string(kind) + " '" + std::string(name) + "'";
}

/// Tests the keys of one record. Builds text only to fail.
class FieldChecks {
 public:
  /// Without a map, no cell can be tested.
  FieldChecks(const char* kind, std::string_view name, const MapView& map = Size{})
      : kind_(kind), name_(name), map_(map) {}

  [[nodiscard]] const MapView& map() const { return map_; }

  [[noreturn]] void fail(const char* key, const std::string& cause) const {
    throw FieldError(key, subject_text(kind_, name_) + ": " + key + " " + cause);
  }

  /// The hint for the commonest mistake.
  [[nodiscard]] std::string axes_hint(Cell cell) const {
    const Cell swapped{cell.y, cell.x};
    return map_.is_floor(swapped) ? "; cells are [x, y], column first, and " + cell_text(swapped) + " is floor" : "";
  }

  void on_map(const char* key, Cell cell) const {
    if (!map_.contains(cell)) {
      fail(key, cell_text(cell) + " is off the " + map_text() + axes_hint(cell));
    }
  }

  void on_map(const char* key, const Cells& cells) const {
    for (const Rect rect : cells.rects()) {
      if (rect.width == 1 && rect.height == 1) {
        on_map(key, Cell{rect.x, rect.y});
      } else if (rect.width < 1 || rect.height < 1) {
        fail(key, rect_text(rect) + " needs a width and a height of at least 1");
      } else if (!map_.contains({rect.x, rect.y}) || rect.width > map_.width() - rect.x ||
                 rect.height > map_.height() - rect.y) {
        fail(key, rect_text(rect) + " is not wholly on the " + map_text());
      }
    }
  }

  void tick(const char* key, Tick value) const {
    if (value < 0) {
      fail(key, "must not be negative, but has " + std::to_string(value));
    }
    if (value > limits::tick) {
      fail(key, "has " + std::to_string(value) + ", over the limit of " + std::to_string(limits::tick) + " on ticks");
    }
  }

  /// Energy, or a count of items.
  void amount(const char* key, std::int64_t value) const {
    if (value < 0 || value > limits::energy) {
      fail(key, "must be from 0 to the limit of " + std::to_string(limits::energy) + ", not " + std::to_string(value));
    }
  }

  void size(Size value) const {
    if (std::min(value.width, value.height) < 1 || std::max(value.width, value.height) > limits::size) {
      fail("size", "needs a width and a height from 1 to the limit of " + std::to_string(limits::size));
    }
  }

  void moves(int value) const {
    if (value != 4 && value != 8) {
      fail("moves", "must be 4 or 8, not " + std::to_string(value));
    }
  }

  /// `part` is empty, or a member of the key and a space.
  void reach(const char* key, const char* part, double value) const {
    if (std::isnan(value) || value < 0) {
      fail(key, std::string(part) + (value < 0 ? "must not be negative" : "is not a number"));
    }
    if (value > limits::reach) {
      fail(key, std::string(part) + "is over the limit of " + std::to_string(std::lround(limits::reach)) + " cells");
    }
  }

  void at_least_one(const char* key, Cost cost) const {
    if (cost.numerator() < cost.denominator()) {
      fail(key, "must be at least 1, not " + cost.to_string());
    }
  }

  void positive_ticks(const char* key, Tick value) const {
    if (value < 1) {
      fail(key, "must be at least 1, not " + std::to_string(value));
    }
    tick(key, value);
  }

  void timetable(const char* key, std::span<const Interval> intervals, std::optional<Tick> every) const {
    for (const auto [first, last] : intervals) {
      tick(key, first);
      if (last < first) {
        fail(key, "[" + std::to_string(first) + ", " + std::to_string(last) + "] ends before it begins");
      }
      if (last != forever) {
        tick(key, last);
      }
    }
    positive_ticks("every", every.value_or(1));
  }

 private:
  [[nodiscard]] std::string map_text() const {
    return "map, which is " + std::to_string(map_.width()) + " wide and " + std::to_string(map_.height()) + " high";
  }

  static std::string rect_text(Rect rect) {
    return "rect [" + std::to_string(rect.x) + ", " + std::to_string(rect.y) + ", " + std::to_string(rect.width) +
           ", " + std::to_string(rect.height) + "]";
  }

  const char* kind_;
  std::string_view name_;
  MapView map_;
};

/// Calls `check` for each entry, and adds the entry's position to a FieldError.
template <typename Entry, typename Check>
void check_entries(const char* list, const std::vector<Entry>& entries, Check check) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    try {
      check(entries[i]);
    } catch (const FieldError& error) {
      throw EntryError(list, i, error);
    }
  }
}

/// The names of one kind of record, such as a world's items.
class KnownNames {
 public:
  KnownNames(const char* kind, std::vector<std::string_view> names) : kind_(kind), names_(std::move(names)) {
    std::ranges::sort(names_);
  }

  template <typename Entry>
  KnownNames(const char* kind, std::span<const Entry> entries)
      : KnownNames(kind, mapped(entries, [](const Entry& entry) { return std::string_view{entry.name}; })) {}

  void require(const std::string& name, const char* key, const FieldChecks& fields) const {
    if (!std::ranges::binary_search(names_, std::string_view{name})) {
      fields.fail(key, "names '" + name + "', but " +
                           (names_.empty() ? "the scenario has no " + kind_ + 's'
                                           : "no " + kind_ + " has that name; the nearest is '" +
                                                 std::string(nearest_spelling(name, names_)) + "'"));
    }
  }

 private:
  std::string kind_;
  std::vector<std::string_view> names_;
};

}  // namespace sidestep
