// Small scenarios drawn with letters, for tests whose answers are worked out beside them.
#pragma once

#include <string_view>
#include <vector>

#include "core/model/validate.hpp"
#include "core/support.hpp"

namespace sidestep::trials {

/// A scenario with one agent, from S to G. `#` is a wall, and any other letter names its cell.
class Sketch : public Scenario {
 public:
  Sketch(std::initializer_list<std::string_view> rows) : Scenario{.grid = Grid::from_rows(rows)}, rows_(rows) {
    agents = {{.start = at('S'), .goal = at('G')}};
  }

  [[nodiscard]] Agent& agent() { return agents.front(); }

  [[nodiscard]] Cell at(char letter) const {
    for (int y = 0; y < grid.height(); ++y) {
      if (const std::size_t x = rows_[y].find(letter); x != std::string_view::npos) {
        return {static_cast<int>(x), y};
      }
    }
    throw std::logic_error(std::string("the sketch has no ") + letter);
  }

 private:
  std::vector<std::string_view> rows_;
};

/// The engine's result, which must also pass a whole trial against the brute force.
inline Result judged(Scenario scenario, Question question) {
  assign_names(scenario.agents);
  name_and_validate_world(scenario);
  Planner planner;
  EXPECT_EQ(disagreement({scenario, question}, planner), std::nullopt);
  return planner.ask(scenario, question);
}

inline std::optional<Tick> judged_tick(const Scenario& scenario, Question question = Question::solve) {
  return judged(scenario, question).tick;
}

inline std::vector<Tick> judged_map(const Scenario& scenario, Question kind) {
  return judged(scenario, kind).cells.value().ticks;
}

}  // namespace sidestep::trials
