#include "core/questions/solve.hpp"

#include <cassert>

#include "core/questions/backward.hpp"
#include "core/questions/cycle_relaxations.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/reach_proof.hpp"
#include "core/search/heuristic/lane.hpp"
#include "core/search/sparse/probe.hpp"

namespace sidestep {
namespace {

/// On a map of no more tiles, a heuristic costs more than it saves.
constexpr std::size_t most_tiles_unguided = 6;
/// A wave that must wait for its goal is given the tiles within so many steps of it to wait in.
constexpr std::uint32_t waiting_room = 12;
/// A lane must leave out all but so small a share of what the heuristic has reached.
constexpr std::size_t least_saving_of_lane = 14;

/// With so many keys and stops in any order, searches with fewer are cheap enough to try first.
constexpr std::size_t many_choices = 6;
/// The same for stops in order, each of which adds only one layer.
constexpr std::size_t many_stops = 16;

/// Each step is a way to get the answer for less than `search_everywhere` costs.
class Solver {
 public:
  /// With `must_outlive`, the agent must also be uncaught after the hazards' move in its last tick.
  Solver(Search& search, const Motion& motion, bool must_outlive)
      : search_(&search),
        motion_(&motion),
        agent_(&motion.agent()),
        settles_first_(must_outlive || agent_->at_goal == AtGoal::stay),
        // A key that is taken on the goal counts from the tick after.
        least_(motion.goal().opening_tick() - (motion.keys().empty() ? 0 : 1)) {}

  Answer run() {
    const bool guided =
        motion_->layout().real_tiles() > most_tiles_unguided || motion_->has_layers() || search_->forced();
    if (motion_->goal().cells().empty() || !fits_at_start(*agent_, motion_->ground())) {
      return no_way();
    }
    if (std::optional<Answer> answer = guided ? search_sparsely() : std::nullopt) {
      return std::move(*answer);
    }
    if (guided && (goal_is_walled_in_for_good() || !measure())) {
      return no_way();
    }
    if (std::optional<Answer> answer = has_many_choices() ? search_with_fewer_choices() : std::nullopt) {
      return std::move(*answer);
    }
    if (std::max(least_, agent_->start_tick) > search_->last_tick) {
      return out_of_ticks();
    }
    const auto attempt = [&] { return guided ? search_with_guide() : search_everywhere(); };
    ReachProof proof(*search_, *motion_);
    const OpenQuestion question{.motions = {&motion_, 1},
                                .landmarks = {&agent_->start_tick, 1},
                                .proves_worst = [&proof](std::uint64_t work) { return proof.go_on(work); }};
    return decide(*search_, question, attempt, earlier_is_better, no_way());
  }

 private:
  /// The answer, if A* finds it soon. A plain motion has the probe instead.
  std::optional<Answer> search_sparsely() {
    if (motion_->is_plain() || !SparseSearch::suits(*motion_)) {
      return std::nullopt;
    }
    SparseSearch::Outcome outcome =
        search_->workspace.sparse_search().run(*motion_, search_->last_tick, search_->plans, search_->meter);
    if (outcome.tick == forever) {
      return no_way();
    }
    search_->rule_out(std::min(outcome.tick - 1, search_->last_tick));
    if (!outcome.found) {
      return outcome.tick > search_->last_tick && search_->is_deadline ? std::optional{no_way()} : std::nullopt;
    }
    search_->count(Shortcut::sparse_search);
    Answer answer = found_at(outcome.tick);
    answer.steps = std::move(outcome.steps);
    return answer;
  }

  /// Finds how early the agent can be at best. False if the walls and locks leave it no way.
  bool measure() {
    const std::uint64_t spent_before = search_->meter.spent();
    const auto with_costs = [this](const Cells& target, const Heuristic::Origins& origins, Heuristic::Table& table) {
      search_->count(Shortcut::costed_heuristic);
      return measure_effort(*search_, *motion_, target, origins, table);
    };
    Workspace& workspace = search_->workspace;
    heuristic_.emplace(*motion_, workspace.flood(), workspace.goal_floods(), with_costs, workspace.shortcuts,
                       search_->meter);
    if (heuristic_->distance() >= Heuristic::no_way) {
      return false;
    }
    search_->count(Shortcut::heuristic);
    measuring_work_ = search_->meter.spent() - spent_before;
    measured_steps_ = heuristic_->known_steps();
    least_ = std::max(least_, tick_after(heuristic_->distance()));
    search_->rule_out(std::min(least_ - 1, search_->last_tick));
    return true;
  }

  [[nodiscard]] Answer out_of_ticks() const {
    if (!search_->is_deadline) {
      search_->run_out_of_ticks();
    }
    return no_way();
  }

  [[nodiscard]] bool has_many_choices() const {
    return motion_->choices() >= (search_->forced() ? 1 : many_choices) ||
           motion_->needless_stops() >= (search_->forced() ? 1 : many_stops);
  }

  /// Nobody is earlier than an agent that has every key and no stops. If one that takes only the keys that it
  /// must is as early, that is the answer. The heuristic's flood is in use, so these searches have a workspace of their
  /// own.
  std::optional<Answer> search_with_fewer_choices() {  // NOLINT(misc-no-recursion): each call has fewer
    Workspace workspace(search_->workspace.instruction_set());
    workspace.shortcuts.forced = search_->forced();
    Search search(workspace, search_->meter);
    search.is_deadline = search_->is_deadline;
    search.last_tick = search_->last_tick;
    const auto solved = [&](const Motion& motion) {
      Answer answer;
      search.meter.within(20'000'000 + 16'384 * motion.layout().real_tiles(),
                          [&] { answer = Solver(search, motion, settles_first_).run(); });
      return answer;
    };
    search_->count(Shortcut::fewer_choices);
    search.plans = false;
    Answer easier;
    if (const auto limit = limit_reached_by([&] { easier = solved(motion_->without_choices()); })) {
      search_->rule_out(search.searched_through);
      throw LimitReached(*limit);
    }
    if (easier.verdict == Verdict::impossible) {
      return easier;
    }
    least_ = std::max(least_, easier.tick.value_or(0));
    const Motion harder = motion_->taking_only(heuristic_->needed_keys());
    if (harder.choices() == motion_->choices() || least_ > search_->last_tick) {
      return std::nullopt;
    }
    search.plans = search_->plans;
    search.is_deadline = true;
    search.last_tick = least_;
    Answer answer = solved(harder);
    return answer.tick ? std::optional{std::move(answer)} : std::nullopt;
  }

  Answer search_with_guide() {
    const std::uint64_t spent_before = search_->meter.spent() - measuring_work_;
    if (auto answer = search_cell_by_cell()) {
      return std::move(*answer);
    }
    auto known = search_narrowly();
    if (!known) {
      return widen(spent_before);
    }
    const Tick bound = *known->tick - 1;
    auto better = bound < least_ ? std::nullopt : sweep(horizon(bound, bound), bound, true);
    return std::move(better ? *better : *known);
  }

  /// The earliest plan, if a probe finds it.
  std::optional<Answer> search_cell_by_cell() {
    if (!suits_probe(*motion_)) {
      return std::nullopt;
    }
    forward_ = {};
    forward_ = search_->start_forward(*motion_, search_->mode_of(*agent_));
    if (forward_.wave->empty()) {
      return no_way();
    }
    ProbeResult result = probe(*search_->workspace.plain_wave(0), *heuristic_, least_, search_->last_tick,
                               settles_first_, search_->meter);
    search_->rule_out(result.tick - 1);
    if (!result.found) {
      return result.tick > search_->last_tick && search_->is_deadline ? std::optional{no_way()} : std::nullopt;
    }
    search_->count(Shortcut::probe);
    Answer answer = found_at(result.tick);
    answer.steps = std::move(result.steps);
    return answer;
  }

  /// Looks for any plan where few tiles will do: on a wide map along one of the many shortest ways, and if the goal
  /// opens late, by hurrying there to wait. A plan that arrives at the least tick is the earliest; another is a bound.
  std::optional<Answer> search_narrowly() {
    if (const std::vector<TileIndex> lane = choose_lane(); !lane.empty()) {
      search_->count(Shortcut::lane);
      const Tick bound = tick_after(heuristic_->distance() + first_slack());
      const Tick last_tick = std::min(std::max(bound, least_), search_->last_tick);
      Horizon narrow = horizon(bound, last_tick);
      narrow.lane = lane;
      if (auto answer = sweep(narrow, last_tick, false)) {
        return answer;
      }
    }
    for (Tick slack = first_slack(); tick_after(heuristic_->distance() + 2 * slack) < least_; slack *= 3) {
      search_->count(Shortcut::early_wait);
      if (auto answer = sweep(horizon(tick_after(heuristic_->distance() + slack), least_), least_, false)) {
        return answer;
      }
      if (!forward_.wave->empty() || slack > heuristic_->steps() + 64) {
        break;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::vector<TileIndex> choose_lane() const {
    if (motion_->has_layers() || (!motion_->has_unit_costs() && !search_->forced())) {
      return {};
    }
    return lane_from(motion_->layout().tile_of(agent_->start), *heuristic_, motion_->layout(),
                     search_->forced() ? 0 : least_saving_of_lane);
  }

  /// Tries ever later bounds on the arrival. Each drops only the tiles that are too far from the goal for it, so the
  /// first that succeeds is the earliest. The work since `spent_before` sets how much may go into looking from the
  /// other end.
  Answer widen(std::uint64_t spent_before) {
    for (Tick slack = first_slack(); slack <= most_slack(); slack = next_slack(slack)) {
      const Tick bound = std::min(saturated_sum(least_, ticks_for(agent_->speed, slack)), search_->last_tick);
      if (auto answer = sweep(horizon(bound, bound), bound, true)) {
        return std::move(*answer);
      }
      if (bound == search_->last_tick && search_->is_deadline) {
        return no_way();
      }
      if (bound == search_->last_tick) {
        break;
      }
      search_->count(Shortcut::later_bound);
      if (goal_is_walled_in((search_->meter.spent() - spent_before) / 8, forever)) {
        return no_way();
      }
    }
    return search_everywhere();
  }

  [[nodiscard]] Tick first_slack() const {
    const auto legs = static_cast<Tick>(motion_->via().size() + motion_->collect().size() + 1);
    return search_->forced() ? 1 : 4 + heuristic_->steps() / legs / 48;
  }

  /// After a try that failed. Where steps cost more than the heuristic counts, the slack is used up at a steady rate,
  /// which the tick of the wave's end shows.
  [[nodiscard]] Tick next_slack(Tick slack) const {
    const Tick grown = slack * (heuristic_->has_tour() ? 2 : 3);
    // A deadline that is near is the only other bound worth a try.
    if (search_->is_deadline && search_->last_tick - least_ <= most_slack() && !motion_->has_layers()) {
      return std::max(grown, search_->last_tick - least_);
    }
    if (motion_->has_unit_costs() || motion_->has_layers() || search_->forced()) {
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
    const Tick most = motion_->has_layers()       ? round_the_map + 8 * heuristic_->steps()
                      : motion_->has_unit_costs() ? round_the_map
                                                  : heuristic_->steps() / 2;
    return std::max(first_slack(), most);
  }

  /// The first tick by which the agent can have taken so many steps.
  [[nodiscard]] Tick tick_after(WideTick steps) const {
    const Tick tick = ticks_for(agent_->speed, steps_within(agent_->speed, agent_->start_tick) + steps);
    return std::max(tick, agent_->start_tick);
  }

  /// Where steps can be taken back, a plan within the bound strays from the shortest way by at most half its spare
  /// steps, so the heuristic need know no more.
  [[nodiscard]] Horizon horizon(Tick bound, Tick near_bound) {
    const WideTick steps = steps_within(agent_->speed, bound) - steps_within(agent_->speed, agent_->start_tick);
    const WideTick spare_steps = std::max<WideTick>(steps - heuristic_->distance(), 0);
    heuristic_->extend_to(static_cast<std::uint64_t>(narrowed(measured_steps_ + spare_steps / 2)));
    return {&*heuristic_, agent_->speed, bound, near_bound, waiting_room};
  }

  Answer search_everywhere() {
    if (auto answer = sweep({}, search_->last_tick, true)) {
      return std::move(*answer);
    }
    return repeated_ || forward_.wave->empty() ? no_way() : out_of_ticks();
  }

  bool goal_is_walled_in_for_good() {
    const TileSet& goal = motion_->goal().cells();
    return goal.size() == 1 && motion_->is_plain() &&
           deadly_span_at(motion_->dangers().base(), {}, goal[0].tile, far_future, search_->meter).cells.any() &&
           goal_is_walled_in(512, 8);
  }

  /// Whether a wave back from the goal ends without reaching the start, as it soon does if the goal gets walled in.
  /// It gives up after `work`, or if it is still growing after `most_ticks` in the far future.
  bool goal_is_walled_in(std::uint64_t work, Tick most_ticks) {
    if (!motion_->is_plain() || motion_->dangers().base().frame_table() != nullptr) {
      return false;
    }
    const Tick start_tick = agent_->start_tick;
    const std::uint64_t spent_at_most = search_->meter.spent() + work;
    BackwardSweep backward(*search_, *motion_);
    const bool walled_in = !backward.run_to(start_tick, [&](Tick tick) {
      return search_->meter.spent() > spent_at_most || far_future - tick == most_ticks ||
             (tick == start_tick && backward.wave().has(agent_->start));
    });
    if (walled_in) {
      search_->count(Shortcut::walled_goal);
    }
    return walled_in;
  }

  /// `complete` says that the horizon drops no plan that arrives by `last_tick`.
  std::optional<Answer> sweep(const Horizon& horizon, Tick last_tick, bool complete) {
    assert(agent_->start_tick <= last_tick);
    WaveMode mode = search_->mode_of(*agent_);
    mode.lazy = may_be_lazy(*motion_);
    mode.shows_cells = false;
    forward_ = {};
    forward_ = search_->start_forward(*motion_, mode, horizon);
    Wave& wave = *forward_.wave;

    std::optional<Cell> reached;
    const auto arrived = [&](Tick tick) {
      // An easier world may beat what the fewer choices have shown.
      if (tick >= least_ || has_many_choices()) {
        if (settles_first_) {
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
    if (!reached) {
      return std::nullopt;
    }
    Answer answer = found_at(wave.tick());
    if (search_->plans) {
      answer.steps = forward_.plans->plan_to(*reached);
    }
    return answer;
  }

  Search* search_;
  const Motion* motion_;
  const Agent* agent_;
  bool settles_first_;
  /// No plan arrives before this.
  Tick least_;
  std::optional<Heuristic> heuristic_;
  std::uint64_t measuring_work_ = 0;
  std::uint64_t measured_steps_ = 0;
  /// The last sweep's wave, and whether it ended because nothing new could happen.
  Forward forward_;
  bool repeated_ = false;
};

}  // namespace

Answer solve(Search& search, const Motion& motion) { return Solver(search, motion, false).run(); }

bool can_arrive(const Search& within, const Motion& motion, Tick last_tick) {
  Search search(within.workspace, within.meter);
  search.plans = false;
  search.last_tick = last_tick;
  return solve(search, motion).verdict == Verdict::found;
}

std::vector<Step> plan_to(Search& search, const Dangers& dangers, const Agent& agent, Cell cell) {
  Agent walker = agent;
  walker.goal = cell;
  walker.at_goal = AtGoal::touch;
  return Solver(search, Motion(dangers, walker, Aim::goal, search.meter), true).run().steps;
}

}  // namespace sidestep
