#include "core/questions/arrival_task.hpp"
#include "core/questions/solve.hpp"

namespace sidestep {
namespace {

/// Undecided if that is too much work.
Answer solve_instead(const ArrivalTask& task, Search& search, const Motion& motion) {
  Answer answer;
  const auto limit = limit_reached_by([&] {
    search.meter.within(50'000'000 + 16'384 * motion.layout().real_tiles(), [&] { answer = solve(search, motion); });
  });
  // A restriction has a deadline, so only a relaxation runs out of ticks.
  if (limit) {
    task.search.rule_out(limit == Limit::ticks ? search.searched_through : -1);
    throw LimitReached(*limit);
  }
  return answer;
}

/// The answer in a relaxation, if it is the true one. Otherwise it adds to `fetched` the keys that the plan may use.
std::optional<Answer> solve_relaxed(ArrivalTask& task, const Motion& relaxed, IndexSet& fetched) {
  Search search = task.inner_search();
  search.gives_keys = false;
  // The plan of an agent that may not wait has a step for every tick, and may be far too long to keep.
  search.plans = relaxed.has_stops() == task.motion.has_stops() && relaxed.agent().wait;
  Answer answer = solve_instead(task, search, relaxed);
  task.least = std::max(task.least, search.any_will_do ? 0 : answer.tick.value_or(0));

  const std::size_t fetched_before = fetched.size();
  HazardView& hazards = task.search.workspace.hazards();
  hazards.start(task.motion, task.search.relaxation, search.meter);
  for (const Step step : answer.steps) {
    hazards.add_keys_that_matter(task.motion.layout().place_of(step.cell), fetched);
  }
  if (answer.verdict != Verdict::impossible && (answer.steps.empty() || fetched.size() > fetched_before)) {
    return std::nullopt;
  }
  search.count(Shortcut::fewer_choices);
  answer.steps.resize(task.search.plans ? answer.steps.size() : 0);
  return answer;
}

/// The keys on a tour's route, in its order.
std::vector<Key> keys_of(Tour& tour) {
  std::vector<Key> keys;
  for (const StopGraph::Node* stop : tour.route()) {
    if (stop->is_key) {
      keys.push_back(stop->index);
    }
  }
  return keys;
}

}  // namespace

std::optional<Answer> solve_with_every_key(ArrivalTask& task) {
  IndexSet fetched = task.motion.first_inventory().keys;
  return solve_relaxed(task, task.motion.without_choices(), fetched);
}

std::optional<Answer> solve_along_tour(const ArrivalTask& task, Tour& tour) {
  constexpr Tick room_for_dodging = 64;
  Search search = task.inner_search();
  const Tick ample = search.any_will_do ? task.tick_after(2 * WideTick{tour.distance()} + room_for_dodging) : 0;
  search.is_deadline = true;
  search.last_tick = std::min(task.last_tick, std::max(task.least, ample));
  Answer answer = solve_instead(task, search, task.motion.taking_in_order(keys_of(tour)));
  if (!answer.tick) {
    return std::nullopt;
  }
  search.count(Shortcut::fewer_choices);
  return answer;
}

std::optional<Answer> solve_with_keys_given(ArrivalTask& task, Tour& tour) {
  IndexSet fetched = task.motion.first_inventory().keys;
  for (const Key key : keys_of(tour)) {
    fetched.add(key);
  }
  std::optional<Answer> answer;
  const std::size_t count = task.motion.keys().size();
  for (std::size_t before = count;
       !answer && fetched.size() < count && std::exchange(before, fetched.size()) != fetched.size();) {
    IndexSet given;
    for (Key key = 0; key < count; ++key) {
      if (!fetched.has(key)) {
        given.add(key);
      }
    }
    answer = solve_relaxed(task, task.motion.giving(given), fetched);
  }
  return answer;
}

std::optional<Answer> solve_with_free_steps(const ArrivalTask& task) {
  Search search = task.inner_search();
  search.any_will_do = true;
  search.plans = false;
  if (solve_instead(task, search, task.motion.with_free_steps()).verdict != Verdict::impossible) {
    return std::nullopt;
  }
  search.count(Shortcut::free_steps);
  return no_way();
}

}  // namespace sidestep
