// Whether the map and an agent's effort allow each step of its plan.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "check/effort.hpp"
#include "check/ground.hpp"
#include "sidestep/check.hpp"

namespace sidestep::checking {

struct Misstep {
  Rule rule = Rule::step;
  /// What the agent does.
  std::string deed;
};

/// An agent on its way. Its debts and turns follow from its steps: each begins as early as the rules allow.
class Walker {
 public:
  Walker(const Grid& grid, const Ground& ground, const Agent& agent);

  /// The last step taken, or its appearance.
  [[nodiscard]] Step here() const { return here_; }
  /// The first tick that it can end here owing nothing for its step.
  [[nodiscard]] Tick rests_from() const { return rests_from_; }
  /// The way that it faces, if it has a `turn_cost`.
  [[nodiscard]] Heading heading() const { return heading_; }
  /// The tick by whose end it had paid for all before its last step, the turns towards that step included.
  [[nodiscard]] Tick turned_by() const { return turned_by_; }

  /// The cell that its forced step leads to, if it has one.
  [[nodiscard]] std::optional<Cell> forced() const { return forced_; }
  /// The first tick from `from` on in which it could begin a step, if it need not turn.
  [[nodiscard]] Tick next_effort(Tick from) const { return effort_.next_effort(from); }

  /// For a robot: when its last step began, or would have if it was a misstep,
  [[nodiscard]] Time step_begin() const { return step_begin_; }
  /// and when it comes to rest.
  [[nodiscard]] Time step_end() const { return effort_.paid_at(); }

  /// Requires a step no earlier than the last. After a misstep it goes no further.
  [[nodiscard]] std::optional<Misstep> take(Step next);

 private:
  /// A cell that it would cover from `own`, and that is no floor of the grid.
  [[nodiscard]] std::optional<Cell> obstacle(const Grid& grid, Cell own) const;
  /// `way` is that of the step that brought it here.
  [[nodiscard]] std::optional<Cell> find_forced(std::optional<Cell> way) const;
  [[nodiscard]] std::optional<Misstep> flaw_of_way(Cell to) const;
  [[nodiscard]] const char* flaw_of_shape(Cell to) const;
  [[nodiscard]] std::string lack_of_effort(Tick tick) const;
  void turn_to(Heading heading);

  const Grid& grid_;
  const Ground& ground_;
  const Agent& agent_;
  EffortAccount effort_;
  Step here_;
  Tick rests_from_;
  Tick turned_by_;
  Time step_begin_;
  Heading heading_;
  /// That of its state, until it first steps.
  Cost turn_debt_;
  std::optional<Cell> forced_;
  std::int64_t steps_in_tick_ = 0;
};

}  // namespace sidestep::checking
