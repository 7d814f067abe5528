// Deadlines and travel times under state rules, which no wave can run backward.
#include <queue>

#include "core/questions/maps.hpp"
#include "core/questions/prospects.hpp"

namespace sidestep {
namespace {

class Deadlines {
 public:
  Deadlines(const Search& search, const Motion& motion)
      : meter_(&search.meter), world_(search, motion, 0), prospects_(search, world_), settled_(world_.settled) {}

  /// Given that it is no later than `most`.
  Tick of(Place place, Tick most) {
    if (!world_.graph.may_finish(world_.transitions.id_of(world_.space.motion().first_inventory()), place)) {
      return TickMap::none;
    }
    const auto wins_at = [&](Tick tick) {
      meter_->spend(16);
      const auto state = world_.space.appear(place, tick);
      return state && prospects_.wins(*state);
    };
    const Tick lap_ends = saturated_sum(settled_.from, settled_.period);
    for (Window run{settled_.from, settled_.from};
         most == forever && (run = next_run(place, run.end)).first < lap_ends;) {
      if (wins_at(run.first)) {
        return forever;
      }
    }
    const Tick end = std::min(saturated_sum(most, 1), settled_.from);
    // It looks ever further back, since the runs of ticks can be found only forward.
    for (Tick until = end, length = 16; until > 0;) {
      const Tick from = std::max<Tick>(until - length, 0);
      std::vector<Window> runs;
      for (Window run{from, from}; run.end < until && (run = next_run(place, run.end)).first < until;) {
        runs.push_back({run.first, std::min(run.end, until)});
      }
      length *= runs.size() < 1'024 ? 2 : 1;
      for (until = from; !runs.empty(); runs.pop_back()) {
        if (const Window run = runs.back(); wins_at(run.first)) {
          return wins_at(run.end - 1) ? run.end - 1 : last_that_holds(run.first, run.end - 1, wins_at);
        }
      }
    }
    return TickMap::none;
  }

 private:
  /// The next ticks, from `tick` on, at which an agent can appear on the cell, and is never the better for a later one.
  Window next_run(Place place, Tick tick) {
    const Motion& motion = world_.space.motion();
    const bool must_step = !motion.agent().wait || motion.forced_step(place, no_direction) != no_direction;
    const Inventory held = motion.first_inventory();
    for (SafeTimes::Stretch stretch; tick != forever; tick = stretch.end) {
      meter_->spend(16);
      if (stretch = world_.space.times().at(held, place, tick); stretch.safe) {
        return {tick, must_step ? tick + 1 : stretch.end};
      }
      if (tick > settled_.from && tick - settled_.from > settled_.period) {
        break;
      }
    }
    return {forever, forever};
  }

  Meter* meter_;
  StateWorld world_;
  Prospects prospects_;
  Repeating settled_;
};

/// Finds every state of an agent without dangers, with its ticks counted within the period of its speed, and then the
/// ticks back from the goal.
class TravelTimes {
 public:
  TravelTimes(const Motion& motion, Meter& meter)
      : motion_(&motion),
        meter_(&meter),
        memory_(meter.budget()),
        transitions_(motion, meter),
        space_(transitions_, true_world_, {.heeds_dangers = false}, meter) {
    memory_.add(motion.layout().size() * no_spot * sizeof(std::uint32_t));
    first_on_cell_.reset(motion.layout().size() * no_spot);
  }

  void add_start(Place place) {
    if (const auto start = space_.appear(place, 0)) {
      starts_.emplace_back(place, node_of(*start));
    }
  }

  /// Calls `visit(place, ticks)` for each start from which the goal can be reached.
  template <class Visitor>
  void run(Visitor visit) {
    for (std::uint32_t id = 0; id < nodes_.size(); ++id) {
      expand(id);
    }
    while (!queue_.empty()) {
      const auto [ticks, id] = queue_.top();
      queue_.pop();
      for (std::uint32_t edge = ticks == nodes_[id].to_go ? nodes_[id].first_edge_in : 0; edge != 0;
           edge = edges_[edge].next) {
        reach(edges_[edge].from, saturated_sum(ticks, edges_[edge].ticks));
      }
      meter_->spend(12);
    }
    for (const auto& [place, id] : starts_) {
      if (nodes_[id].to_go != forever) {
        visit(place, nodes_[id].to_go);
      }
    }
  }

 private:
  struct Node {
    State state;
    Tick to_go = forever;
    /// One more than the next node on its cell.
    std::uint32_t next_on_cell = 0;
    std::uint32_t first_edge_in = 0;
  };
  struct Edge {
    Tick ticks = 0;
    std::uint32_t from = 0;
    std::uint32_t next = 0;
  };

  std::uint32_t node_of(State state) {
    const Tick period = motion_->agent().speed.ticks();
    // A moving state needs a tick before its own.
    state = space_.shifted(state, -((state.tick - (state.phase == State::Phase::moving ? 1 : 0)) / period * period));
    std::uint32_t& first = first_on_cell_[state.place];
    for (std::uint32_t id = first; id != 0; id = nodes_[id - 1].next_on_cell) {
      const State& other = nodes_[id - 1].state;
      meter_->spend(2);
      if (other.tick == state.tick && other.phase == state.phase && other.facing == state.facing &&
          (other.free == state.free || state.phase == State::Phase::resting)) {
        return id - 1;
      }
    }
    memory_.make_room(nodes_);
    nodes_.push_back({state, forever, std::exchange(first, static_cast<std::uint32_t>(nodes_.size() + 1))});
    return first - 1;
  }

  void reach(std::uint32_t id, Tick ticks) {
    if (ticks < nodes_[id].to_go) {
      nodes_[id].to_go = ticks;
      queue_.emplace(ticks, id);
    }
  }

  void expand(std::uint32_t id) {
    const State state = nodes_[id].state;
    if (space_.success(state) != forever) {
      reach(id, 0);
      return;
    }
    const auto add_edges = [&](const StateSpace::Outcome& outcome) {
      for (const auto* next : {&outcome.moving, &outcome.ended}) {
        if (*next) {
          std::uint32_t& first = nodes_[node_of(**next)].first_edge_in;
          memory_.make_room(edges_);
          edges_.push_back(
              {(*next)->tick - state.tick, id, std::exchange(first, static_cast<std::uint32_t>(edges_.size()))});
        }
      }
      meter_->spend(8);
    };
    if (state.phase == State::Phase::owing) {
      add_edges(space_.go_on(state));
      return;
    }
    const Direction forced = space_.forced_step(state);
    motion_->for_each_successor(state.place, [&](const Successor& step) {
      if (forced == no_direction || step.direction == forced) {
        add_edges(space_.step(state, step,
                              state.phase == State::Phase::moving ? state.tick : space_.next_effort(state.tick)));
      }
    });
    if (state.phase == State::Phase::resting && state.last > state.tick && motion_->agent().speed.ticks() > 1) {
      add_edges({.ended = space_.as_at(state, state.tick + 1)});
    }
  }

  const Motion* motion_;
  Meter* meter_;
  Reservation memory_;
  Relaxation true_world_;
  Transitions transitions_;
  StateSpace space_;
  std::vector<Node> nodes_;
  /// The first stands for none.
  std::vector<Edge> edges_{Edge{}};
  /// One more than a node.
  ZeroedArray<std::uint32_t> first_on_cell_;
  std::vector<std::pair<Place, std::uint32_t>> starts_;
  std::priority_queue<std::pair<Tick, std::uint32_t>, std::vector<std::pair<Tick, std::uint32_t>>, std::greater<>>
      queue_;
};

template <class Visitor>
void for_each_unsettled(const TickTable& table, Visitor visit) {
  for (const Patch& patch : table.unsettled_set()) {
    patch.cells.for_each([&](Spot spot) { visit(patch.tile * no_spot + spot); });
  }
}

}  // namespace

void find_state_deadlines(const Search& search, const Motion& motion, const TickMap& most, TickTable& table) {
  table.settle_where([&](Cell cell) { return most.at(cell) == TickMap::none; }, most);
  Deadlines deadlines(search, motion);
  for_each_unsettled(table, [&](Place place) {
    const Cell cell = motion.layout().cell_at(place);
    table.settle_cell(cell, deadlines.of(place, most.at(cell)));
  });
}

void find_sliding_times(const Search& search, const Dangers& none, Agent agent, TickTable& table) {
  // An agent that is no faster than that rests on the same cells as at speed 1.
  const Speed speed = agent.speed;
  const bool is_slow = speed.steps() <= speed.ticks();
  agent.speed = is_slow ? Speed{} : speed;
  agent.energy.reset();
  const Motion motion(none, agent, Aim::goal, search.meter);
  TravelTimes times(motion, search.meter);
  for_each_unsettled(table, [&](Place place) { times.add_start(place); });
  times.run([&](Place place, Tick ticks) {
    table.settle_cell(motion.layout().cell_at(place), is_slow ? ticks_for(speed, ticks) : ticks);
  });
  table.leave_open_only([](TileIndex) { return Tile{}; });
}

}  // namespace sidestep
