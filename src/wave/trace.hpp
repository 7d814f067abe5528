// Reads a plan back out of the histories of forward waves.
#pragma once

#include <span>
#include <vector>

#include "sidestep/result.hpp"
#include "wave/wave.hpp"

namespace sidestep {

/// The steps of a plan that is on `cell` at `moment` in the last of `stages`. Each stage's added cells must have come
/// from the stage before, and the first stage's be the start. It uses the histories up.
[[nodiscard]] std::vector<Step> trace(std::span<Wave* const> stages, Cell cell, Moment moment, Meter& meter);

}  // namespace sidestep
