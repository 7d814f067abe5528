// The rules that one plan must obey whatever the hazards: its start, its steps, waiting and its aim.
#include <algorithm>
#include <string>

#include "check/stops.hpp"
#include "check/trace.hpp"
#include "check/walker.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/pace.hpp"

namespace sidestep::checking {
namespace {

class Replay {
 public:
  Replay(const Context& context, std::size_t index)
      : context_(context),
        claim_(context.claims[index]),
        agent_(*claim_.agent),
        where_{index, 0},
        walker_(context.scenario.grid, context.ground, agent_),
        stops_(agent_, context.meter) {}

  void run() {
    if (!starts_well()) {
      return;
    }
    while (where_.step + 1 < claim_.steps.size()) {
      if (!advance(claim_.steps[where_.step + 1])) {
        return;
      }
    }
    finish();
  }

 private:
  [[nodiscard]] Step here() const { return walker_.here(); }
  [[nodiscard]] Order order() const { return context_.scenario.rules.order; }

  /// Returns false, for the caller to pass on.
  bool fail(Tick tick, Rule rule, Cell cell, const std::string& deed) {
    context_.faults.offer(tick, rule, where_, cell, [&] { return deed; });
    return false;
  }

  void expose(Tick first, Tick last, bool ahead = false) {
    if (first <= last) {
      context_.trace.exposures.add({here().cell, first, last, where_, ahead});
      context_.trace.end = std::max(context_.trace.end, last);
    }
  }

  bool starts_well() {
    const auto [cell, tick] = here();
    if (claim_.steps.empty()) {
      return fail(tick, Rule::start, cell, "has no plan");
    }
    const Step first = claim_.steps.front();
    if (first != here()) {
      return fail(tick, Rule::start, first.cell,
                  "starts on " + cell_text(cell) + ", but its plan begins on " + cell_text(first.cell) + " at tick " +
                      std::to_string(first.tick));
    }
    if (!context_.scenario.grid.is_floor(cell)) {
      return fail(tick, Rule::wall, cell, "starts in the wall at " + cell_text(cell));
    }
    if (std::min(claim_.end, claim_.stands_through.value_or(forever)) < tick) {
      return fail(tick, Rule::goal, cell, "appears, but the result claims an earlier tick");
    }
    if (claim_.end == forever) {
      return fail(tick, Rule::goal, cell, "sets out, but the result claims that its plan never ends");
    }
    return true;
  }

  bool advance(Step next) {
    const Step last = here();
    context_.meter.spend(4, last.tick);
    if (next.tick < last.tick) {
      return fail(last.tick, Rule::step, next.cell, "has a step that goes back to tick " + std::to_string(next.tick));
    }
    if (next.tick > claim_.end) {
      return finish() && fail(next.tick, Rule::goal, next.cell,
                              "moves on, though the result ends its plan at tick " + std::to_string(claim_.end));
    }
    if (next.tick == last.tick) {
      expose(last.tick, order() == Order::agents_first && where_.step > 0 ? last.tick - 1 : last.tick);
    } else if (!stay_until(next.tick)) {
      return false;
    }
    ++where_.step;
    if (const std::optional<Misstep> misstep = walker_.take(next)) {
      return fail(next.tick, misstep->rule, next.cell, misstep->deed);
    }
    if (next.tick <= claim_.stands_through.value_or(-1)) {
      return fail(next.tick, Rule::goal, next.cell,
                  "leaves its start, but the result claims that it stands there through tick " +
                      std::to_string(*claim_.stands_through));
    }
    context_.trace.entries.add({next.cell, last.cell, next.tick, where_});
    if (order() == Order::agents_first) {
      expose(next.tick - 1, next.tick - 1, true);
    }
    return true;
  }

  /// The agent has ended a tick here, and leaves in `tick`.
  bool stay_until(Tick tick) {
    if (const std::optional<Tick> arrival = rest_through(tick - 1); arrival && agent_.at_goal == AtGoal::touch) {
      return arrives_early(*arrival);
    }
    expose(here().tick, order() == Order::hazards_first ? tick : tick - 1);
    return may_stand_through(tick - 1);
  }

  /// Takes the keys and serves the stops that are due by the end of `last`. Returns when the goal counts, if it does.
  std::optional<Tick> rest_through(Tick last) {
    const Tick first = walker_.rests_from();
    if (first > last) {
      return std::nullopt;
    }
    if (context_.trace.has_keys) {
      context_.trace.rests.add({here().cell, first, where_});
    }
    return claim_.aim == Aim::reach_goal ? stops_.rest(here().cell, {first, last}) : std::nullopt;
  }

  bool arrives_early(Tick tick) {
    expose_to_end(tick);
    return fail(
        tick, Rule::goal, here().cell,
        "reaches its goal at " + cell_text(here().cell) + ", but the result claims tick " + std::to_string(claim_.end));
  }

  /// For a run that ends in `tick`, which is before the hazards move if agents go first.
  void expose_to_end(Tick tick) {
    expose(here().tick, order() == Order::agents_first && tick > agent_.start_tick ? tick - 1 : tick);
  }

  bool may_stand_through(Tick tick) {
    if (agent_.wait) {
      return true;
    }
    const Tick excused = std::max({walker_.rests_from(), stops_.dwells_through(), claim_.stands_through.value_or(0)});
    const Tick due = ticks_for(agent_.speed, steps_within(agent_.speed, excused) + 1);
    return due > tick ||
           fail(due, Rule::wait, here().cell, "stands on " + cell_text(here().cell) + " but may not wait");
  }

  /// The agent takes no more steps by the claimed tick.
  bool finish() {
    const std::optional<Tick> arrival = rest_through(claim_.end);
    if (arrival && agent_.at_goal == AtGoal::stay) {
      expose(here().tick, forever);
      return true;
    }
    if (arrival && *arrival < claim_.end) {
      return arrives_early(*arrival);
    }
    const bool on_cell =
        claim_.aim != Aim::reach_goal && here().cell == claim_.cell && walker_.rests_from() <= claim_.end;
    if (arrival || (on_cell && claim_.aim == Aim::meet)) {
      expose_to_end(claim_.end);
    } else {
      expose(here().tick, claim_.end);
    }
    return may_stand_through(claim_.end) &&
           (arrival || on_cell || claim_.aim == Aim::survive ||
            fail(claim_.end, Rule::goal, here().cell, "is on " + cell_text(here().cell) + missed_aim()));
  }

  [[nodiscard]] std::string missed_aim() const {
    const bool to_goal = claim_.aim == Aim::reach_goal;
    const bool there = to_goal ? agent_.goal.contains(here().cell) : here().cell == claim_.cell;
    if (there && walker_.rests_from() > claim_.end) {
      return ", but has not paid for its step and cannot rest there before tick " +
             std::to_string(walker_.rests_from());
    }
    if (!to_goal) {
      return ", not on " + cell_text(claim_.cell) + " as the result claims";
    }
    const std::string stop = stops_.outstanding();
    return stop.empty() ? ", not on its goal as the result claims" : " and has yet to " + stop;
  }

  const Context& context_;
  const Claim& claim_;
  const Agent& agent_;
  PlanStep where_;
  Walker walker_;
  Stops stops_;
};

}  // namespace

void replay(const Context& context, std::size_t claim) { Replay(context, claim).run(); }

}  // namespace sidestep::checking
