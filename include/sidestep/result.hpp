// What questions return. Members are named as in result files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sidestep/grid.hpp"
#include "sidestep/scenario.hpp"
#include "sidestep/time.hpp"

namespace sidestep {

/// `arrival`, `deadline`, `slack`, `danger` and `travel` are the kinds of map.
enum class Question {
  solve,
  meet,
  latest,
  survive,
  arrival,
  deadline,
  slack,
  why,
  fleet,
  margin,
  danger,
  travel,
  stuck,
  dispatch
};

/// `impossible` is proved for all time; `undecided` proves nothing beyond `searched_through`.
enum class Verdict { found, impossible, undecided };

enum class Limit { ticks, seconds, memory, retries, cancelled };

/// The agent enters `cell` in `tick`. A plan's first step is its start; waits are left out.
struct Step {
  Cell cell{};
  Tick tick = 0;

  friend constexpr bool operator==(const Step&, const Step&) = default;
};

/// The reachable cell nearest to a goal that cannot be reached, and the earliest tick there.
struct Closest {
  Cell cell{};
  Tick tick = 0;
  std::vector<Step> steps{};

  friend bool operator==(const Closest&, const Closest&) = default;
};

/// A part of an answer that gets a bounded share of the work.
enum class Extra { closest, survives_through };

/// Something that a plan does besides moving.
struct Event {
  enum class What { stop, key, take, unlock, throw_, refill };

  /// It takes effect as this tick ends.
  Tick tick = 0;
  What what = What::stop;
  /// For a stop, via0, via1, … or collect0, …; for a key, a gate or hazard that it lifts; for a refill, "energy".
  /// Otherwise the item, the gate or the lever.
  std::string name{};

  friend bool operator==(const Event&, const Event&) = default;
};

/// A job that an agent of `dispatch` has begun.
struct JobRecord {
  std::string name{};
  std::string agent{};
  /// The tick from which it was known.
  Tick released = 0;
  /// The tick at which its last stop was served.
  std::optional<Tick> finished{};

  friend bool operator==(const JobRecord&, const JobRecord&) = default;
};

/// One agent's part of a result.
struct Answer {
  std::string name{};
  Verdict verdict = Verdict::undecided;
  /// Set if found; may be `forever` for `latest`, `survive` and `margin`.
  std::optional<Tick> tick{};
  std::vector<Step> steps{};
  /// `latest` and `margin`: the tick at which the plan ends.
  std::optional<Tick> arrival{};
  std::optional<Closest> closest{};
  /// Set if undecided, with the tick through which no answer exists (-1 if none was searched).
  std::optional<Limit> limit{};
  Tick searched_through = -1;
  /// `margin`: what `why` gives with one tick more.
  std::vector<std::string> blocking{};
  bool minimal = true;
  /// The extras that were due, but were not settled within their share of the work or the call's limits.
  std::vector<Extra> omitted{};
  /// Words for a person: why a robot's body makes it impossible, what the agent is short of, or how it got stuck.
  std::string reason{};
  /// What its plan does, in order.
  std::vector<Event> events{};
  /// False if `any` was asked for and an earlier arrival may exist.
  bool earliest = true;
  /// `stuck`, if found: what the agent has done by then.
  std::optional<AgentState> state{};
  /// `stuck`, if found: how many it then holds of each item of which it has any.
  std::map<std::string, std::int64_t> holds{};
  /// `stuck`, if found for an agent that has energy: what is left of it.
  std::optional<std::int64_t> energy{};
  /// `stuck`, if found: the first tick of the plan after which the agent can no longer succeed.
  std::optional<Tick> no_return{};
  /// `survive`, if for ever, and `dispatch`: the tick through which the plan runs.
  std::optional<Tick> through{};

  friend bool operator==(const Answer&, const Answer&) = default;
};

/// A tick for each cell of the map.
struct TickMap {
  /// The entry of a wall, or of a cell that has no such tick.
  static constexpr Tick none = std::numeric_limits<Tick>::min();
  /// In a partial map, the entry of a cell that is not settled.
  static constexpr Tick undecided = none + 1;

  int width = 0;
  int height = 0;
  /// Row after row: a tick, `forever` or `none`. Slack is negative where the agent arrives after the deadline.
  std::vector<Tick> ticks{};

  [[nodiscard]] Tick at(Cell cell) const {
    return ticks.at(static_cast<std::size_t>(cell.y) * static_cast<std::size_t>(width) +
                    static_cast<std::size_t>(cell.x));
  }

  friend bool operator==(const TickMap&, const TickMap&) = default;
};

/// A place that an agent cannot get to even with no hazards and every gate open.
struct CutOff {
  enum class Kind { goal, via, collect };

  Kind kind = Kind::goal;
  /// Which stop of `via` or `collect`, from 0.
  std::size_t index = 0;
  /// Set if the walls do leave a way there: a one-way cell on it that the agent can neither pass nor go round.
  std::optional<Cell> one_way{};

  friend constexpr bool operator==(CutOff, CutOff) = default;
};

/// Why an agent cannot arrive. Its nearest approach is the answer's `closest`.
struct Explanation {
  /// Hazards and gates that alone make it impossible; none if the walls do, or if it is not impossible.
  std::vector<std::string> blocking{};
  /// False if a limit left it untested whether one of them can be dropped.
  bool minimal = true;
  /// The last tick that the agent can live, or `forever`; unset if it is caught at once or a limit was reached.
  std::optional<Tick> survives_through{};
  /// Set if the walls or one-way cells are to blame.
  std::optional<CutOff> cut_off{};
  /// The items, or "energy", of which more would let the agent arrive.
  std::vector<std::string> short_of{};

  friend bool operator==(const Explanation&, const Explanation&) = default;
};

/// A cost is the ticks from an agent's start to its arrival. The bounds ignore the other agents.
struct FleetCosts {
  Tick sum_of_costs = 0;
  Tick sum_of_costs_bound = 0;
  Tick makespan = 0;
  Tick makespan_bound = 0;
  /// How many times the priorities were reordered.
  int retries = 0;

  friend bool operator==(const FleetCosts&, const FleetCosts&) = default;
};

/// An agent may begin a step only once another has finished one of its own. All are indices: into a result's agents,
/// and into their steps.
struct Wait {
  std::size_t agent = 0;
  std::size_t step = 0;
  std::size_t other = 0;
  std::size_t other_step = 0;

  friend constexpr bool operator==(const Wait&, const Wait&) = default;
};

struct Seconds {
  double load = 0;
  double prepare = 0;
  double search = 0;
};

struct Result {
  Question question = Question::solve;
  Verdict verdict = Verdict::undecided;
  std::optional<Tick> tick{};
  /// Empty for a map.
  std::vector<Answer> agents{};
  /// `meet`, if found.
  std::optional<Cell> cell{};
  /// Maps, if found.
  std::optional<TickMap> cells{};
  /// `why`, and a `fleet` whose `culprits` fail because of hazards or walls.
  std::optional<Explanation> why{};
  /// `fleet`, if found.
  std::optional<FleetCosts> costs{};
  std::optional<Limit> limit{};
  Tick searched_through = -1;
  Seconds seconds{};
  /// Maps, if undecided: the cells that are settled.
  std::optional<TickMap> partial{};
  /// No `max_ticks` applied, so the limit `ticks` can only mean 2⁶¹, the last tick that is counted. Not in files.
  bool no_max_ticks = false;
  /// The warnings of the scenario that was asked about. A World has none.
  std::vector<std::string> warnings{};
  /// `fleet`, if found with plans and every agent is a robot or has a margin. Agents that obey only this never collide.
  std::optional<std::vector<Wait>> waits_for{};
  /// `fleet`, unless found: the names of a few agents that fail even without the others.
  std::vector<std::string> culprits{};
  /// `fleet` with `partial`: the agents that were planned as if they had no goal.
  std::vector<std::string> set_aside{};
  /// `fleet` and `dispatch`: words for a person on why it is not found.
  std::string reason{};
  /// `dispatch`: how many jobs were finished.
  std::optional<std::int64_t> finished{};
  /// `dispatch`: each job that was begun.
  std::vector<JobRecord> jobs{};
  /// `dispatch`: the names of the jobs that are out of reach, or have long made no progress.
  std::vector<std::string> stalled{};
};

}  // namespace sidestep
