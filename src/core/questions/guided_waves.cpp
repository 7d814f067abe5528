// The waves that decide any arrival. With a heuristic, each is kept to the tiles that can be on an early plan.
#include <cassert>

#include "core/questions/arrival_task.hpp"
#include "core/questions/backward.hpp"
#include "core/questions/cycle_relaxations.hpp"
#include "core/search/heuristic/locks.hpp"

namespace sidestep {
namespace {

/// A wave that must wait for its goal is given the tiles within so many steps of it to wait in.
constexpr std::uint32_t waiting_room = 12;

class GuidedWaves {
 public:
  GuidedWaves(const ArrivalTask& task, Heuristic* heuristic, std::uint64_t measuring_work)
      : task_(&task),
        search_(&task.search),
        motion_(&task.motion),
        agent_(&task.motion.agent()),
        heuristic_(heuristic),
        measuring_work_(measuring_work),
        takes_side_steps_(search_->is_on(Shortcut::side_steps) && !motion_->is_plain() && SideSteps::suits(*motion_)) {}

  /// The answer in the true world, by way of relaxed ones if its cycles are long.
  Answer run() {
    const auto attempt = [this] { return heuristic_ != nullptr ? search_with_heuristic() : search_everywhere(); };
    const auto merit = [this](const Answer& answer) {
      return answer.tick && search_->any_will_do ? forever : earlier_is_better(answer);
    };
    return decide(*search_, {{&motion_, 1}, {&agent_->start_tick, 1}}, attempt, merit, no_way());
  }

 private:
  Answer search_with_heuristic() {
    const std::uint64_t spent_before = search_->meter.spent() - measuring_work_;
    auto known = hurry_and_wait();
    return known ? std::move(*known) : widen(spent_before);
  }

  /// If the goal opens late, few tiles will do for a plan that arrives just then.
  std::optional<Answer> hurry_and_wait() {
    for (Tick slack = first_slack();
         search_->is_on(Shortcut::early_wait) && task_->tick_after(heuristic_->distance() + 2 * slack) < task_->least;
         slack *= 3) {
      search_->count(Shortcut::early_wait);
      if (auto answer =
              sweep(horizon(task_->tick_after(heuristic_->distance() + slack), task_->least), task_->least, false)) {
        return answer;
      }
      if (!forward_.wave->empty() || slack > heuristic_->steps() + 64) {
        break;
      }
    }
    return std::nullopt;
  }

  /// Tries ever later bounds on the arrival. Each drops only the tiles that are too far from the goal for it, so the
  /// first that succeeds is the earliest. The work since `spent_before` sets how much may go into looking from the
  /// other end.
  Answer widen(std::uint64_t spent_before) {
    std::uint64_t last_work = 0;
    for (Tick slack = first_slack(); search_->is_on(Shortcut::later_bound) && slack <= most_slack();) {
      const std::uint64_t began = search_->meter.spent();
      const Tick bound = std::min(saturated_sum(task_->least, ticks_for(agent_->speed, slack)), task_->last_tick);
      if (auto answer = sweep(horizon(bound, bound), bound, true)) {
        return std::move(*answer);
      }
      if (bound == task_->last_tick && task_->is_deadline) {
        return no_way();
      }
      if (bound == task_->last_tick) {
        break;
      }
      search_->count(Shortcut::later_bound);
      const std::uint64_t work = search_->meter.spent() - began;
      slack = next_slack(slack, 2 * work > 3 * std::exchange(last_work, work));
      const std::uint64_t spare = (search_->meter.spent() - spent_before) / 8;
      if (is_cut_off(spare) || goal_is_walled_in(*task_, spare, forever)) {
        return no_way();
      }
    }
    return search_everywhere();
  }

  /// Whether what is deadly for good bars the way to a stop or the goal. It looks once, when `work` pays for a flood.
  bool is_cut_off(std::uint64_t work) {
    if (!search_->is_on(Shortcut::walled_goal) ||
        (!search_->forced() && work < work_for_a_flooded_tile * motion_->layout().real_tiles()) ||
        std::exchange(has_flooded_, true)) {
      return false;
    }
    Locks locks(*motion_, agent_->start_tick, search_->meter);
    FloodArea area = motion_->flood_area(FloodArea::Kind::forward);
    area.open = locks.open_for(motion_->best_keys());
    // The workspace's flood may be the heuristic's.
    Flood flood(search_->workspace.flood().instruction_set());
    flood.start(area, {patch_of(agent_->start, motion_->layout())}, search_->meter);
    flood.extend_to(UINT64_MAX);
    const auto is_reached = [&](const TileSet& cells) { return flood.has_reached(cells); };
    if (is_reached(motion_->goal().cells()) && std::ranges::all_of(motion_->via(), is_reached)) {
      return false;
    }
    search_->count(Shortcut::walled_goal);
    return true;
  }

  [[nodiscard]] Tick first_slack() const {
    const auto legs = static_cast<Tick>(motion_->via().size() + motion_->collect().size() + 1);
    return search_->forced() ? 1 : 4 + heuristic_->steps() / legs / 48;
  }

  /// After a try that failed. If that took little more work than the one before, the bound is not what holds the wave
  /// back. Where steps cost more than the heuristic counts, the slack is used up at a steady rate, which the tick of
  /// the wave's end shows.
  [[nodiscard]] Tick next_slack(Tick slack, bool work_grew) const {
    const Tick grown = slack * (heuristic_->tour() == nullptr || work_grew ? 2 : 16);
    // A deadline that is near is the only other bound worth a try.
    if (task_->is_deadline && task_->last_tick - task_->least <= most_slack() && !motion_->has_layers()) {
      return std::max(grown, task_->last_tick - task_->least);
    }
    if (motion_->has_unit_costs() || takes_side_steps_ || motion_->has_layers() || search_->forced()) {
      return grown;
    }
    const WideTick effort =
        steps_within(agent_->speed, forward_.wave->tick()) - steps_within(agent_->speed, agent_->start_tick);
    return std::max(grown, narrowed(WideTick{slack} * heuristic_->steps() / std::max<WideTick>(effort - slack, 1)));
  }

  /// With more, a horizon drops too little to be worth another try. That is sooner so where steps cost more than the
  /// heuristic counts, and later where there are layers to drop.
  [[nodiscard]] Tick most_slack() const {
    const Grid& grid = motion_->ground().grid();
    const Tick round_the_map = Tick{2} * (grid.width() + grid.height());
    const Tick most = motion_->has_layers()                            ? round_the_map + 8 * heuristic_->steps()
                      : motion_->has_unit_costs() || takes_side_steps_ ? round_the_map
                                                                       : heuristic_->steps() / 2;
    return std::max(first_slack(), most);
  }

  /// Where steps can be taken back, a plan within the bound strays from the shortest way by at most half its spare
  /// steps, so the heuristic need know no more.
  Horizon horizon(Tick bound, Tick near_bound) {
    const WideTick steps = steps_within(agent_->speed, bound) - steps_within(agent_->speed, agent_->start_tick);
    const WideTick spare_steps = std::max<WideTick>(steps - heuristic_->distance(), 0);
    heuristic_->extend_to(static_cast<std::uint64_t>(narrowed(task_->measured_steps + spare_steps / 2)));
    return {heuristic_, agent_->speed, bound, near_bound, waiting_room};
  }

  Answer search_everywhere() {
    // A deadline still drops the layers that are too far from the goal.
    const bool is_bounded = heuristic_ != nullptr && task_->is_deadline && motion_->has_layers();
    if (auto answer =
            sweep(is_bounded ? horizon(task_->last_tick, task_->last_tick) : Horizon{}, task_->last_tick, true)) {
      return std::move(*answer);
    }
    return repeated_ || forward_.wave->empty() ? no_way() : task_->out_of_ticks();
  }

  /// `complete` says that the horizon drops no plan that arrives by `last_tick`.
  // NOLINTNEXTLINE(misc-no-recursion): once
  std::optional<Answer> sweep(const Horizon& horizon, Tick last_tick, bool complete) {
    assert(agent_->start_tick <= last_tick);
    WaveMode mode = search_->mode_of(*agent_);
    mode.lazy = may_be_lazy(*motion_);
    mode.shows_cells = false;
    mode.side_steps =
        takes_side_steps_ && heuristic_ != nullptr && last_tick - agent_->start_tick <= 4 * heuristic_->steps() + 4'096;
    forward_ = {};
    forward_ = search_->start_forward(*motion_, mode, horizon);
    Wave& wave = *forward_.wave;

    std::optional<Cell> reached;
    const auto arrived = [&](Tick tick) {
      if (wave.gave_up()) {
        return true;
      }
      // An easier world may beat what a relaxation of the inventory has shown.
      if (tick >= task_->least || motion_->has_layers()) {
        if (task_->settles_first) {
          wave.settle();
        }
        reached = forward_.plans->reached_goal();
      }
      if (complete) {
        search_->rule_out(reached ? tick - 1 : tick);
      }
      return reached.has_value();
    };
    if (!arrived(agent_->start_tick)) {
      repeated_ = search_->sweep(wave, {.last_tick = last_tick}, arrived) == SweepEnd::repeats;
    }
    if (wave.gave_up()) {
      takes_side_steps_ = false;
      return sweep(horizon, last_tick, complete);
    }
    if (!reached) {
      return std::nullopt;
    }
    if (mode.side_steps) {
      search_->count(Shortcut::side_steps);
    }
    Answer answer = found_at(wave.tick());
    if (search_->plans) {
      answer.steps = forward_.plans->plan_to(*reached);
    }
    return answer;
  }

  const ArrivalTask* task_;
  Search* search_;
  const Motion* motion_;
  const Agent* agent_;
  Heuristic* heuristic_;
  std::uint64_t measuring_work_;
  /// Whether to try the vector wave though the motion is not plain. It is cleared if that gives up.
  bool takes_side_steps_;
  /// The last sweep's wave, and whether it ended because nothing new could happen.
  Forward forward_;
  bool repeated_ = false;
  bool has_flooded_ = false;
};

}  // namespace

bool goal_is_walled_in(const ArrivalTask& task, std::uint64_t work, Tick most_ticks) {
  Search& search = task.search;
  const Agent& agent = task.motion.agent();
  if (!search.is_on(Shortcut::walled_goal) || !task.motion.is_plain() ||
      task.motion.dangers().base().frame_table() != nullptr) {
    return false;
  }
  const std::uint64_t spent_at_most = search.meter.spent() + work;
  BackwardSweep backward(search, task.motion);
  const bool walled_in = !backward.run_to(agent.start_tick, [&](Tick tick) {
    return search.meter.spent() > spent_at_most || far_future - tick == most_ticks ||
           (tick == agent.start_tick && backward.wave().has(agent.start));
  });
  if (walled_in) {
    search.count(Shortcut::walled_goal);
  }
  return walled_in;
}

Answer solve_by_waves(const ArrivalTask& task, Heuristic* heuristic, std::uint64_t measuring_work) {
  return GuidedWaves(task, heuristic, measuring_work).run();
}

}  // namespace sidestep
