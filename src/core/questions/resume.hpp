// An agent as its plan leaves it.
#pragma once

#include <optional>
#include <span>

#include "core/motion/motion.hpp"
#include "sidestep/result.hpp"

namespace sidestep {

/// The motion's agent at the end of `tick`, which is not before its start. Nothing if it cannot take the steps so far.
/// It counts only the stops, items and levers that the motion has.
[[nodiscard]] std::optional<Agent> resumed(const Motion& motion, std::span<const Step> steps, Tick tick, Meter& meter);

/// The steps of a plan that are taken by the end of `tick`.
[[nodiscard]] std::span<const Step> steps_through(std::span<const Step> steps, Tick tick);

}  // namespace sidestep
