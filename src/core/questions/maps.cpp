#include "core/questions/maps.hpp"

#include "core/questions/backward.hpp"
#include "core/world/world_access.hpp"
#include "sidestep/error.hpp"

namespace sidestep {
namespace {

using Better = TickTable::Better;

/// Settles the cells that the walls cut off, so that a sweep can end as soon as it has seen the rest.
void leave_open_only_joined(const Search& search, const TileSet& ends, const Motion& motion, FloodArea::Kind kind,
                            TickTable& table) {
  Flood& flood = search.flood_from(ends, motion, kind);
  flood.extend_to(UINT64_MAX);
  table.leave_open_only([&](TileIndex tile) { return flood.reached(tile); });
}

Settled sweep_arrivals(Search& search, const Motion& motion, Side side, TickTable& table) {
  const Agent& agent = motion.agent();
  if (agent.start_tick > search.last_tick) {
    search.run_out_of_ticks();
  }
  WaveMode mode = search.mode_of(agent);
  mode.lazy = may_be_lazy(motion);
  mode.keeps_history = false;
  mode.shows_only_gains = true;
  const Forward forward = search.start_forward(motion, mode);
  Wave& wave = *forward.wave;
  table.begin_sweep(side);
  const auto complete = [&](Tick tick) {
    wave.settle();
    search.rule_out(side == Side::exact ? tick : -1);
    return table.record(wave, tick) || wave.empty();
  };
  if (!complete(agent.start_tick) && search.sweep(wave, {.last_tick = search.last_tick}, complete) == SweepEnd::limit) {
    search.run_out_of_ticks();
  }
  return table.end_sweep();
}

/// `value(sweep, tick)` is what a cell gets that the backward wave first holds at that tick.
template <class Value>
void sweep_from_goal(Search& search, const Motion& motion, TickTable& table, Value value) {
  const Motion* motions = &motion;
  if (has_cycles({&motions, 1}) || !motion.agent().wait) {
    leave_open_only_joined(search, motion.goal().cells(), motion, FloodArea::Kind::backward, table);
  }
  settle_by_relaxations(
      search, {{&motions, 1}, {}, [&table](TileIndex tile) { return table.frontier(tile); }}, [&](Side side) {
        BackwardSweep backward(search, motion);
        table.begin_sweep(side);
        backward.run_to(0, [&](Tick tick) { return table.record(backward.wave(), value(backward, tick)); });
        return table.end_sweep();
      });
}

void find_deadlines(Search& search, const Dangers& dangers, const Agent& agent, TickTable& table) {
  sweep_from_goal(search, Motion(dangers, agent, Aim::goal, search.meter), table,
                  [](const BackwardSweep& backward, Tick tick) { return backward.recurs(tick) ? forever : tick; });
}

void find_travel_times(Search& search, const World& world, const Agent& agent, TickTable& table) {
  const Agent walker = counting_effort(agent, agent.goal);
  Reservation memory(search.meter.budget());
  const Dangers none =
      WorldAccess::no_dangers(world, Dangers::View::of(agent), memory, search.meter.budget()).emptied({});
  sweep_from_goal(search, Motion(none, walker, Aim::goal, search.meter), table, [&](const BackwardSweep&, Tick tick) {
    const Tick ticks = tick == 0 ? 0 : ticks_for(agent.speed, far_future - tick);
    return ticks != forever ? ticks : throw LimitReached(Limit::ticks);
  });
}

void find_first_dangers(const World& world, TickTable& table, Meter& meter) {
  Reservation memory(meter.budget());
  Dangers dangers = WorldAccess::dangers(world);
  for (const Danger danger : WorldAccess::all_dangers(world)) {
    if (danger.is_gate) {
      dangers.remove(danger, memory, meter);
    }
  }
  std::array<Tick, no_spot> firsts{};
  const ThreatSink note = [&firsts](const Threat& threat) {
    threat.cells.for_each(
        [&](Spot spot) { firsts[spot] = std::min(firsts[spot], std::max<Tick>(threat.during.first, 0)); });
  };
  dangers.layout().for_each_tile([&](TileIndex tile, Cell) {
    firsts.fill(forever);
    dangers.find_threats({}, tile, table.unsettled()[tile], 0, note, meter);
    table.settle_tile(tile, [&](Spot spot) { return firsts[spot] == forever ? TickMap::none : firsts[spot]; });
    meter.spend(64);
  });
}

void require_meaningful_slack(const Dangers& dangers, const Agent& agent) {
  if (!agent.wait || !dangers.only_grows()) {
    const char* cause =
        !agent.wait ? "the agent may not wait"
        : std::ranges::any_of(dangers.sources(), [](const Dangers::Source& source) { return source.unless != no_key; })
            ? "a key or a switch can make deadly cells safe"
            : "a hazard makes cells deadly and then safe again";
    throw InputError(std::string("slack would mislead here, because ") + cause +
                     ": some ticks between a cell's arrival and its deadline may not work. "
                     "Ask for the arrival and deadline maps instead");
  }
}

Tick slack_of(Tick arrival, Tick deadline) {
  if (arrival == TickMap::none || deadline == TickMap::none) {
    return TickMap::none;
  }
  if (arrival == TickMap::undecided || deadline == TickMap::undecided) {
    return TickMap::undecided;
  }
  return deadline == forever ? forever : deadline - arrival;
}

}  // namespace

void find_arrivals(Search& search, const Motion& motion, TickTable& table, const std::function<void()>& narrow,
                   std::optional<std::uint64_t> work) {
  const Agent& agent = motion.agent();
  // A lazy wave falls asleep as soon as it is complete; any other must be told.
  if (!may_be_lazy(motion) || search.last_tick != far_future) {
    leave_open_only_joined(search, {patch_of(agent.start, motion.layout())}, motion, FloodArea::Kind::forward, table);
  }
  const Motion* motions = &motion;
  const OpenQuestion question{
      {&motions, 1}, {&agent.start_tick, 1}, [&table](TileIndex tile) { return table.frontier(tile); }};
  const auto sweep = [&](Side side) {
    if (narrow && side != Side::exact) {
      narrow();
    }
    // So hazards that each bar one way add up, and need not be searched together.
    if (side == Side::easier && rests_where_it_steps(motion)) {
      search.relaxation.out_of_reach = table.ruled_out().data();
    }
    return table.is_settled() ? Settled::all : sweep_arrivals(search, motion, side, table);
  };
  work ? rule_out_by_relaxations(search, question, *work, sweep) : settle_by_relaxations(search, question, sweep);
}

std::optional<Limit> make_map(Search& search, const World& world, const Agent& agent, Question kind,
                              std::optional<TickMap>& map) {
  std::optional<TickTable> table;
  std::optional<TickTable> deadlines;
  const auto limit = limit_reached_by([&] {
    const Dangers& own = WorldAccess::dangers(world);
    if (kind == Question::slack) {
      require_meaningful_slack(own, agent);
      deadlines.emplace(own.ground(), Better::later, search.meter);
    }
    table.emplace(own.ground(), kind == Question::deadline ? Better::later : Better::earlier, search.meter);
    search.meter.budget().poll();
    if (kind == Question::danger || kind == Question::travel) {
      kind == Question::danger ? find_first_dangers(world, *table, search.meter)
                               : find_travel_times(search, world, agent, *table);
      return;
    }
    const auto dangers = WorldAccess::dangers_for(world, agent, search.meter.budget());
    if (kind != Question::deadline) {
      find_arrivals(search, Motion(*dangers, agent, Aim::roam, search.meter), *table);
    }
    if (kind != Question::arrival) {
      find_deadlines(search, *dangers, agent, deadlines ? *deadlines : *table);
    }
  });
  if (table) {
    map = table->take();
  }
  if (table && deadlines) {
    std::ranges::transform(map->ticks, deadlines->take().ticks, map->ticks.begin(), slack_of);
  }
  return limit;
}

}  // namespace sidestep
