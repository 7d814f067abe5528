// One hazard or gate as each plan meets it: wider by the agent's clearance, longer by its margin, gone with its key,
// and there only while its levers and items allow.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "check/trace.hpp"

namespace sidestep::checking {

/// What takes a hazard or a gate away from an agent.
struct Condition {
  const Cells& key;
  std::string_view while_;
  std::string_view unless;
  /// Null for a hazard.
  const Gate* gate = nullptr;
};

class HazardTest {
 public:
  /// Requires a sorted trace.
  HazardTest(const Context& context, std::string name, const Condition& condition);

  [[nodiscard]] const Context& context() const { return context_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] Rule rule() const { return rule_; }

  /// Calls `visit(exposure, cell)` for each exposure and each floor cell of `area` that it must keep clear of, until
  /// that returns true to say that the other cells have no more to tell of this exposure.
  template <typename Visitor>
  void for_each_exposure(Rect area, const Visitor& visit) const {
    const int span = rule_ == Rule::gate ? 0 : static_cast<int>(context_.trace.most_clearance);
    const Trace& trace = context_.trace;
    trace.exposures.for_each_near(trace.own_cells_for(area), span, context_.meter, [&](const Exposure& exposure) {
      span == 0 && trace.most_size == Size{} ? static_cast<void>(visit(exposure, exposure.cell))
                                             : for_each_cell_near(exposure, area, visit);
    });
  }

  /// The ticks at which this must not be deadly, or must not step the other way. There may be none.
  [[nodiscard]] Interval ticks_of(const Exposure& exposure) const;
  [[nodiscard]] Interval ticks_of(const Entry& entry) const;
  /// The part of a robot's move, if any, during which this exists for it. What lifts this does so as the robot comes
  /// to rest, and what brings it back does so as that tick ends.
  [[nodiscard]] std::optional<Leg> exposed_part(const Move& move) const;

  /// Danger after this tick cannot be the first fault.
  [[nodiscard]] Tick horizon() const;

  /// `deadly` is the first tick from the start of `ticks_of` at which this makes `cell` deadly, or `forever`.
  void report(const Exposure& exposure, Cell cell, Tick deadly) const;

 private:
  template <typename Visitor>
  void for_each_cell_near(const Exposure& exposure, Rect area, const Visitor& visit) const {
    const Agent& agent = *context_.claims[exposure.where.claim].agent;
    const double clearance = rule_ == Rule::gate ? 0 : agent.clearance;
    const int span = static_cast<int>(clearance);
    const Rect cover = cover_of(agent, exposure.cell);
    const Rect square{cover.x - span, cover.y - span, cover.width + 2 * span, cover.height + 2 * span};
    for (const Cell cell : CellsIn{common_part(area, square).value_or(Rect{0, 0, 0, 0})}) {
      context_.meter.spend(1);
      if (context_.ground.floors().within_reach(nearest_in(cover, cell), cell, clearance) &&
          context_.scenario.grid.is_floor(cell) && visit(exposure, cell)) {
        return;
      }
    }
  }

  /// An agent that is `unhurt` is spared the tick in which it appears.
  [[nodiscard]] Tick first_tested(const Exposure& exposure) const;
  [[nodiscard]] Interval widened(Interval ticks, std::size_t claim) const;
  /// Whether the agent's levers and items leave this in place during the tick.
  [[nodiscard]] bool exists(std::size_t claim, Tick tick) const;
  /// When a robot has what it takes by resting in the tick. As it appears, it has only its state.
  [[nodiscard]] Time time_of_rest(std::size_t claim, Tick tick) const;
  /// The last tick whose tests the agent takes without the key.
  [[nodiscard]] Tick last_without_key(std::size_t claim) const {
    return key_rests_.empty() ? forever : key_rests_[claim];
  }

  const Context& context_;
  std::string name_;
  Condition condition_;
  Rule rule_;
  std::span<const Tick> key_rests_;
};

void test_hazard(const HazardTest& hazard, const Spread& spread);
void test_hazard(const HazardTest& hazard, const Mover& mover);
void test_hazard(const HazardTest& hazard, const Timed& timed);
void test_hazard(const HazardTest& hazard, const Onset& onset);
void test_gate(const HazardTest& hazard, const Gate& gate);

}  // namespace sidestep::checking
