#include "core/questions/solve.hpp"

#include "core/questions/arrival_task.hpp"
#include "core/questions/backward.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/state_arrival.hpp"
#include "core/search/sparse/monotone_plan.hpp"
#include "core/search/sparse/probe.hpp"

namespace sidestep {
namespace {

/// On a map of no more tiles, the vector wave is quicker than a search that is guided to the goal.
constexpr std::size_t most_tiles_of_small_map = 6;
/// With so many stops in order, a search without them is cheap enough to try first.
constexpr std::size_t many_stops = 16;

/// Tries the searches in turn, the cheapest first. Each gives the answer or gives up, but for the last.
class Solver {
 public:
  Solver(Search& search, const Motion& motion)
      : search_(&search),
        motion_(&motion),
        task_{.search = search,
              .motion = motion,
              .settles_first = search.must_outlive || motion.agent().at_goal == AtGoal::stay,
              // A key that is taken on the goal counts from the tick after.
              .least = motion.goal().opening_tick() - (motion.keys().empty() ? 0 : 1)} {}

  Answer run() {
    if (motion_->goal().cells().empty() || !fits_at_start(motion_->agent(), motion_->ground())) {
      return no_way();
    }
    if (motion_->has_layers() || motion_->has_state_rules()) {
      heed_closing_goal();
    }
    if (motion_->has_state_rules()) {
      return solve_by_states(task_);
    }
    const bool guided = search_->is_on(Shortcut::heuristic) && (!is_small() || !motion_->is_plain());
    if (is_in_crowd() && settles(search_sparsely(true))) {
      return std::move(answer_);
    }
    if (!guided || !(settles(search_monotone_ways()) || settles_without_waves() || settles_in_relaxations())) {
      answer_ = run_waves();
    }
    return std::move(answer_);
  }

 private:
  bool settles(std::optional<Answer> answer) {
    if (answer) {
      answer_ = std::move(*answer);
    }
    return answer.has_value();
  }

  [[nodiscard]] bool is_small() const {
    return motion_->layout().real_tiles() <= most_tiles_of_small_map && !search_->forced();
  }

  /// The true efforts to its goal are then worth finding. Where all steps cost the same, a flood gives them sooner.
  [[nodiscard]] bool is_in_crowd() const {
    return search_->is_on(Shortcut::kept_flood) &&
           (search_->forced() || GoalEfforts::pays_for(search_->crowd, motion_->layout())) &&
           GoalEfforts::suits(*motion_);
  }

  HazardView& started_hazards() {
    if (!std::exchange(has_started_hazards_, true)) {
      search_->workspace.hazards().start(*motion_, search_->relaxation, search_->meter);
    }
    return search_->workspace.hazards();
  }

  /// A goal that becomes deadly for good is a deadline.
  void heed_closing_goal() {
    // One that is `unhurt` may appear on it even later.
    const Tick closing =
        std::max(motion_->goal().closing_tick(motion_->dangers(), motion_->best_keys(), search_->meter),
                 motion_->agent().state.unhurt ? motion_->agent().start_tick : 0);
    task_.is_deadline = task_.is_deadline || closing <= task_.last_tick;
    task_.last_tick = std::min(task_.last_tick, closing);
  }

  /// The searches that need no wave in the true motion. It makes the heuristic on the way.
  bool settles_without_waves() {
    const bool probes = search_->is_on(Shortcut::probe) && suits_probe(*motion_);
    const bool relaxes = search_->is_on(Shortcut::fewer_choices) && motion_->has_layers() && search_->gives_keys &&
                         !motion_->takes_keys_in_order();
    if ((relaxes && !motion_->has_stops() && settles(solve_with_every_key(task_))) ||
        (!probes && settles(search_sparsely()))) {
      return true;
    }
    if (goal_is_walled_in_for_good() || !measure()) {
      return settles(no_way());
    }
    const bool has_many =
        search_->has_many_choices(*motion_) || motion_->needless_stops() >= (search_->forced() ? 1 : many_stops);
    return (probes && (settles(search_cell_by_cell()) || (!is_small() && settles(search_sparsely())))) ||
           (relaxes && motion_->has_stops() && has_many && settles(solve_with_every_key(task_))) ||
           (relaxes && has_tour_of_keys() && task_.least <= task_.last_tick &&
            settles(solve_along_tour(task_, *heuristic_->tour())));
  }

  /// Where there are relaxations with far fewer states, the waves get only a little work before those are tried.
  bool settles_in_relaxations() {
    const bool frees_steps = search_->is_on(Shortcut::free_steps) && !motion_->has_free_steps() && !motion_->is_plain();
    const bool gives_keys = search_->gives_keys && search_->has_many_choices(*motion_) && has_tour_of_keys();
    return (frees_steps || gives_keys) &&
           (search_->meter.within(search_->quick_work(*motion_), [this] { answer_ = run_waves(); }) ||
            (frees_steps && settles(solve_with_free_steps(task_))) ||
            (gives_keys && settles(solve_with_keys_given(task_, *heuristic_->tour()))));
  }

  [[nodiscard]] bool has_tour_of_keys() const { return heuristic_->tour() != nullptr && !motion_->keys().empty(); }

  [[nodiscard]] Answer run_waves() {
    return std::max(task_.least, motion_->agent().start_tick) > task_.last_tick
               ? task_.out_of_ticks()
               : solve_by_waves(task_, heuristic_ ? &*heuristic_ : nullptr, measuring_work_);
  }

  /// What follows from a search that has found a plan at `tick`, or shown that none arrives earlier.
  std::optional<Answer> conclude(Shortcut shortcut, SparseResult result) {
    if (result.tick == forever) {
      return no_way();
    }
    search_->rule_out(std::min(result.tick - 1, task_.last_tick));
    if (!result.found) {
      first_untried_ = std::max(first_untried_, result.tick);
      return result.tick > task_.last_tick && task_.is_deadline ? std::optional{no_way()} : std::nullopt;
    }
    search_->count(shortcut);
    Answer answer = found_at(result.tick);
    answer.steps = search_->plans ? std::move(result.steps) : std::vector<Step>{};
    return answer;
  }

  std::optional<Answer> search_monotone_ways() {
    if (!search_->is_on(Shortcut::monotone_plan) || !suits_monotone_plan(*motion_)) {
      return std::nullopt;
    }
    return conclude(Shortcut::monotone_plan,
                    monotone_plan(*motion_, task_.last_tick, started_hazards(), search_->meter));
  }

  /// The answer, if A* finds it soon. Where all steps cost the same, the probe and the vector wave do better.
  std::optional<Answer> search_sparsely(bool is_exact = false) {
    if (!search_->is_on(Shortcut::sparse_search) || motion_->is_plain() || !SparseSearch::suits(*motion_)) {
      return std::nullopt;
    }
    return conclude(Shortcut::sparse_search,
                    search_->workspace.sparse_search().run(*motion_, task_.last_tick, search_->plans, is_exact,
                                                           search_->workspace.shortcuts, search_->meter));
  }

  /// The earliest plan, if a probe finds it.
  std::optional<Answer> search_cell_by_cell() {
    Workspace& workspace = search_->workspace;
    if (task_.least > task_.last_tick || (motion_->has_layers() && heuristic_->tour() == nullptr)) {
      return std::nullopt;
    }
    const Tick least = std::max(task_.least, first_untried_);
    const ProbeTask task{*motion_, started_hazards(), least, task_.last_tick, task_.settles_first, search_->plans};
    return conclude(Shortcut::probe, motion_->has_layers()
                                         ? probe(task, *heuristic_->tour(), workspace.flood(), search_->meter)
                                         : probe(task, *heuristic_, search_->meter));
  }

  /// Finds how early the agent can be at best. False if the walls and locks leave it no way.
  bool measure() {
    const std::uint64_t spent_before = search_->meter.spent();
    const auto with_costs = [this](const TileSet& target, std::span<const TileSet* const> origins,
                                   DistanceTable& table) {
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
    task_.measured_steps = heuristic_->known_steps();
    task_.least = std::max(task_.least, task_.tick_after(heuristic_->distance()));
    search_->rule_out(std::min(task_.least - 1, task_.last_tick));
    return true;
  }

  bool goal_is_walled_in_for_good() {
    const TileSet& goal = motion_->goal().cells();
    return goal.size() == 1 && motion_->is_plain() &&
           deadly_span_at(motion_->dangers().base(), {}, goal[0].tile, far_future, search_->meter).cells.any() &&
           goal_is_walled_in(task_, 512, 8);
  }

  Search* search_;
  const Motion* motion_;
  ArrivalTask task_;
  Answer answer_;
  /// No plan of the true world arrives before this. An easier one may, so it is not the task's `least`.
  Tick first_untried_ = 0;
  bool has_started_hazards_ = false;
  std::optional<Heuristic> heuristic_;
  std::uint64_t measuring_work_ = 0;
};

}  // namespace

Answer solve(Search& search, const Motion& motion) { return Solver(search, motion).run(); }

Answer solve_any(Search& search, const Motion& motion) {
  Answer answer;
  if (search.meter.within(search.quick_work(motion), [&] { answer = solve(search, motion); })) {
    return answer;
  }
  search.any_will_do = true;
  const auto otherwise = [&] { return solve(search, motion); };
  const bool is_greedy = search.is_on(Shortcut::greedy) && motion.has_layers() && !motion.has_state_rules();
  answer = is_greedy ? solve_greedily({search, motion}, otherwise) : otherwise();
  answer.earliest = !answer.tick || *answer.tick <= search.searched_through + 1;
  return answer;
}

bool can_arrive(const Search& within, const Motion& motion, Tick last_tick) {
  Search search(within.workspace, within.meter);
  search.plans = false;
  search.any_will_do = true;
  search.last_tick = last_tick;
  return solve(search, motion).verdict == Verdict::found;
}

Answer solve_for_rest(const Search& within, const Motion& motion, Cell cell) {
  Search search(within.workspace, within.meter);
  search.plans = within.plans;
  search.must_outlive = true;
  return solve(search, motion.heading_for({patch_of(cell, motion.layout())}));
}

}  // namespace sidestep
