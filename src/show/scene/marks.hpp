// How each thing on a map looks, in every picture and on the terminal. A new thing needs an entry in marks.cpp alone:
// in `for_each_mark`, or in `ground_marks` if it is a kind of ground. Only a new Kind needs code in the outputs.
#pragma once

#include <compare>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "show/scene/holdings.hpp"
#include "show/scene/scene.hpp"
#include "show/words/keys.hpp"
#include "show/words/surfaces.hpp"

namespace sidestep::render {

/// A cell on the terminal.
struct Glyph {
  /// One column each. An empty `unicode` means the same as `ascii`.
  std::string ascii{};
  std::string unicode{};
  /// The parameters of its escape sequence.
  std::string_view colour{};
  /// For the legend, where glyphs with the same meaning share an entry. None if empty.
  std::string meaning{};
  /// The second column, where a cell has one: it tells which key fits a gate, or where a link leads.
  char suffix = ' ';

  friend auto operator<=>(const Glyph&, const Glyph&) = default;
};

struct Mark {
  /// But for what changes with time.
  Figure figure{};
  Glyph glyph{};
  Trigger trigger{};
  /// Takes the glyph's place while that is met.
  std::optional<Glyph> glyph_when_met{};
  /// How much of its ink a kind of ground adds to its cells.
  double tint = 0;
};

/// The ticks in which a table makes a cell deadly, counted row after row. They begin at `forever` if there are none.
[[nodiscard]] inline Interval spell_of(const Onset& onset, std::size_t cell) {
  const Tick clears = onset.clears.empty() ? forever : onset.clears[cell];
  const Tick first = onset.ticks.empty() ? (clears == forever ? forever : 0) : onset.ticks[cell];
  return first >= clears ? Interval{forever} : Interval{first, clears == forever ? forever : clears - 1};
}

/// The `word_when_met` of items, and of nothing else.
inline constexpr std::string_view taken_word = "taken";

/// How many of the things that can be very many are wanted.
struct MarkLimits {
  std::size_t links = SIZE_MAX;
  /// Of one onset table.
  std::size_t sources = SIZE_MAX;
  /// Of all kinds together.
  std::size_t items = SIZE_MAX;
};

/// Visits a mark for each hazard, then the links' ends, each gate, the keys, the levers and each cell's item.
/// Later ones cover earlier ones. Requires named gates and hazards.
void for_each_mark(const Scenario& scenario, std::span<const report::Key> keys, MarkLimits limits,
                   const std::function<void(Mark)>& visit);

/// How energy, a key, a kind of item or a lever looks while an agent holds it. It has no amounts.
[[nodiscard]] Held held_mark(const Scenario& scenario, std::span<const report::Key> keys, const Asset& asset);

/// The marks that terrain can have. They have no cells.
[[nodiscard]] const std::vector<Mark>& ground_marks();
/// An index into those, or `absent` for plain floor.
[[nodiscard]] int ground_mark_of(const report::Surface& surface);

}  // namespace sidestep::render
