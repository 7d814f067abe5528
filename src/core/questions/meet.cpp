#include <deque>

#include "core/questions/cycle_relaxations.hpp"
#include "core/questions/questions.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

/// With more agents, only one wave at a time keeps a history, which takes ten times the memory of its cells.
constexpr std::size_t most_histories = 4;

/// Looks in those of `tiles` that are not yet `tested`.
std::optional<Cell> common_cell(std::span<Wave* const> waves, std::span<const TileIndex> tiles,
                                std::vector<bool>& tested) {
  const Tile* first = &waves.front()->cells(0);
  const Tile* last = &waves.back()->cells(0);
  for (const TileIndex tile : tiles) {
    Tile common = first[tile] & last[tile];
    if (!common.any() || tested[tile]) {
      continue;
    }
    tested[tile] = true;
    if (std::ranges::all_of(waves, [&](const Wave* wave) { return (common &= wave->cells(tile)).any(); })) {
      return waves[0]->motion().layout().cell_at(tile, common.first());
    }
  }
  return std::nullopt;
}

/// A cell that all the waves hold, given that they shared none before their current tick.
std::optional<Cell> new_common_cell(std::span<Wave* const> waves, std::vector<bool>& tested, Meter& meter) {
  tested.assign(tested.size(), false);
  const auto alternating = std::ranges::find_if(waves, [](const Wave* wave) { return wave->mode().alternates; });
  if (alternating != waves.end()) {
    meter.spend((*alternating)->touched().size() / 4);
    return common_cell(waves, (*alternating)->touched(), tested);
  }
  for (const Wave* wave : waves) {
    if (const auto cell = common_cell(waves, wave->recent(), tested)) {
      return cell;
    }
  }
  return std::nullopt;
}

/// False while some agent is too far from the first for any steps to have brought them together. Requires no links.
bool within_reach_of_each_other(std::span<const Agent> agents, Tick tick) {
  const auto steps = [tick](const Agent& agent) {
    return steps_within(agent.speed, tick) - steps_within(agent.speed, agent.start_tick);
  };
  const Agent& first = agents.front();
  return std::all_of(agents.begin(), agents.end(), [&](const Agent& other) {
    const int dx = std::abs(other.start.x - first.start.x);
    const int dy = std::abs(other.start.y - first.start.y);
    return steps(first) + steps(other) >= (first.moves == 4 && other.moves == 4 ? dx + dy : std::max(dx, dy));
  });
}

/// Brings each agent's wave to `tick`, by which all have appeared, and leaves it unsettled there.
std::vector<Forward> gather_at(Search& search, std::span<const Motion* const> motions, Tick tick) {
  // A lazy wave keeps burnt cells, which is harmless only if they are burnt for the others too.
  const bool lazy = std::ranges::all_of(motions, [&](const Motion* motion) {
    return may_be_lazy(*motion) && &motion->dangers() == &motions[0]->dangers();
  });
  std::vector<Forward> all;
  for (const Motion* motion : motions) {
    WaveMode mode = search.mode_of(motion->agent());
    mode.lazy = lazy;
    mode.keeps_history = mode.keeps_history && motions.size() <= most_histories;
    all.push_back(search.start_forward(*motion, mode, {}, all.size()));
    if (Wave& wave = *all.back().wave; wave.tick() < tick) {
      search.sweep(wave, {.last_tick = tick - 1, .must_arrive = true}, [](Tick) { return false; });
      wave.move_to(tick);
    }
  }
  return all;
}

std::optional<Meeting> try_to_meet(Search& search, std::span<const Agent> agents,
                                   std::span<const Motion* const> motions, Tick all_here) {
  if (all_here > search.last_tick) {
    search.run_out_of_ticks();
  }
  const std::vector<Forward> forwards = gather_at(search, motions, all_here);
  std::vector<Wave*> waves(forwards.size());
  std::ranges::transform(forwards, waves.begin(), [](const Forward& forward) { return forward.wave.get(); });
  std::vector<bool> tested(motions[0]->layout().size());
  std::optional<Cell> cell = common_cell(waves, waves[0]->touched(), tested);
  if (!cell) {
    for (Wave* wave : waves) {
      wave->settle();
    }
    const bool has_links = !motions[0]->ground().links().empty();
    const SweepEnd end = search.sweep(waves, {.last_tick = search.last_tick, .every_step = true}, [&](Tick tick) {
      search.rule_out(tick - 1);
      cell = has_links || within_reach_of_each_other(agents, tick) ? new_common_cell(waves, tested, search.meter)
                                                                   : std::nullopt;
      return cell || std::ranges::any_of(waves, [](Wave* wave) { return wave->empty(); });
    });
    if (end == SweepEnd::limit) {
      search.run_out_of_ticks();
    }
  }
  if (!cell) {
    return std::nullopt;
  }
  Meeting meeting{waves[0]->tick(), *cell, {}};
  for (std::size_t i = 0; search.plans && i < waves.size(); ++i) {
    const Forward forward =
        waves.size() <= most_histories ? forwards[i] : gather_at(search, motions.subspan(i, 1), meeting.tick)[0];
    meeting.plans.push_back(forward.plans->plan_to(*cell));
  }
  return meeting;
}

}  // namespace

std::optional<Meeting> meet(Search& search, const World& world, std::span<const Agent> agents) {
  // By view, so that which agents share their dangers does not depend on what the world has kept.
  std::vector<std::shared_ptr<const Dangers>> views;
  std::deque<Motion> owned;
  std::vector<const Motion*> motions;
  std::vector<Tick> start_ticks;
  for (const Agent& agent : agents) {
    const auto view = std::ranges::find(views, Dangers::View::of(agent), &Dangers::view);
    const Dangers& dangers = view != views.end()
                                 ? **view
                                 : *views.emplace_back(WorldAccess::dangers_for(world, agent, search.meter.budget()));
    motions.push_back(&owned.emplace_back(dangers, agent, Aim::roam, search.meter));
    start_ticks.push_back(agent.start_tick);
  }
  const Tick all_here = std::ranges::max(start_ticks);
  return decide(
      search, {motions, start_ticks}, [&] { return try_to_meet(search, agents, motions, all_here); },
      [](const std::optional<Meeting>& meeting) { return meeting ? -meeting->tick : long_ago; }, std::nullopt);
}

}  // namespace sidestep
