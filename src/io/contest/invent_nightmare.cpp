// Nightmare cases: chance layouts, pairs that walls part, and meetings that the ghosts only just allow or prevent.
#include "io/contest/invent.hpp"

namespace sidestep::contest {
namespace {

bool can_meet(const Puzzle& puzzle) { return solve_puzzle(nightmare, puzzle, {.plans = false}).tick.has_value(); }

/// Ghosts pass through walls, so one may start on any cell that has no marker.
bool can_haunt(const Puzzle& puzzle, Cell cell) {
  return puzzle.holds(cell, nightmare.alphabet.floor) || puzzle.holds(cell, nightmare.alphabet.wall);
}

/// Puts a ghost on the farthest from the pair of a few cells, since chance alone leaves little time to meet.
Cell place_distant_ghost(Puzzle& puzzle, Random& random, Cell boy, Cell girl) {
  Cell farthest;
  int greatest = 0;
  for (int tries = 0; tries < 12 || greatest == 0; ++tries) {
    const Cell cell = random.cell(puzzle.width(), puzzle.height());
    const auto distance = [cell](Cell other) { return std::abs(cell.x - other.x) + std::abs(cell.y - other.y); };
    if (const int nearest = std::min(distance(boy), distance(girl)); nearest > greatest && can_haunt(puzzle, cell)) {
      greatest = nearest;
      farthest = cell;
    }
  }
  puzzle.set(farthest, 'Z');
  return farthest;
}

/// Bisects the way from the ghost to `target` for two places side by side, of which only the farther lets the pair
/// meet, and moves the ghost to either. Requires that they can meet.
void close_in(Puzzle& puzzle, Random& random, Cell ghost, Cell target) {
  std::vector<Cell> way;
  for (Cell cell = ghost; cell != target;) {
    if (cell == ghost || can_haunt(puzzle, cell)) {
      way.push_back(cell);
    }
    const bool across = cell.y == target.y || (cell.x != target.x && random.percent(50));
    (across ? cell.x : cell.y) += (across ? cell.x < target.x : cell.y < target.y) ? 1 : -1;
  }
  const auto moved_to = [&](Cell cell) {
    Puzzle moved = puzzle;
    moved.set(ghost, nightmare.alphabet.floor);
    moved.set(cell, 'Z');
    return moved;
  };
  auto too_near = way.begin() + 1;
  too_near = std::partition_point(too_near, way.end(), [&](Cell cell) { return can_meet(moved_to(cell)); });
  puzzle = moved_to(too_near == way.end() || random.percent(65) ? too_near[-1] : *too_near);
}

}  // namespace

Puzzle invent_nightmare(Random& random, int width, int height) {
  const bool wants_meeting = random.percent(80);
  for (int tries = 1;; ++tries) {
    Puzzle puzzle = invent_terrain(random, width, height, nightmare.alphabet);
    const Cell boy = place_marker(puzzle, random, 'M', nightmare.alphabet);
    const Cell girl = place_marker(puzzle, random, 'G', nightmare.alphabet);
    if (!wants_meeting && random.percent(50)) {
      place_marker(puzzle, random, 'Z', nightmare.alphabet);
      place_marker(puzzle, random, 'Z', nightmare.alphabet);
      return puzzle;
    }
    place_distant_ghost(puzzle, random, boy, girl);
    const Cell ghost = place_distant_ghost(puzzle, random, boy, girl);
    if (!wants_meeting) {
      wall_in(puzzle, girl, nightmare.alphabet);
    }
    if (!wants_meeting || tries == 8) {
      return puzzle;
    }
    if (can_meet(puzzle)) {
      if (random.percent(70)) {
        close_in(puzzle, random, ghost, random.percent(50) ? boy : girl);
      }
      return puzzle;
    }
  }
}

}  // namespace sidestep::contest
