// Reads a plan back out of the history of a plain forward wave.
#pragma once

#include "core/search/wave/plain_wave.hpp"

namespace sidestep {

/// The steps of a plan that is on `cell` at `moment`. It uses the history up.
[[nodiscard]] std::vector<Step> trace(PlainWave& wave, Cell cell, Moment moment, Meter& meter);

}  // namespace sidestep
