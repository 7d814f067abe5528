// How each thing on a map looks, in every picture and on the terminal. A new thing needs an entry in marks.cpp alone.
#pragma once

#include <compare>
#include <functional>
#include <span>
#include <string>
#include <vector>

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
  /// Takes its place once the figure's key is held.
  std::optional<Glyph> glyph_with_key{};
};

/// How many of the things that can be very many are wanted.
struct MarkLimits {
  std::size_t links = SIZE_MAX;
  /// Of one onset table.
  std::size_t sources = SIZE_MAX;
};

/// Visits a mark for each hazard, then the links' ends, each gate, and the keys. Later ones cover earlier ones.
/// Requires named gates and hazards.
void for_each_mark(const Scenario& scenario, std::span<const report::Key> keys, MarkLimits limits,
                   const std::function<void(Mark)>& visit);

/// The marks that terrain can have. They have no cells.
[[nodiscard]] const std::vector<Mark>& ground_marks();
/// An index into those, or `absent` for plain floor.
[[nodiscard]] int ground_mark_of(const report::Surface& surface);

}  // namespace sidestep::render
