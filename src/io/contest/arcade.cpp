// Nowcoder 201961: the format and the statement's promises.
#include <fmt/format.h>

#include "core/model/limits.hpp"
#include "io/contest/invent.hpp"
#include "io/contest/problem.hpp"
#include "io/text/text.hpp"

namespace sidestep::contest {
namespace {

/// The whole word or its first letter, in either case.
Direction read_direction(Scanner& scanner, std::string_view word) {
  for (const Direction& direction : directions) {
    if (formats::same_word(word, word.size() == 1 ? direction.word.substr(0, 1) : direction.word)) {
      return direction;
    }
  }
  scanner.fail(word, fmt::format("expected UP, DOWN, LEFT or RIGHT, but found {}", formats::in_quotes(word)));
}

Mover read_zombie(Scanner& scanner, const Grid& grid, int track_length, int origin) {
  const auto row = static_cast<int>(scanner.number("a zombie's row", -limits::side, limits::side));
  const auto column = static_cast<int>(scanner.number("a zombie's column", -limits::side, limits::side));
  const std::string_view word = scanner.word("a zombie's direction");
  const Direction direction = read_direction(scanner, word);
  const Cell start{column - origin, row - origin};
  const Cell end = direction.from(start, track_length - 1);
  if (!grid.contains(start) || !grid.contains(end)) {
    const bool suggests_zero = origin == 1 && (std::min({start.x, start.y, end.x, end.y}) == -1);
    scanner.fail(word,
                 fmt::format("the track from row {}, column {} to row {}, column {} leaves the map of {} rows and "
                             "{} columns{}",
                             row, column, end.y + origin, end.x + origin, grid.height(), grid.width(),
                             suggests_zero ? "; if the input counts from 0, give --origin 0" : ""));
  }
  // Accepted solutions do not check tick 0, so a zombie appears at tick 1, one step along.
  return {.route = {start, end}, .ending = Ending::bounce, .start = 1, .phase = 1};
}

void read_arcade(std::string_view text, const ReadOptions& options, const CaseHandler& on_case) {
  Scanner scanner(text, options.name);
  scanner.begin_case(1);
  const Rect size = scanner.map_size();
  const std::int64_t zombies = scanner.number("the number of zombies", 0, limits::hazards);
  const auto track_length = static_cast<int>(scanner.number("the length of a track", 1, limits::side));
  MarkedMap map = scanner.map(size, arcade.alphabet);

  Scenario scenario{.rules = {.swaps = Swaps::allowed}};
  scenario.agents = {
      {.name = "player", .start = scanner.only(map, 'L'), .goal = scanner.only(map, 'A'), .wait = false}};
  constexpr std::size_t shortest_line = 6;
  scenario.hazards.reserve(std::min(static_cast<std::size_t>(zombies), text.size() / shortest_line));
  for (std::int64_t zombie = 0; zombie < zombies; ++zombie) {
    scenario.hazards.emplace_back(read_zombie(scanner, map.grid, track_length, options.origin));
  }
  scanner.expect_end(zombies == 1 ? "its one zombie" : fmt::format("its {} zombies", zombies));
  scenario.grid = std::move(map.grid);
  on_case(std::move(scenario));
}

std::string write_arcade(const Input& input) {
  const Puzzle& puzzle = input.front();
  std::string text = fmt::format("{} {} {} {}\n{}", puzzle.height(), puzzle.width(), puzzle.zombies.size(),
                                 puzzle.track_length, puzzle.map_text());
  for (const Zombie& zombie : puzzle.zombies) {
    text += fmt::format("{} {} {}\n", zombie.start.y + 1, zombie.start.x + 1, zombie.direction.word);
  }
  return text;
}

bool keeps_arcade_promises(const Puzzle& puzzle) {
  const auto is_on_floor = [&](const Zombie& zombie) { return puzzle.track_holds(zombie, arcade.alphabet.floor); };
  return puzzle.has_sides_within(arcade.least_side, arcade.greatest_side) && puzzle.cells_of('L').size() == 1 &&
         puzzle.cells_of('A').size() == 1 && puzzle.track_length >= shortest_track &&
         puzzle.track_length <= longest_track && !puzzle.zombies.empty() && puzzle.zombies.size() <= most_zombies &&
         std::all_of(puzzle.zombies.begin(), puzzle.zombies.end(), is_on_floor);
}

}  // namespace

constexpr Problem arcade{.name = "arcade",
                         .question = Question::solve,
                         .no_answer = "Oh no",
                         .alphabet = {'#', '&', "LA"},
                         .least_side = 3,
                         .greatest_side = 500,
                         .cases = 1,
                         .read = read_arcade,
                         .write = write_arcade,
                         .keeps_promises = keeps_arcade_promises,
                         .invent = invent_arcade};

}  // namespace sidestep::contest
