// The rules that one plan must obey whatever the hazards: its start, its steps, waiting, sliding and its aim.
#include <algorithm>
#include <string>
#include <utility>

#include "check/inventory.hpp"
#include "check/stops.hpp"
#include "check/trace.hpp"
#include "check/walker.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/limits.hpp"
#include "core/model/pace.hpp"
#include "core/model/validate.hpp"

namespace sidestep::checking {
namespace {

/// For how many forced steps a stuck agent is followed after its plan ends. Belts can carry it round for ever.
constexpr int most_steps_adrift = 10'000;

class Replay {
 public:
  Replay(const Context& context, std::size_t index)
      : context_(context),
        claim_(context.claims[index]),
        agent_(*claim_.agent),
        where_{index, 0},
        walker_(context.scenario.grid, context.ground, agent_),
        stops_(agent_, context.meter),
        inventory_(context, index) {}

  void run() {
    if (claim_.is_yet_to_appear() || !starts_well()) {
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
    if (first > last) {
      return;
    }
    const std::span<const Tick> changes = inventory_.changes();
    for (auto change = std::ranges::lower_bound(changes, first); change != changes.end() && *change < last; ++change) {
      context_.memory.add(sizeof(Exposure));
      context_.trace.exposures.add({here().cell, std::exchange(first, *change + 1), *change, where_, ahead});
    }
    context_.trace.exposures.add({here().cell, first, last, where_, ahead});
    context_.trace.end = std::max(context_.trace.end, last);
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
    if (const std::optional<Cell> wall = wall_under(agent_, context_.scenario.grid)) {
      return fail(tick, Rule::wall, cell, "starts in the wall at " + cell_text(*wall));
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
    context_.meter.spend(4 + static_cast<std::size_t>(agent_.size.width * agent_.size.height) / 8, last.tick);
    if (next.tick < last.tick) {
      return fail(last.tick, Rule::step, next.cell, "has a step that goes back to tick " + std::to_string(next.tick));
    }
    if (next.tick > claim_.end) {
      fail(next.tick, Rule::goal, next.cell,
           "moves on, though the result ends its plan at tick " + std::to_string(claim_.end));
      finish();
      return false;
    }
    return take(next);
  }

  bool take(Step next) {
    const Step last = here();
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
    inventory_.step(next, where_);
    context_.trace.entries.add({next.cell, last.cell, next.tick, where_});
    if (order() == Order::agents_first) {
      expose(next.tick - 1, next.tick - 1, true);
    }
    return true;
  }

  /// The agent has ended a tick here, and leaves in `tick`.
  bool stay_until(Tick tick) {
    const std::optional<Tick> arrival = rest_through(tick - 1);
    test_slide(tick - 1);
    if (arrival && agent_.at_goal == AtGoal::touch) {
      return arrives_early(*arrival);
    }
    expose(here().tick, order() == Order::hazards_first ? tick : tick - 1);
    return may_stand_through(tick - 1);
  }

  /// The tick in which it must begin its forced step, or `forever`.
  [[nodiscard]] Tick slide_due() const {
    if (!walker_.forced()) {
      return forever;
    }
    const Tick held_through =
        std::max({agent_.start_tick, inventory_.last_unlock(), claim_.stands_through.value_or(0)});
    return walker_.next_effort(std::max(here().tick, held_through + 1));
  }

  /// The agent takes no step through `tick`.
  void test_slide(Tick tick) {
    if (const Tick due = slide_due(); due <= tick && due != forever) {
      const Cell to = *walker_.forced();
      const bool able = inventory_.has_energy_for(to);
      fail(due, able ? Rule::slide : Rule::energy, here().cell,
           "stays on " + cell_text(here().cell) + ", but must slide to " + cell_text(to) +
               (able ? "" : " and lacks the energy for that"));
    }
  }

  /// Takes the keys and items, and serves the stops that are due by the end of `last`. Returns when the goal counts, if
  /// it does.
  std::optional<Tick> rest_through(Tick last) {
    const Tick first = walker_.rests_from();
    if (first > last) {
      return std::nullopt;
    }
    if (context_.trace.has_keys) {
      context_.trace.rests.add({here().cell, first, where_});
    }
    inventory_.rest({here().cell, first});
    const std::optional<Tick> arrival = claim_.has_goal() ? stops_.rest(here().cell, {first, last}) : std::nullopt;
    if (!arrival || agent_.at_goal == AtGoal::touch) {
      return arrival;
    }
    if (walker_.forced()) {
      return std::nullopt;
    }
    // The planner gives a robot more room than its disc needs, so a goal that is safe here may not be so to it.
    if (claim_.aim == Aim::get_stuck && !agent_.radius) {
      context_.memory.add(2 * sizeof(Exposure));
      context_.trace.exposures.add(
          {.cell = here().cell, .first = *arrival + 1, .last = forever, .where = where_, .what_if = true});
      context_.trace.has_what_ifs = true;
    }
    return arrival;
  }

  bool arrives_early(Tick tick) {
    expose_to_end(tick);
    return fail(tick, Rule::goal, here().cell,
                "reaches its goal at " + cell_text(here().cell) + ", but the result claims " +
                    (claim_.aim == Aim::get_stuck ? "that it is stuck at tick " : "tick ") +
                    std::to_string(claim_.end));
  }

  /// For a run that ends in `tick`, which is before the hazards move if agents go first.
  void expose_to_end(Tick tick) {
    expose(here().tick, order() == Order::agents_first && tick > agent_.start_tick ? tick - 1 : tick);
  }

  /// `dispatch` keeps an agent on a job's stop for as long as that takes.
  [[nodiscard]] bool may_be_serving() const {
    const auto is_here = [&](const Cells& stop) { return meets(cover_of(agent_, here().cell), stop, context_.meter); };
    return claim_.aim == Aim::work && std::ranges::any_of(context_.scenario.jobs, [&](const Job& job) {
             return std::ranges::any_of(job.via, is_here);
           });
  }

  bool may_stand_through(Tick tick) {
    if (agent_.wait) {
      return true;
    }
    const Tick excused = std::max({walker_.rests_from(), stops_.dwells_through(), claim_.stands_through.value_or(0)});
    const Tick due = ticks_for(agent_.speed, steps_within(agent_.speed, excused) + 1);
    return due > tick || may_be_serving() ||
           fail(due, Rule::wait, here().cell, "stands on " + cell_text(here().cell) + " but may not wait");
  }

  /// From the claimed tick on, a stuck agent takes only forced steps. One that could never succeed is stuck as it
  /// appears, whatever befalls it.
  bool drift() {
    if (claim_.end == agent_.start_tick) {
      return true;
    }
    if (slide_due() <= claim_.end) {
      return stay_until(claim_.end + 1);
    }
    for (int steps = 0; walker_.forced(); ++steps) {
      context_.meter.spend(16);
      context_.memory.add(2 * sizeof(Exposure) + sizeof(Entry) + sizeof(Rest));
      if (steps == most_steps_adrift || slide_due() > limits::last_tick) {
        expose(here().tick, here().tick - (order() == Order::agents_first ? 1 : 0));
        return true;
      }
      if (!take({*walker_.forced(), slide_due()})) {
        return false;
      }
    }
    return stay_until(forever);
  }

  /// The agent takes no more steps by the claimed tick.
  bool finish() {
    if (claim_.aim == Aim::get_stuck) {
      return drift();
    }
    const std::optional<Tick> arrival = rest_through(claim_.end);
    test_slide(claim_.end);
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
           (arrival || on_cell || claim_.aim == Aim::survive || claim_.aim == Aim::work ||
            fail(claim_.end, Rule::goal, here().cell, "is on " + cell_text(here().cell) + missed_aim()));
  }

  [[nodiscard]] std::string missed_aim() const {
    const bool to_goal = claim_.aim == Aim::reach_goal;
    const bool there =
        to_goal ? meets(cover_of(agent_, here().cell), agent_.goal, context_.meter) : here().cell == claim_.cell;
    if (there && walker_.rests_from() > claim_.end) {
      return ", but has not paid for its step and cannot rest there before tick " +
             std::to_string(walker_.rests_from());
    }
    if (!to_goal) {
      return ", not on " + cell_text(claim_.cell) + " as the result claims";
    }
    const std::string stop = stops_.outstanding();
    if (there && stop.empty() && walker_.forced()) {
      return ", but cannot stay there: it must slide to " + cell_text(*walker_.forced());
    }
    return stop.empty() ? ", not on its goal as the result claims" : " and has yet to " + stop;
  }

  const Context& context_;
  const Claim& claim_;
  const Agent& agent_;
  PlanStep where_;
  Walker walker_;
  Stops stops_;
  Inventory inventory_;
};

}  // namespace

void replay(const Context& context, std::size_t claim) { Replay(context, claim).run(); }

void test_stays(const Context& context) {
  for (const Exposure& stay : context.trace.exposures.all()) {
    if (stay.what_if && !context.trace.unsafe_stays.contains({stay.first, stay.where.claim})) {
      context.faults.offer(stay.first - 1, Rule::goal, stay.where, stay.cell, [&] {
        return "reaches its goal at " + cell_text(stay.cell) +
               " and can stay there, but the result claims that it gets stuck";
      });
    }
  }
}

}  // namespace sidestep::checking
