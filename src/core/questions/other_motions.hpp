// Settles an arrival in a relaxation or a restriction of the motion that has far fewer states. Each function gives the
// answer if it can, and a relaxation may otherwise raise the task's `least`.
#pragma once

#include "core/questions/arrival_task.hpp"

namespace sidestep {

/// Nobody is earlier than an agent that has every key and no stops. If that agent's plan has no use for them, it is
/// the answer.
[[nodiscard]] std::optional<Answer> solve_with_every_key(ArrivalTask& task);

/// If an agent that takes only the keys of the shortest tour, in its order, is as early as need be, that is the answer.
[[nodiscard]] std::optional<Answer> solve_along_tour(const ArrivalTask& task, Tour& tour);

/// The agent must fetch the tour's keys, and is given the rest. Each given key that its plan then uses must be fetched
/// in the next search, until a plan uses none, or there is no plan.
[[nodiscard]] std::optional<Answer> solve_with_keys_given(ArrivalTask& task, Tour& tour);

/// If even an agent with free steps cannot arrive, this one cannot.
[[nodiscard]] std::optional<Answer> solve_with_free_steps(const ArrivalTask& task);

}  // namespace sidestep
