// What a plan does besides stepping. Rests and turns are not in a plan, but follow from it as `check` works them out.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "base/cells.hpp"
#include "show/words/keys.hpp"
#include "sidestep/result.hpp"

namespace sidestep::report {

/// What an agent is shown doing.
struct Plan {
  const Agent* agent = nullptr;
  std::span<const Step> steps{};
  /// The last tick for which the result vouches.
  Tick through = 0;
  /// Set if the steps lead only as near to the goal as can be.
  const Closest* closest = nullptr;
  /// False where the question leaves goals and stops aside.
  bool seeks_goal = true;
  /// Those that the result lists.
  std::span<const sidestep::Event> events{};

  /// Where it has the agent as a tick ends.
  [[nodiscard]] Cell cell_at(Tick tick) const;
};

/// The answer's plan, or else the way to its closest cell. Points into both arguments.
[[nodiscard]] Plan plan_of(const Agent& agent, const Answer& answer, Question question);

/// Whether the agent, with its own cell `at`, covers any of the cells.
[[nodiscard]] bool is_on(const Agent& agent, Cell at, const Cells& cells);

struct Event {
  enum class Kind {
    /// It leaves its effort unused from `tick` through `last`.
    wait,
    /// By the end of `tick` it faces `heading`.
    turn,
    /// In `tick` it steps to `to`.
    link,
    /// It rests on the key, or the stop of `collect`, at `index` for the first time.
    key,
    collect,
    /// These are as the result lists them, with a `name`.
    take,
    unlock,
    lever,
    refill
  };

  Kind kind = Kind::wait;
  Cell cell{};
  Tick tick = 0;
  Tick last = 0;
  Cell to{};
  Heading heading = Heading::any;
  std::size_t index = 0;
  std::string_view name{};
};

/// For each plan, its events in order, as far as its steps are legal. Requires a valid scenario; its hazards play no
/// part.
[[nodiscard]] std::vector<std::vector<Event>> events_of(const Scenario& scenario, std::span<const Key> keys,
                                                        std::span<const Plan> plans);

}  // namespace sidestep::report
