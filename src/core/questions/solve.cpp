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
        last_tick_(search.last_tick),
        is_deadline_(search.is_deadline),
        // A key that is taken on the goal counts from the tick after.
        least_(motion.goal().opening_tick() - (motion.keys().empty() ? 0 : 1)) {}

  Answer run() {  // NOLINT(misc-no-recursion): each inner search has fewer choices
    if (motion_->goal().cells().empty() || !fits_at_start(*agent_, motion_->ground())) {
      return no_way();
    }
    if (motion_->has_layers()) {
      heed_closing_goal();
    }
    const bool guided = search_->is_on(Shortcut::heuristic) && (motion_->layout().real_tiles() > most_tiles_unguided ||
                                                                !motion_->is_plain() || search_->forced());
    if (std::optional<Answer> answer = guided ? try_shortcuts() : std::nullopt) {
      return std::move(*answer);
    }
    if (std::max(least_, agent_->start_tick) > last_tick_) {
      return out_of_ticks();
    }
    const auto attempt = [&] { return guided ? search_with_heuristic() : search_everywhere(); };
    ReachProof proof(*search_, *motion_);
    const OpenQuestion question{.motions = {&motion_, 1},
                                .landmarks = {&agent_->start_tick, 1},
                                .proves_worst = [&proof](std::uint64_t work) { return proof.go_on(work); }};
    return decide(*search_, question, attempt, earlier_is_better, no_way());
  }

 private:
  /// A goal that becomes deadly for good is a deadline.
  void heed_closing_goal() {
    const Tick closing = motion_->goal().closing_tick(motion_->dangers(), motion_->best_keys(), search_->meter);
    is_deadline_ = is_deadline_ || closing <= last_tick_;
    last_tick_ = std::min(last_tick_, closing);
  }

  /// Those that need no wave in the true motion, the cheapest first. It makes the heuristic on the way.
  std::optional<Answer> try_shortcuts() {  // NOLINT(misc-no-recursion)
    std::optional<Answer> answer;
    const auto settles = [&answer](std::optional<Answer> result) { return (answer = std::move(result)).has_value(); };
    const bool probes = search_->is_on(Shortcut::probe) && suits_probe(*motion_);
    const bool has_only_keys = motion_->has_layers() && !motion_->has_stops();
    if ((has_only_keys && settles(search_with_every_key())) || (!probes && settles(search_sparsely()))) {
      return answer;
    }
    if (goal_is_walled_in_for_good() || !measure()) {
      return no_way();
    }
    (void)((probes && (settles(search_cell_by_cell()) || settles(search_sparsely()))) ||
           (!has_only_keys && has_many_choices() && settles(search_with_every_key())) ||
           (motion_->has_layers() && settles(search_with_few_keys())));
    return answer;
  }

  /// What follows from a search that has found a plan at `tick`, or shown that none arrives earlier.
  std::optional<Answer> conclude(Shortcut shortcut, SparseResult result) {
    if (result.tick == forever) {
      return no_way();
    }
    search_->rule_out(std::min(result.tick - 1, last_tick_));
    if (!result.found) {
      return result.tick > last_tick_ && is_deadline_ ? std::optional{no_way()} : std::nullopt;
    }
    search_->count(shortcut);
    Answer answer = found_at(result.tick);
    answer.steps = std::move(result.steps);
    return answer;
  }

  /// The answer, if A* finds it soon. Where all steps cost the same, the probe and the vector wave do better.
  std::optional<Answer> search_sparsely() {
    if (!search_->is_on(Shortcut::sparse_search) || motion_->is_plain() || !SparseSearch::suits(*motion_)) {
      return std::nullopt;
    }
    return conclude(Shortcut::sparse_search,
                    search_->workspace.sparse_search().run(*motion_, last_tick_, search_->plans, search_->meter));
  }

  /// The earliest plan, if a probe finds it.
  std::optional<Answer> search_cell_by_cell() {
    Workspace& workspace = search_->workspace;
    if (least_ > last_tick_ || (motion_->has_layers() && heuristic_->tour() == nullptr)) {
      return std::nullopt;
    }
    workspace.hazards().start(*motion_, search_->relaxation, search_->meter);
    const ProbeTask task{*motion_, workspace.hazards(), least_, last_tick_, settles_first_, search_->plans};
    return conclude(Shortcut::probe, motion_->has_layers()
                                         ? probe(task, *heuristic_->tour(), workspace.flood(), search_->meter)
                                         : probe(task, *heuristic_, search_->meter));
  }

  /// Finds how early the agent can be at best. False if the walls and locks leave it no way.
  bool measure() {
    const std::uint64_t spent_before = search_->meter.spent();
    const auto with_costs = [this](const Cells& target, std::span<const TileSet* const> origins, DistanceTable& table) {
      search_->count(Shortcut::costed_heuristic);
      return measure_effort(*search_, *motion_, target, origins, table);
    };
    Workspace& workspace = search_->workspace;
    heuristic_.emplace(*motion_, workspace.flood(), workspace.goal_floods(),
                       search_->is_on(Shortcut::costed_heuristic) ? MeasureEffort{with_costs} : nullptr,
                       workspace.shortcuts, search_->meter);
    if (!heuristic_->has_way()) {
      return false;
    }
    search_->count(Shortcut::heuristic);
    measuring_work_ = search_->meter.spent() - spent_before;
    measured_steps_ = heuristic_->known_steps();
    least_ = std::max(least_, tick_after(heuristic_->distance()));
    search_->rule_out(std::min(least_ - 1, last_tick_));
    return true;
  }

  [[nodiscard]] Answer out_of_ticks() const {
    if (!is_deadline_) {
      search_->run_out_of_ticks();
    }
    return no_way();
  }

  [[nodiscard]] bool has_many_choices() const {
    return motion_->choices() >= (search_->forced() ? 1 : many_choices) ||
           motion_->needless_stops() >= (search_->forced() ? 1 : many_stops);
  }

  /// The answer in another motion, through `last_tick`; undecided if that is too much work.
  Answer solve_instead(const Motion& motion, Search& search) const {  // NOLINT(misc-no-recursion)
    Answer answer;
    search.meter.within(20'000'000 + 16'384 * motion.layout().real_tiles(),
                        [&] { answer = Solver(search, motion, settles_first_).run(); });
    return answer;
  }

  /// Nobody is earlier than an agent that has every key and no stops. If that agent's plan has no use for them, it is
  /// the answer.
  std::optional<Answer> search_with_every_key() {  // NOLINT(misc-no-recursion)
    if (!search_->is_on(Shortcut::fewer_choices)) {
      return std::nullopt;
    }
    const Motion relaxed = motion_->without_choices();
    Search search(search_->workspace.inner(), search_->meter);
    search.is_deadline = is_deadline_;
    search.last_tick = last_tick_;
    // The plan of an agent that may not wait has a step for every tick, and may be far too long to keep.
    search.plans = !motion_->has_stops() && agent_->wait;
    Answer easier;
    if (const auto limit = limit_reached_by([&] { easier = solve_instead(relaxed, search); })) {
      search_->rule_out(search.searched_through);
      throw LimitReached(*limit);
    }
    least_ = std::max(least_, easier.tick.value_or(0));
    if (easier.verdict != Verdict::impossible && (easier.steps.empty() || uses_keys(easier.steps))) {
      return std::nullopt;
    }
    search_->count(Shortcut::fewer_choices);
    easier.steps.resize(search_->plans ? easier.steps.size() : 0);
    return easier;
  }

  [[nodiscard]] bool uses_keys(std::span<const Step> steps) const {
    HazardView& hazards = search_->workspace.hazards();
    hazards.start(*motion_, search_->relaxation, search_->meter);
    return std::ranges::any_of(
        steps, [&](Step step) { return hazards.inventory_matters_on(motion_->layout().place_of(step.cell)); });
  }

  /// If an agent that takes only the keys of the shortest tour arrives as early as any can, that is the answer.
  std::optional<Answer> search_with_few_keys() {  // NOLINT(misc-no-recursion)
    if (!search_->is_on(Shortcut::fewer_choices) || heuristic_->tour() == nullptr || least_ > last_tick_) {
      return std::nullopt;
    }
    IndexSet keys;
    for (const StopGraph::Node* stop : heuristic_->tour()->route()) {
      keys = stop->is_key ? keys.with(stop->index) : keys;
    }
    const Motion restricted = motion_->taking_only(keys);
    if (restricted.choices() == motion_->choices()) {
      return std::nullopt;
    }
    Search search(search_->workspace.inner(), search_->meter);
    search.plans = search_->plans;
    search.is_deadline = true;
    search.last_tick = least_;
    Answer answer = solve_instead(restricted, search);
    if (!answer.tick) {
      return std::nullopt;
    }
    search_->count(Shortcut::fewer_choices);
    return answer;
  }

  Answer search_with_heuristic() {
    const std::uint64_t spent_before = search_->meter.spent() - measuring_work_;
    auto known = search_narrowly();
    if (!known) {
      return widen(spent_before);
    }
    const Tick bound = *known->tick - 1;
    auto better = bound < least_ ? std::nullopt : sweep(horizon(bound, bound), bound, true);
    return std::move(better ? *better : *known);
  }

  /// Looks for any plan where few tiles will do: on a wide map along one of the many shortest ways, and if the goal
  /// opens late, by hurrying there to wait. A plan that arrives at the least tick is the earliest; another is a bound.
  std::optional<Answer> search_narrowly() {
    if (const std::vector<TileIndex> lane = choose_lane(); !lane.empty()) {
      search_->count(Shortcut::lane);
      const Tick bound = tick_after(heuristic_->distance() + first_slack());
      const Tick last_tick = std::min(std::max(bound, least_), last_tick_);
      Horizon narrow = horizon(bound, last_tick);
      narrow.lane = lane;
      if (auto answer = sweep(narrow, last_tick, false)) {
        return answer;
      }
    }
    for (Tick slack = first_slack();
         search_->is_on(Shortcut::early_wait) && tick_after(heuristic_->distance() + 2 * slack) < least_; slack *= 3) {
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
    if (!search_->is_on(Shortcut::lane) || motion_->has_layers() ||
        (!motion_->has_unit_costs() && !takes_side_steps_ && !search_->forced())) {
      return {};
    }
    return lane_from(motion_->layout().tile_of(agent_->start), *heuristic_, motion_->layout(),
                     search_->forced() ? 0 : least_saving_of_lane);
  }

  /// Tries ever later bounds on the arrival. Each drops only the tiles that are too far from the goal for it, so the
  /// first that succeeds is the earliest. The work since `spent_before` sets how much may go into looking from the
  /// other end.
  Answer widen(std::uint64_t spent_before) {
    for (Tick slack = first_slack(); search_->is_on(Shortcut::later_bound) && slack <= most_slack();
         slack = next_slack(slack)) {
      const Tick bound = std::min(saturated_sum(least_, ticks_for(agent_->speed, slack)), last_tick_);
      if (auto answer = sweep(horizon(bound, bound), bound, true)) {
        return std::move(*answer);
      }
      if (bound == last_tick_ && is_deadline_) {
        return no_way();
      }
      if (bound == last_tick_) {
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
    const Tick grown = slack * (heuristic_->tour() != nullptr ? 2 : 3);
    // A deadline that is near is the only other bound worth a try.
    if (is_deadline_ && last_tick_ - least_ <= most_slack() && !motion_->has_layers()) {
      return std::max(grown, last_tick_ - least_);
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
    // A deadline still drops the layers that are too far from the goal.
    const bool is_bounded = heuristic_ && is_deadline_ && motion_->has_layers();
    if (auto answer = sweep(is_bounded ? horizon(last_tick_, last_tick_) : Horizon{}, last_tick_, true)) {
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
    if (!search_->is_on(Shortcut::walled_goal) || !motion_->is_plain() ||
        motion_->dangers().base().frame_table() != nullptr) {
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
  // NOLINTNEXTLINE(misc-no-recursion): once
  std::optional<Answer> sweep(const Horizon& horizon, Tick last_tick, bool complete) {
    assert(agent_->start_tick <= last_tick);
    WaveMode mode = search_->mode_of(*agent_);
    mode.lazy = may_be_lazy(*motion_);
    mode.shows_cells = false;
    mode.side_steps =
        takes_side_steps_ && heuristic_ && last_tick - agent_->start_tick <= 4 * heuristic_->steps() + 4'096;
    forward_ = {};
    forward_ = search_->start_forward(*motion_, mode, horizon);
    Wave& wave = *forward_.wave;

    std::optional<Cell> reached;
    const auto arrived = [&](Tick tick) {
      if (wave.gave_up()) {
        return true;
      }
      // An easier world may beat what a relaxation of the inventory has shown.
      if (tick >= least_ || motion_->has_layers()) {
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

  Search* search_;
  const Motion* motion_;
  const Agent* agent_;
  bool settles_first_;
  /// As in Search.
  Tick last_tick_;
  bool is_deadline_;
  /// No plan arrives before this.
  Tick least_;
  /// Whether to try the vector wave though the motion is not plain. It is cleared if that gives up.
  bool takes_side_steps_ = search_->is_on(Shortcut::side_steps) && !motion_->is_plain() && SideSteps::suits(*motion_);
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
