// Makes a failing input as small as it can.
#pragma once

#include <functional>

#include "io/contest/problem.hpp"

namespace sidestep::contest {

/// Says whether a smaller input still fails. To stop the shrinking, it throws.
using FailureTest = std::function<bool(const Input&)>;

/// Drops cases, rows, columns, zombies and walls, shortens tracks and moves markers, until no such change leaves an
/// input that keeps the problem's promises and still fails. The result is the last input for which `fails` held.
Input shrink(const Problem& problem, Input input, const FailureTest& fails);

}  // namespace sidestep::contest
