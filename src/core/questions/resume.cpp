#include "core/questions/resume.hpp"

#include "base/cells.hpp"
#include "core/search/states/playback.hpp"
#include "sidestep/error.hpp"

namespace sidestep {
namespace {

/// Follows a plan's states, and writes the last of them down as an agent.
class Resumer {
 public:
  Resumer(const Motion& motion, Meter& meter)
      : motion_(&motion),
        meter_(&meter),
        transitions_(motion, meter),
        agent_(motion.agent()),
        held_(transitions_.id_of(motion.given_inventory())) {}

  std::optional<Agent> run(std::span<const Step> steps, Tick tick) && {
    const std::span<const Step> taken = steps_through(steps, tick);
    const Relaxation true_world;
    StateSpace space(transitions_, true_world, {.heeds_dangers = false}, *meter_);
    std::optional<State> last;
    const bool is_valid = play(space, taken, tick, [&](const State& state) {
                            note(state, tick);
                            last = state;
                          }).has_value();
    // After its last step it rests, even if it may not wait.
    const bool has_ended =
        last && taken.size() == steps.size() && last->phase == State::Phase::resting && last->tick >= steps.back().tick;
    if (!last || !(is_valid || has_ended)) {
      return std::nullopt;
    }
    const bool was_unhurt = agent_.state.unhurt && tick == agent_.start_tick;
    agent_ = at_rest(std::move(agent_));
    agent_.start = motion_->layout().cell_at(last->place);
    agent_.start_tick = tick;
    agent_.state.unhurt = was_unhurt || (has_new_dangers_ && is_deadly_at(tick));
    write_stops(*last);
    write_fixtures(*last);
    write_effort(*last, taken.size() < steps.size() ? way_to(steps[taken.size()].cell) : no_direction);
    return std::move(agent_);
  }

 private:
  [[nodiscard]] const Inventory& held() const { return transitions_[held_]; }

  void note(const State& state, Tick tick) {
    const Inventory& before = transitions_[std::exchange(held_, state.held)];
    bool has_taken = held().taken != before.taken || held().collected != before.collected;
    held().keys.for_each([&](Key key) {
      has_taken = has_taken || (!before.keys.has(key) && !motion_->dangers().conditions().contains(key));
    });
    if (has_taken) {
      const Cell cell = motion_->layout().cell_at(state.place);
      agent_.state.rested_on.add(Rect{cell.x, cell.y, agent_.size.width, agent_.size.height});
    }
    has_new_dangers_ = state.tick == tick && !held().keys.includes(before.keys);
  }

  [[nodiscard]] bool is_deadly_at(Tick tick) const {
    return motion_->dangers().next_deadly_tick(held().keys, agent_.start, tick, *meter_) == tick;
  }

  [[nodiscard]] Direction way_to(Cell next) const {
    return is_jump(agent_.start, next) ? no_direction : direction_between(agent_.start, next);
  }

  void write_stops(const State& state) {
    const std::ptrdiff_t served = held().stage;
    agent_.state.dwelt =
        state.served == forever ? 0 : motion_->dwell(held().stage) - (state.served - agent_.start_tick);
    agent_.via.erase(agent_.via.begin(), agent_.via.begin() + served);
    agent_.dwell.erase(agent_.dwell.begin(), agent_.dwell.begin() + std::min(served, std::ssize(agent_.dwell)));
  }

  void write_fixtures(const State& state) {
    if (agent_.energy && agent_.energy != state.energy) {
      agent_.max_energy = agent_.max_energy.value_or(*agent_.energy);
      agent_.energy = state.energy;
    }
    const Ground& ground = motion_->ground();
    AgentState& out = agent_.state;
    out.sliding = ground.effects().at(state.place).slide == Slide::ahead ? heading_of(state.facing) : Heading::any;
    const Fixtures* fixtures = motion_->fixtures();
    if (fixtures == nullptr) {
      return;
    }
    held().unlocked.for_each([&](Key key) { out.unlocked.push_back(motion_->dangers().conditions().at(key).lock); });
    out.on.clear();
    held().on.for_each([&](std::uint32_t lever) { out.on.push_back(ground.levers()[lever].name); });
    const std::vector<std::uint32_t>& under = fixtures->on(state.place).levers;
    for (std::size_t i = 0; i < under.size(); ++i) {
      if ((state.unarmed >> i & 1U) == 0) {
        out.armed.push_back(ground.levers()[under[i]].name);
      }
    }
    if (!out.items.empty() || !out.unlocked.empty()) {
      out.items.clear();
      const std::vector<std::int64_t> all = fixtures->counts(held());
      const std::vector<std::int64_t> from_map = Fixtures(motion_->dangers(), out, true, *meter_).counts({});
      for (std::size_t kind = 0; kind < all.size(); ++kind) {
        if (all[kind] > from_map[kind]) {
          out.items[ground.items()[kind].name] = all[kind] - from_map[kind];
        }
      }
    }
  }

  /// It has begun to turn for its next step as soon as it could.
  void write_effort(const State& state, Direction next) {
    const Effort end = motion_->end_of(agent_.start_tick);
    Effort free = state.free;
    Direction facing = state.facing;
    while (free < end && motion_->turn_cost(facing, next) != 0) {
      const Direction turned = facing == opposite(next) ? static_cast<Direction>(facing ^ 2U) : next;
      free += motion_->turn_cost(std::exchange(facing, turned), turned);
    }
    agent_.heading = motion_->turns() ? heading_of(facing) : agent_.heading;
    if (state.phase == State::Phase::owing) {
      agent_.state.debt = as_cost(free - end);
    } else if (free > end) {
      agent_.state.turn_debt = as_cost(free - end);
    } else if (appears_in_debt(agent_)) {
      agent_.state.debt = Cost::zero();
    }
  }

  /// One that is too fine for a Cost is rounded up, to the parts of the map's costs or of the agent's own.
  [[nodiscard]] Cost as_cost(Effort debt) const {
    const Tick whole = narrowed(motion_->unit_cost());
    if (debt > Effort{limits::cost} * whole) {
      throw InputError("agent '" + agent_.name + "': its debt at tick " + std::to_string(agent_.start_tick) +
                       " is over the limit of 10^9 on a cost");
    }
    Tick parts = whole / std::gcd(narrowed(debt % whole), whole);
    if (parts > limits::cost_denominator) {
      parts = std::max({motion_->ground().costs().denominator(), agent_.diagonal_cost.denominator(),
                        agent_.turn_cost.denominator(), debt_denominator_of(motion_->agent())});
    }
    return {narrowed((debt * parts + whole - 1) / whole), parts};
  }

  const Motion* motion_;
  Meter* meter_;
  Transitions transitions_;
  Agent agent_;
  InventoryId held_;
  /// A lever or an unlocking has brought one into being as the last tick ended.
  bool has_new_dangers_ = false;
};

}  // namespace

std::span<const Step> steps_through(std::span<const Step> steps, Tick tick) {
  return {steps.begin(), std::ranges::find_if(steps, [tick](Step step) { return step.tick > tick; })};
}

std::optional<Agent> resumed(const Motion& motion, std::span<const Step> steps, Tick tick, Meter& meter) {
  return Resumer(motion, meter).run(steps, tick);
}

}  // namespace sidestep
