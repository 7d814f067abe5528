// The bindings ask about one agent as about a batch, but tell the two apart.
#pragma once

#include "core/model/validate.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// Throws InputError if an agent that is asked about by itself starts in a wall. That is more likely a slip than a
/// question, and there is no batch for the error to stop.
inline void require_start_on_floor(const Agent& agent, const World& world, Question question) {
  if (question != Question::travel && question != Question::danger &&
      (agent.size != Size{} || !world.is_floor(agent.start))) {
    Agent named = agent;
    assign_names(std::span{&named, 1});
    validate(named, world, world.robot_radius(), {.goal = true});
  }
}

}  // namespace sidestep
