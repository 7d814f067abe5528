// Shares numbered jobs among threads.
#pragma once

#include <cstddef>
#include <functional>

#include "core/model/budget.hpp"

namespace sidestep {

/// Calls `job(thread, index)` once for each index below `jobs`, on up to `threads` threads of which the caller's is 0.
/// The caller keeps polling the budget while it waits. If a job throws, the budget is cancelled and that is rethrown.
void for_each_job(std::size_t jobs, std::size_t threads, Budget& budget,
                  const std::function<void(std::size_t thread, std::size_t index)>& job);

}  // namespace sidestep
