// Phrases that the terminal and the pictures share.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>

#include "base/cells.hpp"
#include "base/lists.hpp"
#include "sidestep/result.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep::report {

/// "a, b and c". A long list ends in a count of the others.
[[nodiscard]] std::string listed(std::span<const std::string> names);

/// "the time limit (--max-seconds) was reached", with the tick through which nothing exists if there is one.
[[nodiscard]] std::string stopped_by(Limit limit, Tick searched_through = -1, bool no_max_ticks = false,
                                     bool names_option = true);

/// The same for an undecided result as a whole. A run of `dispatch` may also have ended for want of a safe move.
[[nodiscard]] std::string why_undecided(const Result& result, bool names_option = true);

/// Whether the agents keep out of one another's way.
[[nodiscard]] constexpr bool is_of_fleet(Question question) {
  return question == Question::fleet || question == Question::dispatch;
}

/// Whether the agents have one verdict between them.
[[nodiscard]] constexpr bool is_joint(Question question) { return question == Question::meet || is_of_fleet(question); }

/// The verdicts, from that with which a level fails to that with which it passes.
[[nodiscard]] constexpr std::array<Verdict, 3> worst_first(Question question) {
  return question == Question::stuck ? std::array{Verdict::found, Verdict::undecided, Verdict::impossible}
                                     : std::array{Verdict::impossible, Verdict::undecided, Verdict::found};
}

/// How a kind of map is spoken of.
struct MapWords {
  std::string_view name{};
  std::string_view quantity{};
  /// What it gives, where {0} is a time and {1} its unit, and what holds of the cells whose values are at least 0.
  std::string_view subject{};
  std::string_view predicate{};
};

/// Both are empty for a question that is no map.
[[nodiscard]] MapWords map_words(Question question);
[[nodiscard]] inline std::string_view map_name(Question question) { return map_words(question).name; }
[[nodiscard]] inline bool is_map(Question question) { return !map_name(question).empty(); }

/// A result's map, whole or partial; null if it has none.
[[nodiscard]] const TickMap* map_of(const Result& result);

/// Null between the floors, and on a map that has none.
[[nodiscard]] const Floor* floor_at(std::span<const Floor> floors, Cell cell);

[[nodiscard]] inline bool between_floors(std::span<const Floor> floors, Cell cell) {
  return !floors.empty() && floor_at(floors, cell) == nullptr;
}

/// "[3, 4]" or, in the coordinates of the floor that holds it, "attic [3, 4]".
[[nodiscard]] std::string cell_name(std::span<const Floor> floors, Cell cell);

}  // namespace sidestep::report
