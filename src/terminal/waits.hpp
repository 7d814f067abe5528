// Where a plan stands still.
#pragma once

#include <span>
#include <vector>

#include "model/pace.hpp"
#include "sidestep/result.hpp"

namespace sidestep::terminal {

/// The agent takes no step in the ticks `first` to `last`.
struct Wait {
  Cell cell;
  Tick first = 0;
  Tick last = 0;
};

/// The waits of a valid plan that runs through `end`. A slow agent's ticks between steps are not waits.
[[nodiscard]] inline std::vector<Wait> waits_in(std::span<const Step> steps, Speed speed, Tick end) {
  std::vector<Wait> waits;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const Tick last = i + 1 < steps.size() ? steps[i + 1].tick - 1 : end;
    if (last > steps[i].tick && steps_within(speed, last) > steps_within(speed, steps[i].tick)) {
      waits.push_back({steps[i].cell, steps[i].tick + 1, last});
    }
  }
  return waits;
}

/// The steps that a report shows for an answer: its plan, or else the way to its closest cell.
[[nodiscard]] inline std::span<const Step> shown_steps(const Answer& answer) {
  return answer.steps.empty() && answer.closest ? answer.closest->steps : answer.steps;
}

/// The tick through which those steps run. Only `meet` and `survive` can end in a wait.
[[nodiscard]] inline Tick end_of_plan(const Result& result, const Answer& answer) {
  const bool runs_on = result.question == Question::meet || result.question == Question::survive;
  return runs_on && answer.tick && *answer.tick != forever ? *answer.tick : 0;
}

}  // namespace sidestep::terminal
