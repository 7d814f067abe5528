// Small changes to a result, most of which make it invalid.
#include <algorithm>

#include "core/trial.hpp"

namespace sidestep::trials {
namespace {

bool holds_plan(const Answer& answer) {
  return answer.closest || answer.through || (answer.verdict == Verdict::found && answer.tick != forever);
}

/// The tick at which the result says that the answer's plan ends.
Tick& claimed_end(Result& result, Answer& answer) {
  if (answer.closest) {
    return answer.closest->tick;
  }
  if (result.question == Question::meet) {
    return *result.tick;
  }
  return answer.through ? *answer.through : answer.arrival ? *answer.arrival : *answer.tick;
}

}  // namespace

bool has_plan(const Result& result) { return std::any_of(result.agents.begin(), result.agents.end(), holds_plan); }

void damage(Result& result, reference::Choices& choices) {
  result.costs.reset();
  result.waits_for.reset();
  std::vector<Answer*> planned;
  for (Answer& answer : result.agents) {
    if (holds_plan(answer)) {
      planned.push_back(&answer);
    }
  }
  Answer& answer = *choices.pick_from(planned);
  std::vector<Step>& steps = answer.closest ? answer.closest->steps : answer.steps;
  Tick& end = claimed_end(result, answer);
  const auto chosen = steps.begin() + choices.between(0, static_cast<int>(steps.size()) - 1);
  const Cell beside{chosen->cell.x + choices.between(-1, 1), chosen->cell.y + choices.between(-1, 1)};
  const Tick shift = choices.pick({1, 1, 2, 3, 7, -1, -1, -2});
  const auto shift_the_rest = [&](Tick ticks) {
    std::for_each(chosen + 1, steps.end(), [&](Step& step) { step.tick += ticks; });
    end = std::max<Tick>(end + ticks, 0);
  };
  switch (choices.between(0, 10)) {
    case 0:
      chosen->cell = beside;
      break;
    case 1:
      chosen->tick += shift;
      break;
    case 2:
      steps.erase(chosen, choices.chance(50) ? chosen + 1 : steps.end());
      break;
    case 3:
      end = std::max<Tick>(end + shift, 0);
      break;
    case 4:
      if (answer.tick && !answer.through) {
        answer.tick = std::max<Tick>(*answer.tick + shift, 0);
      }
      break;
    case 5:
    case 6:
      shift_the_rest(2);
      steps.insert(chosen + 1, {{beside, chosen->tick + 1}, {chosen->cell, chosen->tick + 2}});
      break;
    default:
      shift_the_rest(shift);
  }
}

}  // namespace sidestep::trials
