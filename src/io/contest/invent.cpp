#include "io/contest/invent.hpp"

#include <fmt/format.h>

#include "sidestep/error.hpp"

namespace sidestep::contest {
namespace {

constexpr int tiny_runs = 100;
constexpr int tiny_cells = 60;
constexpr int small_side = 14;
/// Small enough that a slow but right solution is not accused of a time-out.
constexpr int middling_side = 40;
constexpr int runs_between_full_sizes = 101;

void require_size(const Problem& problem, int size) {
  if (size < problem.least_side || size > problem.greatest_side) {
    throw InputError(fmt::format("--size is {}, but the sides of a map in {} are {} to {}", size, problem.name,
                                 problem.least_side, problem.greatest_side));
  }
}

/// Several cases catch a solution that carries something over from one to the next.
Input invent_input(const Problem& problem, Random& random, int side, int cells) {
  Input input(static_cast<std::size_t>(random.between(1, problem.cases)));
  for (Puzzle& puzzle : input) {
    const int one = random.between(problem.least_side, side);
    const int other = random.between(problem.least_side, std::min(side, cells / one));
    puzzle = random.percent(50) ? problem.invent(random, one, other) : problem.invent(random, other, one);
  }
  return input;
}

}  // namespace

Input generate(const Problem& problem, Random& random, std::optional<int> size) {
  if (!size) {
    return invent_input(problem, random, small_side, small_side * small_side);
  }
  require_size(problem, *size);
  return {problem.invent(random, *size, *size)};
}

Input generate_for_run(const Problem& problem, Random& random, int run, std::optional<int> size) {
  const int greatest = size.value_or(middling_side);
  require_size(problem, greatest);
  if (run % runs_between_full_sizes == 0) {
    return generate(problem, random, greatest);
  }
  if (run <= tiny_runs || random.percent(50)) {
    return invent_input(problem, random, std::min(greatest, small_side), tiny_cells);
  }
  const int side = std::min(greatest, random.percent(70) ? small_side : middling_side);
  return invent_input(problem, random, side, side * side);
}

void wall_in(Puzzle& puzzle, Cell cell, const Alphabet& alphabet) {
  for (const Direction& direction : directions) {
    if (puzzle.holds(direction.from(cell), alphabet.floor)) {
      puzzle.set(direction.from(cell), alphabet.wall);
    }
  }
}

Cell place_marker(Puzzle& puzzle, Random& random, char letter, const Alphabet& alphabet) {
  const std::vector<Cell> floor = puzzle.cells_of(alphabet.floor);
  const Cell cell = random.one_of(floor.empty() ? puzzle.cells_of(alphabet.wall) : floor);
  puzzle.set(cell, letter);
  return cell;
}

}  // namespace sidestep::contest
