// Limits and choices that go with a question.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

#include "sidestep/result.hpp"
#include "sidestep/time.hpp"

namespace sidestep {

struct Progress {
  /// The tick that the current search has reached.
  Tick tick = 0;
  std::size_t agents_done = 0;
  std::size_t agents = 1;
  /// `fleet`, once it has plans and is improving them: their sum of costs, and the least that it could be.
  std::optional<Tick> sum_of_costs{};
  Tick sum_of_costs_bound = 0;
  /// `dispatch`: how many jobs are finished.
  std::optional<std::int64_t> finished{};
};

/// In which order `fleet` gives its agents priority: as it sees fit, or as they are listed.
enum class FleetOrder { chosen, given };

/// Each limit covers one whole call, whatever the number of agents and threads.
struct Options {
  /// No answer is sought past this tick.
  Tick max_ticks = forever;
  double max_seconds = 60;
  /// Bytes that the call may allocate.
  std::size_t max_memory = std::size_t{2} << 30U;
  /// Another thread or a signal handler sets it to stop the call.
  const std::atomic<bool>* cancel = nullptr;
  /// Called about 20 times a second, on the calling thread alone. Returning false cancels the call.
  std::function<bool(const Progress&)> on_progress{};
  /// `ask` shares the agents of `solve`, `latest`, `survive`, `margin` and `stuck`, and the improving of a fleet,
  /// among this many threads.
  int threads = 1;
  /// Without plans, answers have no `steps` and a search keeps no history.
  bool plans = true;
  /// `solve`: give an agent that cannot arrive its `closest`.
  bool closest = false;
  /// `ask` for a map or `why`: the agent's name. The first agent if empty.
  std::string agent{};
  /// `fleet`: how many times the priorities may be reordered.
  int retries = 200;
  FleetOrder order = FleetOrder::chosen;
  /// `fleet` goes on lowering the sum of costs for so many rounds, or until so many seconds of the call have passed:
  /// whichever of those that are above 0 comes first.
  std::int64_t improve = 0;
  double improve_seconds = 0;
  /// `solve`: take the first plan that is found, which need not be the earliest.
  bool any = false;
  /// `survive`: for how many ticks the plan of an agent that lasts for ever runs; 100 if unset.
  /// `dispatch`: for how many ticks the fleet runs.
  std::optional<Tick> ticks{};
  /// `fleet`: if it is not found, set agents aside until the rest can be planned.
  bool partial = false;
  /// `dispatch`: how much it plans in each tick. Rounds give the same result everywhere, and are the default.
  std::optional<std::int64_t> rounds_per_tick{};
  std::optional<double> seconds_per_tick{};
};

/// Thrown where there is no answer to mark undecided: by preparing a World, and by `check`.
class LimitReached : public std::runtime_error {
 public:
  explicit LimitReached(Limit limit);
  [[nodiscard]] Limit limit() const { return limit_; }

 private:
  Limit limit_;
};

}  // namespace sidestep
