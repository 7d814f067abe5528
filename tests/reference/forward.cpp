// The questions that follow an agent forward in time.
#include <algorithm>

#include "reference/reach.hpp"
#include "reference/reference.hpp"

namespace sidestep::reference {
namespace {

/// The first tick after which the agent is caught whatever it does, or its states have begun to repeat.
Tick run_out(Reach& reach) {
  Repeats repeats(reach.dangers().cycle());
  for (Tick tick = reach.graph().agent().start_tick;; ++tick) {
    reach.advance(tick);
    if (reach.safe().ids().empty() || repeats.earlier(tick, {&reach, 1})) {
      return tick;
    }
  }
}

}  // namespace

std::optional<Tick> solve(Dangers& dangers, const Agent& agent) {
  Reach reach(dangers, agent);
  for (Tick tick = agent.start_tick;; ++tick) {
    reach.advance(tick);
    if (reach.succeeded()) {
      return tick;
    }
    reach.drop_repeated(tick);
    if (reach.safe().ids().empty()) {
      return std::nullopt;
    }
  }
}

std::optional<Tick> meet(Dangers& dangers, const std::vector<Agent>& agents) {
  std::vector<Reach> all;
  Cycle cycle = dangers.cycle();
  for (const Agent& agent : agents) {
    cycle.settled = std::max(cycle.settled, all.emplace_back(dangers, without_stops(agent)).dangers().cycle().settled);
  }
  Repeats repeats(cycle);
  for (Tick tick = 0;; ++tick) {
    // By cell, how many of the agents so far can all rest there.
    std::vector<std::size_t> present(dangers.ground().cell_count());
    bool caught = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
      all[i].advance(tick);
      caught = caught || (tick >= agents[i].start_tick && all[i].safe().ids().empty());
      for (const int cell : all[i].resting_cells(tick, true)) {
        if (present[cell] == i && ++present[cell] == all.size()) {
          return tick;
        }
      }
    }
    if (caught || repeats.earlier(tick, all)) {
      return std::nullopt;
    }
  }
}

std::optional<Tick> survive(Dangers& dangers, const Agent& agent) {
  Reach reach(dangers, without_stops(agent));
  const Tick tick = run_out(reach);
  if (!reach.safe().ids().empty()) {
    return forever;
  }
  return tick == agent.start_tick ? std::nullopt : std::optional{tick - 1};
}

// With a margin m past the dangers' cycle, ticks 0 to m hold all that is ever deadly, and what follows is the same for
// every m. Once the agent's states in those first ticks repeat, so does its success; and since more margin never helps,
// it is then the same for all larger m.
std::optional<Tick> margin(Dangers& dangers, const Agent& agent) {
  const auto succeeds_with = [&](Tick ticks) { return solve(dangers, with_margin(agent, ticks)).has_value(); };
  if (!succeeds_with(0)) {
    return std::nullopt;
  }
  if (succeeds_with(forever)) {
    return forever;
  }
  Reach among_all(dangers, with_margin(agent, forever));
  const Tick enough = std::max(run_out(among_all), dangers.cycle().end());
  Tick good = 0;
  Tick bad = 1;
  for (; succeeds_with(bad); bad *= 2) {
    if (bad >= enough) {
      return forever;
    }
    good = bad;
  }
  while (bad - good > 1) {
    const Tick middle = (good + bad) / 2;
    (succeeds_with(middle) ? good : bad) = middle;
  }
  return good;
}

TickMap arrival(Dangers& dangers, const Agent& agent) {
  TickMap map = blank_map(dangers.ground());
  Reach reach(dangers, without_stops(agent));
  for (Tick tick = agent.start_tick; tick == agent.start_tick || !reach.safe().ids().empty(); ++tick) {
    reach.advance(tick);
    for (const int cell : reach.resting_cells(tick, false)) {
      map.ticks[cell] = map.ticks[cell] == TickMap::none ? tick : map.ticks[cell];
    }
    reach.drop_repeated(tick);
  }
  return map;
}

TickMap danger(Dangers& dangers) {
  TickMap map = blank_map(dangers.ground());
  for (Tick tick = dangers.cycle().end(); tick-- > 0;) {
    const Table& table = dangers.table(0, tick);
    for (std::size_t i = 0; i < table.size(); ++i) {
      map.ticks[i] = (table[i] & hazard_bit) != 0 ? tick : map.ticks[i];
    }
  }
  return map;
}

bool only_grows(Dangers& dangers, const Agent& agent) {
  AgentDangers own(dangers, agent);
  for (Tick tick = dangers.scenario().since; tick < own.cycle().end(); ++tick) {
    const Table& now = own.table(0, tick);
    const auto lasts = [](unsigned before, unsigned after) { return (before & deadly_bit) <= (after & deadly_bit); };
    if (!std::equal(now.begin(), now.end(), own.table(0, tick + 1).begin(), lasts)) {
      return false;
    }
  }
  return true;
}

}  // namespace sidestep::reference
