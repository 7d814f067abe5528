// Turns a random scenario into one from the middle of a game.
#pragma once

#include <vector>

#include "reference/choices.hpp"
#include "reference/edits.hpp"
#include "sidestep/result.hpp"

namespace sidestep::reference {

/// May give the scenario danger that passes, agents with a state and a `since`, and may hold some of its parts back.
/// Returns edits that bring those in and make other changes. Every agent appears after the last, on floor.
[[nodiscard]] std::vector<TimedEdit> add_play(Scenario& scenario, Question question, Choices& choices);

/// The same, with the edits made.
inline void play_on(Scenario& scenario, Question question, Choices& choices) {
  for (const TimedEdit& edit : add_play(scenario, question, choices)) {
    scenario = edited(scenario, edit);
  }
}

}  // namespace sidestep::reference
