// The plans of `survive`.
#include "base/cells.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/resume.hpp"
#include "core/questions/solve.hpp"
#include "core/questions/survive.hpp"
#include "core/search/states/playback.hpp"

namespace sidestep {
namespace {

constexpr Tick usual_ticks_of_plan = 100;

std::vector<Step> cut_at(std::vector<Step> steps, Tick tick) {
  steps.resize(steps_through(steps, tick).size());
  return steps;
}

/// Ends a plan through `tick` on the first cell where the agent can rest so long.
std::vector<Step> without_wandering(const Motion& motion, std::vector<Step> steps, Tick tick, Meter& meter) {
  if (!motion.agent().wait || steps.size() == 1) {
    return steps;
  }
  Transitions transitions(motion, meter);
  const Relaxation true_world;
  StateSpace space(transitions, true_world, {}, meter);
  Tick rests_from = forever;
  play(space, steps, tick, [&](const State& state) {
    rests_from =
        std::min(rests_from, state.phase == State::Phase::resting && state.last >= tick ? state.tick : forever);
  });
  return cut_at(std::move(steps), rests_from);
}

/// The earliest plan to a cell on which the agent is safe for good, if there is one within `reach` steps' effort, and
/// it is found within `work`.
std::optional<std::vector<Step>> way_to_refuge(const Search& within, const Motion& motion, int reach,
                                               std::uint64_t work) {
  const Agent& agent = motion.agent();
  const Rect map = area_of(motion.ground().grid());
  const Rect near{agent.start.x - reach, agent.start.y - reach, 2 * reach + 1, 2 * reach + 1};
  Search search(within.workspace, within.meter);
  search.plans = search.is_deadline = true;
  search.last_tick = std::min(motion.tick_reaching(motion.first_free() + reach * motion.unit_cost()), far_future);
  Answer answer;
  search.meter.within(work, [&] { answer = solve(search, motion.staying_on(common_part(map, near).value())); });
  return answer.tick ? std::optional{std::move(answer.steps)} : std::nullopt;
}

/// The motion, in which the agent must end `tick` on one cell from which it can last for ever, as far as halving the
/// map finds one.
Motion pinned_at(const Search& search, const Motion& motion, Tick tick) {
  const Cell start = motion.agent().start;
  Timed outside{.during = {{tick, tick}}};
  for (Rect area = area_of(motion.ground().grid()); cell_count(area) > 1;) {
    Rect own = area;
    Rect other = area;
    const auto [first, side] =
        area.width > area.height ? std::pair{&Rect::x, &Rect::width} : std::pair{&Rect::y, &Rect::height};
    other.*first += own.*side /= 2;
    other.*side -= own.*side;
    if ((first == &Rect::x ? start.x : start.y) >= other.*first) {
      std::swap(own, other);
    }
    const auto may_leave_out = [&](Rect half) {
      Timed more = outside;
      more.cells.add(half);
      const bool lasts = lasts_through(search, motion.with_danger(more)) == forever;
      outside = lasts ? std::move(more) : std::move(outside);
      return lasts;
    };
    area = may_leave_out(other) ? own : may_leave_out(own) ? other : Rect{};
  }
  return motion.with_danger(std::move(outside));
}

/// For an agent that can last for ever.
std::vector<Step> plan_for_ever(const Search& search, const Motion& motion, Tick tick) {
  constexpr int any_reach = 4 * limits::side;
  auto way =
      motion.agent().wait ? way_to_refuge(search, motion, any_reach, 64 * search.quick_work(motion)) : std::nullopt;
  return way ? std::move(*way) : lasting_plan(search, motion, motion, tick);
}

}  // namespace

// A plan that lasts some way past the tick nearly always will do. If not, it shows how much further to look.
std::vector<Step> lasting_plan(const Search& within, const Motion& motion, Motion restricted, Tick tick) {
  constexpr Tick far_ahead = 4'096;
  bool is_pinned = false;
  for (Tick ahead = 32;;) {
    Search search(within.workspace, within.meter);
    search.plans = true;
    search.last_tick = far_future;
    const Motion doomed = restricted.with_danger(end_of_world(motion.ground(), tick + ahead + 1));
    std::vector<Step> steps =
        without_wandering(doomed, last_tick_alive(search, doomed).steps, tick + ahead, search.meter);
    const Tick lasts = lasts_after(search, motion, steps, tick);
    if (lasts == forever) {
      return cut_at(std::move(steps), tick);
    }
    // A plan that ran so far might be too long to hold.
    if (lasts - tick > far_ahead && !std::exchange(is_pinned, true)) {
      restricted = pinned_at(search, restricted, tick);
    } else {
      ahead = std::max(2 * ahead, lasts - tick + 1);
    }
  }
}

Answer survive(Search& search, const Dangers& dangers, const Agent& agent) {
  if (!fits_at_start(agent, dangers.ground())) {
    return no_way();
  }
  const Motion motion(dangers, agent, Aim::roam, search.meter);
  if (!search.plans) {
    return last_tick_alive(search, motion);
  }
  std::optional<std::vector<Step>> way;
  if (is_safe_standing(motion, search.meter)) {
    way = {{agent.start, agent.start_tick}};
  }
  // Most danger is near and small, and then no wave need cover the map.
  for (const int reach : {4, 16}) {
    way = way || !agent.wait ? std::move(way) : way_to_refuge(search, motion, reach, search.quick_work(motion));
  }
  Answer answer = way ? found_at(forever) : last_tick_alive(search, motion);
  if (answer.tick == forever) {
    const Tick through = agent.start_tick + search.meter.budget().options().ticks.value_or(usual_ticks_of_plan);
    answer.through = through;
    answer.steps = cut_at(way ? std::move(*way) : plan_for_ever(search, motion, through), through);
  } else if (answer.tick) {
    answer.steps = without_wandering(motion, std::move(answer.steps), *answer.tick, search.meter);
  }
  return answer;
}

}  // namespace sidestep
