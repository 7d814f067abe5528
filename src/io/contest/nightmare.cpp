// HDU 3085: the format and the statement's promises.
#include <fmt/format.h>

#include "io/contest/invent.hpp"
#include "io/contest/problem.hpp"

namespace sidestep::contest {
namespace {

constexpr std::int64_t most_nightmare_cases = 1'000'000'000;

Scenario read_nightmare_case(Scanner& scanner) {
  MarkedMap map = scanner.map(scanner.map_size(), nightmare.alphabet);
  Scenario scenario{.rules = {.order = Order::hazards_first}};
  scenario.agents = {{.name = "M", .start = scanner.only(map, 'M'), .speed = 3},
                     {.name = "G", .start = scanner.only(map, 'G')}};
  Spread ghosts{.name = "ghosts", .speed = 2, .through_walls = true};
  for (const Marker& marker : map.markers) {
    if (marker.letter == 'Z') {
      ghosts.sources.add(marker.cell);
    }
  }
  if (!ghosts.sources.empty()) {
    scenario.hazards.emplace_back(std::move(ghosts));
  }
  scenario.grid = std::move(map.grid);
  return scenario;
}

void read_nightmare(std::string_view text, const ReadOptions& options, const CaseHandler& on_case) {
  Scanner scanner(text, options.name);
  const std::int64_t cases = scanner.number("the number of cases", 0, most_nightmare_cases);
  for (std::int64_t number = 1; number <= cases; ++number) {
    scanner.begin_case(number);
    on_case(read_nightmare_case(scanner));
  }
  scanner.expect_end(cases == 1 ? "its one case" : fmt::format("its {} cases", cases));
}

std::string write_nightmare(const Input& input) {
  std::string text = fmt::format("{}\n", input.size());
  for (const Puzzle& puzzle : input) {
    text += fmt::format("{} {}\n{}", puzzle.height(), puzzle.width(), puzzle.map_text());
  }
  return text;
}

bool keeps_nightmare_promises(const Puzzle& puzzle) {
  return puzzle.has_sides_within(nightmare.least_side, nightmare.greatest_side) && puzzle.cells_of('M').size() == 1 &&
         puzzle.cells_of('G').size() == 1 && puzzle.cells_of('Z').size() == 2;
}

}  // namespace

constexpr Problem nightmare{.name = "nightmare",
                            .question = Question::meet,
                            .no_answer = "-1",
                            .alphabet = {'.', 'X', "MGZ"},
                            .least_side = 2,
                            .greatest_side = 800,
                            .cases = 4,
                            .read = read_nightmare,
                            .write = write_nightmare,
                            .keeps_promises = keeps_nightmare_promises,
                            .invent = invent_nightmare};

}  // namespace sidestep::contest
