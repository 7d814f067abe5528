#include "core/questions/parallel.hpp"

#include <future>
#include <system_error>
#include <vector>

#include "core/model/portability.hpp"
#include "core/questions/search.hpp"

namespace sidestep {

void for_each_job(std::size_t jobs, std::size_t threads, Budget& budget,
                  const std::function<void(std::size_t thread, std::size_t index)>& job) {
  std::atomic<std::size_t> next = 0;
  const auto cancelling_on_failure = [&budget](const auto& action) {
    try {
      action();
    } catch (...) {
      budget.cancel();
      throw;
    }
  };
  const auto work = [&](std::size_t thread) {
    cancelling_on_failure([&] {
      for (std::size_t index = next++; index < jobs; index = next++) {
        job(thread, index);
      }
    });
  };

  std::vector<std::future<void>> others;  // Each waits for its thread when it ends.
  try {
    while (has_threads && others.size() + 1 < threads) {
      others.push_back(std::async(std::launch::async, work, others.size() + 1));
    }
  } catch (const std::system_error&) {
    // The system has no more threads, so those that started do all the jobs.
  }
  work(0);
  for (std::future<void>& other : others) {
    while (other.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready) {
      // The other threads will notice a limit by themselves.
      cancelling_on_failure([&] { limit_reached_by([&] { budget.poll(); }); });
    }
    other.get();
  }
}

}  // namespace sidestep
