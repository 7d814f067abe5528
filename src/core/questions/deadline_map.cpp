// The maps that a wave back from the goal gives: deadlines and travel times.
#include <set>

#include "core/questions/backward.hpp"
#include "core/questions/maps.hpp"
#include "core/search/heuristic/locks.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

/// `value(sweep, tick)` is what a cell gets that the backward wave first holds at that tick.
template <class Value>
void sweep_from_goal(Search& search, const Motion& motion, TickTable& table, Value value,
                     const std::vector<IndexSet>& key_sets = {}) {
  const Motion* motions = &motion;
  if (has_cycles({&motions, 1}) || !motion.agent().wait) {
    leave_open_only_joined(search, motion.goal().cells(), motion, FloodArea::Kind::backward, table);
  }
  settle_by_relaxations(
      search, {{&motions, 1}, {}, [&table](TileIndex tile) { return table.frontier(tile); }}, [&](Side side) {
        BackwardSweep backward(search, motion, key_sets);
        table.begin_sweep(side);
        backward.run_to(0, [&](Tick tick) { return table.record(backward.wave(), value(backward, tick)); });
        return table.end_sweep();
      });
}

Tick deadline_at(const BackwardSweep& backward, Tick tick) { return backward.recurs(tick) ? forever : tick; }

/// The sets of keys that are held on one way to the goal from each unsettled cell, the smaller first. It settles the
/// cells from which the locks leave no way.
std::vector<IndexSet> key_sets_on_the_way(const Search& search, const Motion& motion, TickTable& table) {
  Locks locks(motion, 0, search.meter);
  Reservation memory(search.meter.budget());
  memory.add(motion.layout().size() * sizeof(Tile));
  std::vector<Tile> left = table.unsettled();
  const IndexSet given = motion.given_inventory().keys;
  std::set<std::pair<std::size_t, IndexSet>> sets{{0, given}};
  Flood& flood = search.workspace.flood();
  motion.layout().for_each_tile([&](TileIndex tile, Cell) {
    while (left[tile].any()) {
      const Cell start = motion.layout().cell_at(tile, left[tile].first());
      const auto keys = locks.keys_to_goal(start, flood);
      const bool has_way = keys.has_value();
      IndexSet held = given;
      for (const Key key : keys.value_or(std::vector<Key>{})) {
        held.add(key);
        sets.emplace(held.size(), held);
      }
      // The keys also serve the cells that lead here. If none do, nor do any for the cells that this leads to.
      FloodArea area = motion.flood_area(has_way ? FloodArea::Kind::backward : FloodArea::Kind::forward);
      area.open = locks.open_for(given);
      flood.start(area, {patch_of(start, motion.layout())}, search.meter);
      flood.extend_to(UINT64_MAX);
      for (const TileIndex reached : flood.touched()) {
        left[reached] &= ~flood.reached(reached);
      }
      table.leave_open_only([&](TileIndex any) { return has_way ? Tile::full() : ~flood.reached(any); });
    }
  });
  std::vector<IndexSet> in_order;
  std::ranges::transform(sets, std::back_inserter(in_order), [](const auto& set) { return set.second; });
  return in_order;
}

/// Settles the cells on which an agent that has every key does no better than one that takes only a few.
void settle_with_fewer_keys(Search& search, const Motion& motion, TickTable& table) {
  const auto deadlines_in = [&](const Motion& other, const std::vector<IndexSet>& key_sets) {
    TickTable deadlines(motion.ground(), TickTable::Better::later, search.meter);
    deadlines.leave_open_only([&](TileIndex tile) { return table.unsettled()[tile]; });
    sweep_from_goal(search, other, deadlines, deadline_at, key_sets);
    return deadlines.take();
  };
  const auto rule_out = [&](const TickMap& map) {
    table.settle_where([&](Cell cell) { return map.at(cell) == TickMap::none; }, map);
  };
  // The agent must at least get to its first key, or to the goal without one.
  TileSet firsts = motion.goal().cells();
  for (const TileSet& key : motion.keys()) {
    firsts.insert(firsts.end(), key.begin(), key.end());
  }
  merge_patches(firsts);
  rule_out(deadlines_in(motion.taking_in_order({}).heading_for(std::move(firsts)), {motion.given_inventory().keys}));
  const TickMap most = deadlines_in(motion.without_choices(), {});
  rule_out(most);
  const TickMap least = deadlines_in(motion, key_sets_on_the_way(search, motion, table));
  table.settle_where([&](Cell cell) { return most.at(cell) == least.at(cell); }, most);
  search.count(Shortcut::fewer_choices);
}

}  // namespace

void find_deadlines(Search& search, const Dangers& dangers, const Agent& agent, TickTable& table) {
  const Agent anywhere = at_rest(agent);
  const Motion motion(dangers, anywhere, Aim::goal, search.meter);
  if (motion.has_state_rules()) {
    TickTable most(motion.ground(), TickTable::Better::later, search.meter);
    sweep_from_goal(search, motion.without_state_rules().without_choices(), most, deadline_at);
    find_state_deadlines(search, motion, most.take(), table);
  } else if (search.has_many_choices(motion)) {
    settle_with_fewer_keys(search, motion, table);
  }
  if (!table.is_settled()) {
    sweep_from_goal(search, motion, table, deadline_at);
  }
}

void find_travel_times(Search& search, const World& world, const Agent& agent, TickTable& table) {
  const Agent walker = counting_effort(agent);
  Reservation memory(search.meter.budget());
  const Dangers none =
      WorldAccess::no_dangers(world, Dangers::View::of(agent), memory, search.meter.budget()).emptied({});
  if (none.ground().effects().has_slides()) {
    find_sliding_times(search, none, at_rest(agent), table);
    return;
  }
  sweep_from_goal(search, Motion(none, walker, Aim::goal, search.meter), table, [&](const BackwardSweep&, Tick tick) {
    const Tick ticks = tick == 0 ? 0 : ticks_for(agent.speed, far_future - tick);
    return ticks != forever ? ticks : throw LimitReached(Limit::ticks);
  });
}

}  // namespace sidestep
