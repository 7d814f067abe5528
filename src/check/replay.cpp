// The rules that one plan must obey whatever the hazards: start, walls, steps, speed, waiting and its aim.
#include <algorithm>
#include <string>

#include "check/trace.hpp"
#include "model/cell_text.hpp"
#include "model/pace.hpp"

namespace sidestep::checking {
namespace {

class Replay {
 public:
  Replay(const Inquiry& inquiry, const Claim& claim, std::size_t index)
      : inquiry_(inquiry),
        claim_(claim),
        agent_(*claim.agent),
        mark_{index, 0},
        here_{agent_.start, agent_.start_tick} {}

  void run() {
    if (!starts_well()) {
      return;
    }
    while (mark_.step + 1 < claim_.steps.size()) {
      if (!advance(claim_.steps[mark_.step + 1])) {
        return;
      }
    }
    finish();
  }

 private:
  /// Returns false, for the caller to pass on.
  bool fail(Tick tick, Rule rule, Cell cell, const std::string& deed) {
    inquiry_.faults.offer(tick, rule, mark_, cell, [&] { return deed; });
    return false;
  }

  void expose(Tick first, Tick last, bool ahead = false) {
    if (first <= last) {
      inquiry_.trace.exposures.add({here_.cell, first, last, mark_, ahead});
      inquiry_.trace.end = std::max(inquiry_.trace.end, last);
    }
  }

  [[nodiscard]] Order order() const { return inquiry_.scenario.rules.order; }

  bool starts_well() {
    if (claim_.steps.empty()) {
      return fail(here_.tick, Rule::start, here_.cell, "has no plan");
    }
    const Step first = claim_.steps.front();
    if (first != here_) {
      return fail(here_.tick, Rule::start, first.cell,
                  "starts on " + cell_text(here_.cell) + ", but its plan begins on " + cell_text(first.cell) +
                      " at tick " + std::to_string(first.tick));
    }
    if (std::min(claim_.end, claim_.stands_through.value_or(forever)) < here_.tick) {
      return fail(here_.tick, Rule::goal, here_.cell, "appears, but the result claims an earlier tick");
    }
    if (claim_.end == forever) {
      return fail(here_.tick, Rule::goal, here_.cell, "sets out, but the result claims that its plan never ends");
    }
    return true;
  }

  bool advance(Step next) {
    inquiry_.meter.spend(4, here_.tick);
    if (next.tick < here_.tick) {
      return fail(here_.tick, Rule::step, next.cell, "has a step that goes back to tick " + std::to_string(next.tick));
    }
    if (next.tick > claim_.end) {
      return finish() && fail(next.tick, Rule::goal, next.cell,
                              "moves on, though the result ends its plan at tick " + std::to_string(claim_.end));
    }
    if (next.tick == here_.tick) {
      expose(here_.tick, order() == Order::agents_first && mark_.step > 0 ? here_.tick - 1 : here_.tick);
    } else if (!rest_until(next.tick)) {
      return false;
    }
    ++mark_.step;
    if (!may_step(next)) {
      return false;
    }
    inquiry_.trace.entries.add({next.cell, here_.cell, next.tick, mark_});
    here_ = next;
    if (order() == Order::agents_first) {
      expose(next.tick - 1, next.tick - 1, true);
    }
    return true;
  }

  /// The agent has ended a tick here, and leaves in `tick`.
  bool rest_until(Tick tick) {
    if (end_tick_here() && agent_.at_goal == AtGoal::touch) {
      return arrives_early();
    }
    expose(here_.tick, order() == Order::hazards_first ? tick : tick - 1);
    steps_in_tick_ = 0;
    return may_stand_through(tick - 1);
  }

  /// Serves the stops that are due here, and says whether the goal then counts.
  bool end_tick_here() {
    if (claim_.aim != Aim::reach_goal) {
      return false;
    }
    while (stops_served_ < agent_.via.size() && holds_agent(agent_.via[stops_served_])) {
      ++stops_served_;
    }
    return stops_served_ == agent_.via.size() && holds_agent(agent_.goal);
  }

  bool holds_agent(const Cells& cells) {
    inquiry_.meter.spend(cells.rects().size() / 8, here_.tick);
    return cells.contains(here_.cell);
  }

  bool arrives_early() {
    expose_to_end(here_.tick);
    return fail(
        here_.tick, Rule::goal, here_.cell,
        "reaches its goal at " + cell_text(here_.cell) + ", but the result claims tick " + std::to_string(claim_.end));
  }

  /// For a run that ends in `tick`, which is before the hazards move if agents go first.
  void expose_to_end(Tick tick) {
    expose(here_.tick, order() == Order::agents_first && tick > agent_.start_tick ? tick - 1 : tick);
  }

  bool may_stand_through(Tick tick) {
    if (agent_.wait) {
      return true;
    }
    const Tick excused = std::max(here_.tick, claim_.stands_through.value_or(0));
    const Tick due = ticks_for(agent_.speed, steps_within(agent_.speed, excused) + 1);
    return due > tick || fail(due, Rule::wait, here_.cell, "stands on " + cell_text(here_.cell) + " but may not wait");
  }

  bool may_step(Step next) {
    const Grid& grid = inquiry_.scenario.grid;
    if (!grid.is_floor(next.cell)) {
      return fail(next.tick, Rule::wall, next.cell,
                  (grid.contains(next.cell) ? "enters the wall at " : "leaves the map at ") + cell_text(next.cell));
    }
    if (const char* cause = flaw_of_step(next.cell)) {
      return fail(next.tick, Rule::step, next.cell,
                  "steps from " + cell_text(here_.cell) + " to " + cell_text(next.cell) + cause);
    }
    const std::int64_t allowed = next.tick == agent_.start_tick ? 0 : steps_in_tick(agent_.speed, next.tick);
    if (++steps_in_tick_ > allowed) {
      return fail(next.tick, Rule::speed, next.cell,
                  "steps to " + cell_text(next.cell) + ", but its speed allows " + std::to_string(allowed) +
                      (allowed == 1 ? " step" : " steps") + " in this tick");
    }
    if (next.tick <= claim_.stands_through.value_or(-1)) {
      return fail(next.tick, Rule::goal, next.cell,
                  "leaves its start, but the result claims that it stands there through tick " +
                      std::to_string(*claim_.stands_through));
    }
    return true;
  }

  [[nodiscard]] const char* flaw_of_step(Cell to) const {
    const Cell from = here_.cell;
    if (!touching(from, to)) {
      return from == to ? ", which is no step: a plan leaves its waits out" : ", which do not touch";
    }
    if (from.x == to.x || from.y == to.y) {
      return nullptr;
    }
    if (agent_.moves == 4) {
      return ", but may not move diagonally";
    }
    const Grid& grid = inquiry_.scenario.grid;
    const int open = (grid.is_floor({from.x, to.y}) ? 1 : 0) + (grid.is_floor({to.x, from.y}) ? 1 : 0);
    const bool fits = open == 2 || agent_.corners == Corners::always || (open == 1 && agent_.corners == Corners::one);
    return fits ? nullptr : ", but may not cut that corner";
  }

  /// The agent takes no more steps by the claimed tick.
  bool finish() {
    const bool arrived = end_tick_here();
    if (arrived && agent_.at_goal == AtGoal::stay) {
      expose(here_.tick, forever);
      return true;
    }
    if (arrived && here_.tick < claim_.end) {
      return arrives_early();
    }
    const bool on_cell = claim_.aim != Aim::reach_goal && here_.cell == claim_.cell;
    if (arrived || (on_cell && claim_.aim == Aim::meet)) {
      expose_to_end(claim_.end);
    } else {
      expose(here_.tick, claim_.end);
    }
    return may_stand_through(claim_.end) &&
           (arrived || on_cell || claim_.aim == Aim::survive ||
            fail(claim_.end, Rule::goal, here_.cell, "is on " + cell_text(here_.cell) + missed_aim()));
  }

  [[nodiscard]] std::string missed_aim() const {
    if (claim_.aim != Aim::reach_goal) {
      return ", not on " + cell_text(claim_.cell) + " as the result claims";
    }
    if (stops_served_ < agent_.via.size()) {
      return " and has yet to serve stop " + std::to_string(stops_served_ + 1) + " of " +
             std::to_string(agent_.via.size());
    }
    return ", not on its goal as the result claims";
  }

  const Inquiry& inquiry_;
  const Claim& claim_;
  const Agent& agent_;
  Mark mark_;
  /// The last step taken.
  Step here_;
  std::int64_t steps_in_tick_ = 0;
  std::size_t stops_served_ = 0;
};

}  // namespace

void replay(const Inquiry& inquiry, const Claim& claim, std::size_t index) { Replay(inquiry, claim, index).run(); }

}  // namespace sidestep::checking
