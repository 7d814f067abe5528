#include "core/questions/questions.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

/// Later than any one-off event. With this margin every cycle is solid and all else is deadly from tick 0, so a larger
/// one only makes the agent wait longer for what passes.
constexpr Tick endless_margin = 300'000'000'000'000'000;
static_assert(endless_margin < after_all_events);

}  // namespace

// More margin never helps, so this bisects.
Answer margin(Search& search, const World& world, const Agent& agent) {
  Agent wary = agent;
  const auto with_margin = [&](Tick ticks, auto ask) {
    wary.margin = ticks;
    Reservation memory(search.meter.budget());
    const auto dangers = WorldAccess::make_dangers_for(world, wary, memory, search.meter);
    return ask(Motion(*dangers, wary, Aim::stops_and_goal, search.meter));
  };
  const auto succeeds_with = [&](Tick ticks) {
    const Tick last_tick = ticks == endless_margin ? far_future : search.last_tick;
    return with_margin(ticks, [&](const Motion& motion) { return can_arrive(search, motion, last_tick); });
  };
  if (!succeeds_with(0)) {
    return no_way();
  }
  if (succeeds_with(endless_margin)) {
    return found_at(forever);
  }
  const Tick most = last_that_holds(0, endless_margin, succeeds_with);
  Search own(search.workspace, search.meter);
  Answer best = with_margin(most, [&](const Motion& motion) { return solve(own, motion); });
  best.arrival = std::exchange(best.tick, most);
  wary.margin = most + 1;
  Explanation why;
  find_blockers(search, world, wary, why);
  best.blocking = std::move(why.blocking);
  best.minimal = why.minimal;
  return best;
}

}  // namespace sidestep
