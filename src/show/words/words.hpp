// Phrases that the terminal and the pictures share.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "sidestep/result.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep::report {

/// "1 step", "2 steps".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

/// "a, b and c". A long list ends in a count of the others.
[[nodiscard]] std::string listed(std::span<const std::string> names);

/// "the time limit (--max-seconds) was reached", with the tick through which nothing exists if there is one.
[[nodiscard]] std::string stopped_by(Limit limit, Tick searched_through = -1, bool no_max_ticks = false);

/// The name of a kind of map, or empty for any other question.
[[nodiscard]] std::string_view map_name(Question question);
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
