// The first tick at which the agent can rest on each cell.
#include "core/questions/maps.hpp"
#include "core/questions/solve.hpp"

namespace sidestep {
namespace {

/// A `horizon` must drop no plan that reaches an unsettled cell by its bound. The sweep ends there.
Settled sweep_arrivals(Search& search, const Motion& motion, Side side, TickTable& table, const Horizon& horizon = {}) {
  const Agent& agent = motion.agent();
  if (agent.start_tick > search.last_tick) {
    search.run_out_of_ticks();
  }
  WaveMode mode = search.mode_of(agent);
  mode.lazy = may_be_lazy(motion);
  mode.keeps_history = false;
  mode.shows_only_gains = true;
  const Forward forward = search.start_forward(motion, mode, horizon);
  Wave& wave = *forward.wave;
  table.begin_sweep(side);
  const auto complete = [&](Tick tick) {
    wave.settle();
    search.rule_out(side == Side::exact ? tick : -1);
    return table.record(wave, tick) || wave.empty();
  };
  const Tick last_tick = std::min(search.last_tick, horizon.bound);
  const bool is_cut_short =
      !complete(agent.start_tick) && search.sweep(wave, {.last_tick = last_tick}, complete) == SweepEnd::limit;
  if (horizon.heuristic != nullptr) {
    return table.is_settled() ? Settled::all : Settled::part;
  }
  if (is_cut_short) {
    search.run_out_of_ticks();
  }
  return table.end_sweep();
}

/// Settles the cells that are soon seen to be out of reach even with every key.
void rule_out_with_every_key(const Search& within, const Motion& motion,
                             TickTable& table) {  // NOLINT(misc-no-recursion)
  Search search(within.workspace, within.meter);
  search.last_tick = far_future;
  TickTable easier(motion.ground(), TickTable::Better::earlier, search.meter);
  search.meter.within((search.forced() ? 4'096 : 16) * search.quick_work(motion),
                      [&] { find_arrivals(search, motion.without_choices(), easier); });
  const TickMap earliest = easier.take();
  table.settle_where([&](Cell cell) { return earliest.at(cell) == TickMap::none; }, earliest);
}

/// Settles the cells one by one, each by a search of its own.
void solve_each_cell(const Search& search, const Motion& motion, TickTable& table,
                     const std::function<void()>& narrow) {
  Search without_plans(search.workspace, search.meter);
  without_plans.plans = false;
  while (!table.is_settled()) {
    const Patch patch = table.unsettled_set().front();
    const Cell cell = motion.layout().cell_at(patch.tile, patch.cells.first());
    table.settle_cell(cell, solve_for_rest(without_plans, motion, cell).tick.value_or(TickMap::none));
    if (narrow) {
      narrow();
    }
  }
}

/// Again and again, a wave that keeps only the layers which can reach an unsettled cell nearly as early as any can.
/// It leaves the rest once that drops too little.
void settle_nearest_cells(Search& search, const Motion& motion, TickTable& table, const std::function<void()>& narrow) {
  constexpr std::size_t few_cells = 48;
  const Agent& agent = motion.agent();
  const Tick most_slack = Tick{2} * (motion.ground().grid().width() + motion.ground().grid().height());
  Workspace& workspace = search.workspace;
  Tick bound = agent.start_tick;
  for (Tick slack = 4; slack <= most_slack && bound < search.last_tick && !table.is_settled();) {
    if (narrow) {
      narrow();
    }
    // Under a limit on ticks, one cell's search could end the map before it has the earlier cells.
    if (table.unsettled_count() <= (search.forced() ? 2 : few_cells) && search.last_tick == far_future) {
      solve_each_cell(search, motion, table, narrow);
      return;
    }
    const std::uint64_t spent_before = search.meter.spent();
    const std::size_t wanted = table.unsettled_count();
    const Motion aimed = motion.heading_for(table.unsettled_set());
    const Heuristic heuristic(aimed, workspace.flood(), workspace.goal_floods(), nullptr, workspace.shortcuts,
                              search.meter);
    if (!heuristic.has_way()) {
      table.leave_open_only([](TileIndex) { return Tile{}; });
      return;
    }
    const WideTick steps =
        std::max(steps_within(agent.speed, agent.start_tick) + heuristic.distance(), steps_within(agent.speed, bound));
    bound = std::min(ticks_for(agent.speed, steps + slack), search.last_tick);
    const std::uint64_t measuring = search.meter.spent() - spent_before;
    sweep_arrivals(search, aimed, Side::exact, table, {&heuristic, agent.speed, bound, bound});
    search.count(Shortcut::fewer_choices);
    const bool was_cheap = search.meter.spent() - spent_before < 4 * measuring + search.quick_work(motion) / 4;
    slack = table.unsettled_count() == wanted ? 2 * slack
            : was_cheap                       ? std::min(2 * slack, most_slack / 4 + 1)
                                              : slack / 2 + 2;
  }
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): once
void find_arrivals(Search& search, const Motion& motion, TickTable& table, const std::function<void()>& narrow) {
  const Agent& agent = motion.agent();
  // A lazy wave falls asleep as soon as it is complete; any other must be told.
  if (!may_be_lazy(motion) || search.last_tick != far_future) {
    leave_open_only_joined(search, {patch_of(agent.start, motion.layout())}, motion, FloodArea::Kind::forward, table);
  }
  if (search.has_many_choices(motion) && search.is_on(Shortcut::stop_graph) &&
      !search.meter.within(search.quick_work(motion), [&] { sweep_arrivals(search, motion, Side::exact, table); })) {
    rule_out_with_every_key(search, motion, table);
    settle_nearest_cells(search, motion, table, narrow);
  }
  const Motion* motions = &motion;
  const OpenQuestion question{
      {&motions, 1}, {&agent.start_tick, 1}, [&table](TileIndex tile) { return table.frontier(tile); }};
  const auto sweep = [&](Side side) {
    if (narrow && side != Side::exact) {
      narrow();
    }
    // So hazards that each bar one way add up, and need not be searched together.
    const bool rests_where_it_steps =
        motion.has_unit_costs() && !motion.order().hazards_move_last && !motion.has_state_rules();
    if (side == Side::easier && rests_where_it_steps) {
      search.relaxation.out_of_reach = table.ruled_out().data();
    }
    return table.is_settled() ? Settled::all : sweep_arrivals(search, motion, side, table);
  };
  settle_by_relaxations(search, question, sweep);
}

}  // namespace sidestep
