// Random robots on random maps of pixels.
#pragma once

#include "reference/choices.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::reference {

/// Valid for the question, with at least one robot. Every agent, hazard and gate is named.
[[nodiscard]] Scenario random_robots(Choices& choices, Question question);

}  // namespace sidestep::reference
