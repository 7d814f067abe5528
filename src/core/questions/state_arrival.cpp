#include "core/questions/state_arrival.hpp"

#include "core/questions/cycle_relaxations.hpp"
#include "core/questions/solve.hpp"
#include "core/search/states/playback.hpp"

namespace sidestep {
namespace {

/// The shortcut `greedy` or `best_first`, as one of several searches that take turns.
class Contender {
 public:
  Contender(const ArrivalTask& task, StateWorld& world, const State& start, Shortcut shortcut, bool takes_part)
      : task_(&task),
        world_(&world),
        start_(start),
        shortcut_(shortcut),
        takes_part_(takes_part && task.search.is_on(shortcut)) {}

  /// The answer, if it ends within so much more work. It drops out if it runs out of memory, since a wave needs less.
  std::optional<Answer> run(std::uint64_t work) {
    bool has_ended = false;
    const auto limit = limit_reached_by([&] { has_ended = takes_part_ && (search_ ? *search_ : begin()).run(work); });
    if (limit && limit != Limit::memory) {
      throw LimitReached(*limit);
    }
    if (limit) {
      drop_out();
    }
    if (!search_) {
      return std::nullopt;
    }
    if (shortcut_ == Shortcut::best_first) {
      task_->search.rule_out(std::min({search_->labels().next_tick(), search_->wins_at(), task_->last_tick + 1}) - 1);
    }
    return has_ended ? std::optional{answer_of(*search_)} : std::nullopt;
  }

  /// Returns whether that has freed any memory.
  bool drop_out() {
    const bool had_begun = search_.has_value();
    takes_part_ = false;
    search_.reset();
    return had_begun;
  }

 private:
  BestFirst& begin() {
    const bool is_greedy = shortcut_ == Shortcut::greedy;
    if (!is_greedy) {
      world_->graph.measure(start_.held, start_.place,
                            (task_->search.any_will_do && task_->search.is_on(Shortcut::greedy) ? 1 : 32) *
                                task_->search.quick_work(task_->motion));
    }
    const StateSearch::Setting setting{is_greedy ? StateSearch::Order::progress : StateSearch::Order::arrival,
                                       &world_->graph, world_->repeating,
                                       task_->last_tick == far_future ? forever : task_->last_tick, task_->least};
    return search_.emplace(world_->space, setting, start_, task_->search.meter);
  }

  [[nodiscard]] Answer answer_of(const BestFirst& search) const {
    task_->search.count(shortcut_);
    if (search.wins_at() > task_->last_tick) {
      return search.winner() != no_label || search.labels().was_cut_short() ? task_->out_of_ticks() : no_way();
    }
    Answer answer = found_at(search.wins_at());
    answer.steps = task_->search.plans ? search.labels().plan_to(search.winner()) : std::vector<Step>{};
    return answer;
  }

  const ArrivalTask* task_;
  StateWorld* world_;
  State start_;
  Shortcut shortcut_;
  bool takes_part_;
  std::optional<BestFirst> search_;
};

/// Takes an answer of a relaxation if it is a proof, or if its plan keeps to all the rules and is as early as need be.
std::optional<Answer> verified(const ArrivalTask& task, Shortcut shortcut, std::optional<Answer> answer) {
  if (answer && answer->tick) {
    if (answer->steps.empty() || (answer->tick > task.least && !task.search.any_will_do)) {
      return std::nullopt;
    }
    Transitions transitions(task.motion, task.search.meter);
    const Relaxation true_world;
    StateSpace space(transitions, true_world, {.must_outlive = task.settles_first}, task.search.meter);
    Tick wins_at = forever;
    const auto note = [&](const State& state) { wins_at = std::min(wins_at, space.success(state)); };
    if (!play(space, answer->steps, *answer->tick, note) || wins_at != *answer->tick) {
      return std::nullopt;
    }
    answer->steps.resize(task.search.plans ? answer->steps.size() : 0);
  }
  if (answer) {
    task.search.count(shortcut);
  }
  return answer;
}

/// Nobody is earlier than an agent for which the state rules do not hold.
Answer solve_without_state_rules(ArrivalTask& task) {
  Search search = task.inner_search();
  search.plans = search.plans || task.motion.agent().wait;
  Answer answer;
  if (const auto limit = limit_reached_by([&] { answer = solve(search, task.motion.without_state_rules()); })) {
    task.search.rule_out(search.searched_through);
    throw LimitReached(*limit);
  }
  task.least = std::max(task.least, search.any_will_do ? 0 : answer.tick.value_or(0));
  task.search.rule_out(std::min(task.least - 1, task.last_tick));
  return answer;
}

}  // namespace

StateWorld::StateWorld(const Search& search, const Motion& motion, Tick from, bool must_outlive)
    : transitions(motion, search.meter),
      space(transitions, true_world, {.must_outlive = must_outlive}, search.meter),
      graph(transitions, from, search.workspace.flood(), search.workspace.shortcuts, search.meter),
      settled(Repeating::of(motion, search.meter)),
      repeating(search.is_on(Shortcut::one_lap) ? settled : Repeating{}) {
  if (repeating.period != forever) {
    search.count(Shortcut::one_lap);
  }
}

BestFirst::BestFirst(StateSpace& space, const StateSearch::Setting& setting, const State& start, Meter& meter)
    : space_(&space),
      meter_(&meter),
      takes_any_(setting.order != StateSearch::Order::arrival),
      search_(space, setting, meter) {
  search_.add(start);
  note(0);
  search_.open(0);
}

bool BestFirst::note(LabelId id) {
  if (const Tick tick = saturated_sum(space_->success(search_[id].state), search_[id].shift); tick < wins_at_) {
    wins_at_ = tick;
    winner_ = id;
  }
  return true;
}

bool BestFirst::run(std::uint64_t work) {
  const std::uint64_t enough = meter_->spent() + work;
  while (search_.has_moves() && (takes_any_ ? winner_ == no_label : search_.next_tick() < wins_at_)) {
    if (meter_->spent() > enough) {
      return false;
    }
    search_.advance([this](LabelId id) { return note(id); });
  }
  return true;
}

Answer solve_by_state_waves(const ArrivalTask& task, StateWorld& world, const State& start) {
  Search& search = task.search;
  const auto attempt = [&] {
    WaveMode mode = search.mode_of(task.motion.agent());
    mode.shows_cells = false;
    StateWave wave({task.motion, search.relaxation, search.workspace.shortcuts, search.meter}, mode,
                   {&world.transitions, &start, &world.graph, task.settles_first});
    std::optional<Cell> reached;
    const auto arrived = [&](Tick tick) {
      reached = wave.reached_goal();
      search.rule_out(reached ? tick - 1 : tick);
      return reached.has_value();
    };
    if (!arrived(start.tick) && search.sweep(wave, {.last_tick = task.last_tick}, arrived) != SweepEnd::stopped) {
      return wave.tick() < task.last_tick || wave.empty() ? no_way() : task.out_of_ticks();
    }
    Answer answer = found_at(wave.tick());
    answer.steps = search.plans ? wave.plan_to(*reached) : std::vector<Step>{};
    return answer;
  };
  const auto merit = [&](const Answer& answer) {
    return answer.tick && search.any_will_do ? forever : earlier_is_better(answer);
  };
  const Motion* motions = &task.motion;
  return start.tick > task.last_tick ? task.out_of_ticks()
                                     : decide(search, {{&motions, 1}, {&start.tick, 1}}, attempt, merit, no_way());
}

// The searches take turns, with growing allowances of work.
Answer solve_by_states(ArrivalTask& task) {
  Search& search = task.search;
  std::optional<Answer> answer;
  const std::uint64_t quick_work = search.quick_work(task.motion);
  std::uint64_t work = quick_work / 32;
  bool relaxes = search.is_on(Shortcut::without_state_rules);
  const auto relax = [&] {
    relaxes = relaxes && !search.meter.within(2 * std::max(work, quick_work), [&] {
      answer = verified(task, Shortcut::without_state_rules, solve_without_state_rules(task));
    });
    return answer.has_value();
  };
  if (!relax() && search.is_on(Shortcut::refill_chain) && task.motion.drains() && task.motion.agent().drain > 0) {
    search.meter.within(8 * quick_work,
                        [&] { answer = verified(task, Shortcut::refill_chain, plan_by_refills(task)); });
  }
  if (answer) {
    return std::move(*answer);
  }
  StateWorld world(search, task.motion, task.motion.agent().start_tick, task.settles_first);
  const auto start = world.space.start();
  if (!start || !world.graph.may_finish(start->held, start->place)) {
    return no_way();
  }
  Contender greedy(task, world, *start, Shortcut::greedy, search.any_will_do);
  Contender earliest(task, world, *start, Shortcut::best_first, true);
  for (;; work = more_work(work)) {
    // Most plans are found best first, and most proofs by the waves.
    const std::uint64_t share = work + std::min(3 * work, 16 * quick_work);
    answer = greedy.run(share);
    answer = answer || (search.any_will_do && work < quick_work / 4) ? std::move(answer) : earliest.run(share);
    const auto limit = limit_reached_by([&] {
      if (!answer && !search.meter.within(work, [&] { answer = solve_by_state_waves(task, world, *start); }) &&
          work > quick_work) {
        relax();
      }
    });
    if (limit && (limit != Limit::memory || !(earliest.drop_out() || greedy.drop_out()))) {
      throw LimitReached(*limit);
    }
    if (answer) {
      return std::move(*answer);
    }
  }
}

Answer solve_greedily(const ArrivalTask& task, const std::function<Answer()>& otherwise) {
  StateWorld world(task.search, task.motion, task.motion.agent().start_tick, task.settles_first);
  const auto start = world.space.start();
  if (!start || !world.graph.may_finish(start->held, start->place)) {
    return no_way();
  }
  Contender greedy(task, world, *start, Shortcut::greedy, true);
  for (std::uint64_t work = task.search.quick_work(task.motion);; work = more_work(work)) {
    auto answer = greedy.run(4 * work);
    if (answer || task.search.meter.within(work, [&] { answer = otherwise(); })) {
      return std::move(*answer);
    }
  }
}

}  // namespace sidestep
