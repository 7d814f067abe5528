#include <set>

#include "core/questions/search.hpp"
#include "core/world/world_access.hpp"
#include "fleet/dispatch/assigner.hpp"
#include "fleet/dispatch/depot.hpp"
#include "fleet/dispatch/improver.hpp"
#include "fleet/dispatch/jams.hpp"
#include "fleet/dispatch/navigator.hpp"
#include "fleet/dispatch/queues.hpp"
#include "fleet/dispatch/tactics.hpp"
#include "fleet/dispatch/validation.hpp"
#include "sidestep/dispatch.hpp"

namespace sidestep {
namespace {

using dispatch::Depot;
using dispatch::Stopwatch;
using dispatch::Task;
using dispatch::Worker;
using dispatch::WorkerId;

/// A job is stalled once its worker has come no nearer for so many units of its effort.
constexpr std::int64_t stalled_after = 100;
/// The pairs of a worker and a job that a tick may compare, however small the fleet.
constexpr std::size_t least_pairs = 20'000;
/// The guide's share of a tick's allowance, as the poses that it may measure: about an eighth.
constexpr double poses_per_second = 8e6;
constexpr double poses_per_try = 32;

}  // namespace

struct Dispatcher::State {
  State(Scenario scenario, Options given, dispatch::Tactics chosen)
      : options(std::move(given)),
        tactics(chosen),
        warnings(std::move(scenario.warnings)),
        board(scenario, budget),
        navigator(std::move(scenario.park), budget),
        depot([&] {
          std::vector<Agent> agents = std::exchange(scenario.agents, {});
          Meter meter(budget);
          return Depot(WorldAccess::prepare(std::move(scenario), memory, meter), std::move(agents), tactics.table,
                       budget);
        }()),
        first_tick(depot.now()) {
    for (const Agent& agent : depot.agents()) {
      steps.push_back(options.plans ? std::vector{Step{agent.start, agent.start_tick}} : std::vector<Step>{});
    }
    serves.resize(steps.size());
    depot.reserve();
    if (failure = depot.danger_by(first_tick); failure) {
      fails_at_once = true;
      return;
    }
    set_errands(64);
    if (tactics.traffic) {
      navigator.rehearse(scene());
    }
    navigator.set_distances(scene());
  }

  [[nodiscard]] dispatch::Scene scene() { return depot.scene(navigator.flows()); }
  [[nodiscard]] std::int64_t rounds() const {
    return options.rounds_per_tick.value_or(std::clamp<std::int64_t>(20'000 / std::ssize(steps), 2, 32));
  }

  /// Mends the record of the last tick by the news, and then serves its stops.
  void close_tick(const News& news) {
    for (WorkerId id = 0; id < steps.size(); ++id) {
      const Depot::Slip slip = news.cells.empty() ? Depot::Slip::on_time : depot.slip_of(id, news.cells[id]);
      if (slip != Depot::Slip::on_time && options.plans) {
        const bool drops = slip == Depot::Slip::late || depot.last_step(id).counts >= depot.now();
        steps[id].resize(steps[id].size() - (drops && steps[id].size() > 1 ? 1 : 0));
        if (slip == Depot::Slip::carried) {
          steps[id].push_back({news.cells[id], depot.now()});
        }
      }
      if (std::exchange(serves[id], 0) != 0 && slip == Depot::Slip::on_time) {
        serve(id);
      }
    }
    finishing = 0;
  }

  void serve(WorkerId id) {
    const JobRecord record = options.plans ? record_of(id, depot.now()) : JobRecord{};
    Worker& worker = scene().workers[id];
    worker.errand = {};
    worker.queues = false;
    worker.distances = nullptr;
    if (board.serve(id, depot.now())) {
      ++finished;
      if (options.plans) {
        memory.make_room(records);
        records.push_back(record);
      }
    }
  }

  [[nodiscard]] JobRecord record_of(WorkerId id, std::optional<Tick> tick) const {
    const Task& task = *board.task_of(id);
    return {task.job->name, depot.agents()[id].name, task.released, tick};
  }

  /// The assigner compares so many pairs of a worker and a job for each worker.
  void set_errands(std::size_t pairs) {
    for (dispatch::Kind& kind : depot.kinds()) {
      navigator.survey(kind, depot.now() + 1);
    }
    board.release(depot.now());
    assigner.assign(board, depot.workers(), depot.now(), std::max<std::size_t>(pairs * steps.size(), least_pairs),
                    tactics.exchanges);
    navigator.set_errands(scene(), board);
  }

  void plan(Stopwatch::time_point began) {
    depot.reserve();
    if (failure = depot.danger_by(depot.now()); failure) {
      return;
    }
    set_errands(4);
    const double seconds = std::min(options.seconds_per_tick.value_or(0), 1e6);
    const double share = options.seconds_per_tick
                             ? seconds * poses_per_second
                             : static_cast<double>(rounds()) * static_cast<double>(steps.size()) * poses_per_try;
    navigator.follow_traffic(scene(), tactics.traffic ? static_cast<std::uint64_t>(std::min(share, 1e15)) : 0);
    navigator.set_distances(scene());
    depot.face_errands();
    dispatch::Navigator::weigh(scene());
    improver.rescue(scene(), budget);
    dispatch::Allowance allowance{rounds()};
    if (options.seconds_per_tick) {
      allowance.until = began +
                        std::chrono::duration_cast<Stopwatch::duration>(std::chrono::duration<double>(seconds)) -
                        closing_time;
    }
    improver.improve(scene(), allowance, budget);
    failure = depot.danger_by(depot.now() + 1);
  }

  void act() {
    if (tactics.queues) {
      queues.attend(scene());
    }
    if (tactics.jams) {
      jams.attend(scene());
    }
    depot.advance();
    actions.resize(steps.size());
    for (WorkerId id = 0; id < steps.size(); ++id) {
      const Worker& worker = depot.workers()[id];
      const Task* task = board.task_of(id);
      Action& action = actions[id];
      action.step = depot.last_step(id).began == depot.now();
      action.cell = depot.cell_of(id);
      action.heading = depot.heading_of(id);
      action.job = task != nullptr ? std::string_view{task->job->name} : std::string_view{};
      serves[id] = worker.is_on_its_stop() && worker.served_at(worker.rests_from, depot.now()) == depot.now() ? 1 : 0;
      action.finishes = serves[id] != 0 && task->served + 1 == task->job->via.size();
      finishing += action.finishes ? 1 : 0;
      if (action.step && options.plans) {
        memory.make_room(steps[id]);
        steps[id].push_back({action.cell, depot.last_step(id).counts});
      }
    }
  }

  void add_jobs(Result& result) const {
    result.finished = finished + finishing;
    result.jobs = records;
    std::set<std::string_view> stalled;
    const auto note = [&](const Task& task) {
      if (stalled.insert(task.job->name).second) {
        result.stalled.push_back(task.job->name);
      }
    };
    for (WorkerId id = 0; id < steps.size(); ++id) {
      const Worker& worker = depot.workers()[id];
      const Task* task = board.task_of(id);
      if (task == nullptr) {
        continue;
      }
      const bool finishes = serves[id] != 0 && task->served + 1 == task->job->via.size();
      if (options.plans && (task->served > 0 || serves[id] != 0)) {
        result.jobs.push_back(record_of(id, finishes ? std::optional{depot.now()} : std::nullopt));
      }
      if (serves[id] == 0 && worker.errand.cause.task == task && !worker.errand.cause.queues &&
          (worker.errand.target == dispatch::none || worker.held_up(depot.now()) >= stalled_after)) {
        note(*task);
      }
    }
    for (const auto& task : board.open()) {
      const auto is_beyond = [](const Task::Estimate& estimate) { return estimate.first == dispatch::none; };
      if (task->holder == dispatch::none && !task->estimates.empty() &&
          std::ranges::all_of(task->estimates, is_beyond)) {
        note(*task);
      }
    }
  }

  Options options;
  dispatch::Tactics tactics;
  Budget budget{options};
  Reservation memory{budget};
  std::vector<std::string> warnings;
  dispatch::Board board;
  dispatch::Navigator navigator;
  Depot depot;
  dispatch::Assigner assigner;
  dispatch::Queues queues;
  dispatch::Jams jams;
  dispatch::Improver improver;
  Tick first_tick;

  std::vector<Action> actions;
  /// By worker, whether its action serves a stop. That is noted only once it is known to have been obeyed.
  std::vector<std::uint8_t> serves;
  std::int64_t finishing = 0;
  std::int64_t finished = 0;
  std::vector<std::vector<Step>> steps;
  std::vector<JobRecord> records;
  /// What the last tick took after its planning.
  Stopwatch::duration closing_time{};

  /// Why the next tick could not be planned.
  std::optional<std::string> failure;
  /// An agent is not even safe as it appears.
  bool fails_at_once = false;
  /// Once a limit has broken off a tick, no other can be planned.
  std::optional<Limit> limit;
};

void DispatcherAccess::restart(Dispatcher& dispatcher, Scenario scenario, const Options& options,
                               dispatch::Tactics tactics) {
  dispatch::name_and_validate(scenario, options);
  dispatcher.state_ = std::make_unique<Dispatcher::State>(std::move(scenario), options, tactics);
  dispatcher.state_->options.max_seconds = std::numeric_limits<double>::infinity();
  dispatcher.state_->options.on_progress = nullptr;
}

Dispatcher::Dispatcher(Scenario scenario, const Options& options) {
  DispatcherAccess::restart(*this, std::move(scenario), options, {});
}

Dispatcher::Dispatcher(Dispatcher&& other) noexcept = default;
Dispatcher& Dispatcher::operator=(Dispatcher&& other) noexcept = default;
Dispatcher::~Dispatcher() = default;

const std::vector<Action>& Dispatcher::next(const News& news) {
  State& state = *state_;
  const Stopwatch::time_point began = Stopwatch::now();
  dispatch::require_valid(news, state.depot);
  if (!state.limit && !state.fails_at_once) {
    state.limit = tick() == dispatch::latest_tick ? Limit::ticks : limit_reached_by([&] {
      state.board.add(news.jobs, news.world ? *news.world : world(), tick());
      state.close_tick(news);
      state.depot.take(news);
      state.plan(began);
      const Stopwatch::time_point planned = Stopwatch::now();
      state.failure ? state.actions.clear() : state.act();
      state.closing_time = Stopwatch::now() - planned;
    });
  }
  return state.limit ? throw LimitReached(*state.limit) : state.actions;
}

Tick Dispatcher::tick() const { return state_->depot.now(); }
std::int64_t Dispatcher::finished() const { return state_->finished + state_->finishing; }
const World& Dispatcher::world() const { return state_->depot.world(); }

Result Dispatcher::result() const {
  const State& state = *state_;
  const bool is_found = !state.failure && !state.limit;
  const Tick through = state.fails_at_once ? tick() - 1 : tick();
  Result result{.question = Question::dispatch,
                .verdict = is_found ? Verdict::found : Verdict::undecided,
                .tick = is_found ? std::optional{through} : std::nullopt,
                .limit = state.limit,
                .searched_through = is_found ? -1 : through,
                .warnings = state.warnings,
                .reason = state.failure.value_or("")};
  for (WorkerId id = 0; id < state.steps.size(); ++id) {
    Answer& answer = result.agents.emplace_back(Answer{.name = state.depot.agents()[id].name,
                                                       .verdict = result.verdict,
                                                       .tick = result.tick,
                                                       .limit = result.limit,
                                                       .searched_through = result.searched_through});
    if (!state.fails_at_once) {
      answer.through = through;
      answer.steps = state.steps[id];
      // A slow robot sets off before the tick that its step counts in.
      answer.steps.resize(answer.steps.size() -
                          (answer.steps.size() > 1 && answer.steps.back().tick > through ? 1 : 0));
    }
  }
  state.add_jobs(result);
  return result;
}

}  // namespace sidestep
