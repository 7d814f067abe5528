#include <set>

#include "base/lists.hpp"
#include "core/model/field_checks.hpp"
#include "core/questions/search.hpp"
#include "core/world/world_access.hpp"
#include "fleet/dispatch/assigner.hpp"
#include "fleet/dispatch/depot.hpp"
#include "fleet/dispatch/improver.hpp"
#include "fleet/dispatch/jams.hpp"
#include "fleet/dispatch/navigator.hpp"
#include "fleet/dispatch/tactics.hpp"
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

void require_fleet_rules(std::span<const Agent> agents, Rules rules, DungeonKeys keys) {
  if (rules.order != Order::together) {
    throw InputError("dispatch needs the order 'together'");
  }
  for (const Agent& agent : agents) {
    require_supported(agent, keys, Question::dispatch);
  }
}

/// Names the agents and jobs, and gives the agents their bodies.
void prepare_for_dispatch(Scenario& scenario, const Options& options) {
  if (options.threads < 1 || options.rounds_per_tick.value_or(1) < 1 || !(options.seconds_per_tick.value_or(1) > 0)) {
    throw InputError("threads and rounds_per_tick must be at least 1, and seconds_per_tick above 0");
  }
  if (options.rounds_per_tick && options.seconds_per_tick) {
    throw InputError("give rounds_per_tick or seconds_per_tick, not both");
  }
  if (scenario.agents.empty()) {
    throw InputError("there are no agents to plan for");
  }
  if (scenario.since > dispatch::latest_tick) {
    throw InputError("dispatch cannot begin after tick " + std::to_string(dispatch::latest_tick));
  }
  assign_names(scenario.agents);
  for (Agent& agent : scenario.agents) {
    agent = with_body(std::move(agent), scenario.robot_radius);
    agent.goal = {};
    validate(agent, scenario.grid, agent.radius);
    require_true_diagonals(agent);
    if (agent.speed.steps() > agent.speed.ticks()) {
      FieldChecks("agent", agent.name).fail("speed", "is " + agent.speed.to_string() + "; dispatch needs at most 1");
    }
  }
  require_fleet_rules(scenario.agents, scenario.rules, DungeonKeys::of(scenario));
  name_and_validate_jobs(scenario);
}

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
      is_stillborn = true;
      return;
    }
    set_errands(64);
    tactics.traffic ? navigator.rehearse(scene()) : void();
    navigator.set_distances(scene());
  }

  [[nodiscard]] dispatch::Scene scene() { return depot.scene(navigator.flows()); }
  [[nodiscard]] std::int64_t rounds() const {
    return options.rounds_per_tick.value_or(std::clamp<std::int64_t>(20'000 / std::ssize(steps), 2, 32));
  }

  void require_valid(const News& news) const {
    for (const std::size_t count : {news.cells.size(), news.headings.size()}) {
      if (count != 0 && count != steps.size()) {
        throw InputError("the news must have a cell and a heading for each agent or for none, but has " +
                         std::to_string(count) + " for " + counted(std::ssize(steps), "agent"));
      }
    }
    const World& world = news.world ? *news.world : depot.world();
    if (world.width() != depot.world().width() || world.height() != depot.world().height()) {
      throw InputError("the new world must have the size of the old");
    }
    if (news.world && world.since() > depot.now() + 1) {
      throw InputError("the new world begins at tick " + std::to_string(world.since()) + ", but the next tick is " +
                       std::to_string(depot.now() + 1));
    }
    require_fleet_rules(depot.agents().first(news.world ? 1 : 0), world.rules(), WorldAccess::dungeon_keys(world));
    std::map<std::pair<int, int>, WorkerId> taken;
    const bool any_slips = std::ranges::any_of(news.cells, [&, id = WorkerId{0}](Cell cell) mutable {
      return depot.slip_of(id++, cell) != Depot::Slip::none_;
    });
    for (WorkerId id = 0; id < news.cells.size() && any_slips; ++id) {
      const Agent& agent = depot.agents()[id];
      const bool slips = depot.slip_of(id, news.cells[id]) != Depot::Slip::none_;
      const Cell cell = news.cells[id];
      if (slips && !world.is_floor(cell)) {
        throw InputError("agent '" + agent.name + "' is said to be on " + cell_text(cell) + ", which is not floor");
      }
      if (const auto [other, is_new] =
              agent.start_tick > depot.now() ? std::pair{taken.end(), true} : taken.try_emplace({cell.x, cell.y}, id);
          !is_new) {
        throw InputError("agents '" + depot.agents()[other->second].name + "' and '" + agent.name +
                         "' are both said to be on " + cell_text(cell));
      }
    }
  }

  /// Mends the record of the last tick by the news, and then serves its stops.
  void close_tick(const News& news) {
    for (WorkerId id = 0; id < steps.size(); ++id) {
      const Depot::Slip slip = news.cells.empty() ? Depot::Slip::none_ : depot.slip_of(id, news.cells[id]);
      if (slip != Depot::Slip::none_ && options.plans) {
        const bool drops = slip == Depot::Slip::late || depot.last_step(id).counts >= depot.now();
        steps[id].resize(steps[id].size() - (drops && steps[id].size() > 1 ? 1 : 0));
        slip == Depot::Slip::carried ? steps[id].push_back({news.cells[id], depot.now()}) : void();
      }
      if (std::exchange(serves[id], 0) != 0 && slip == Depot::Slip::none_) {
        serve(id);
      }
    }
    finishing = 0;
  }

  void serve(WorkerId id) {
    const JobRecord record = options.plans ? record_of(id, depot.now()) : JobRecord{};
    Worker& worker = scene().workers[id];
    worker.errand = {};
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
    assigner.assign(board, depot.workers(), depot.now(), std::max<std::size_t>(pairs * steps.size(), 20'000),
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
                             ? seconds * 1e6 * 8
                             : static_cast<double>(rounds()) * static_cast<double>(steps.size()) * 16;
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
    tactics.jams ? jams.attend(scene()) : void();
    depot.advance();
    actions.resize(steps.size());
    for (WorkerId id = 0; id < steps.size(); ++id) {
      const Worker& worker = depot.workers()[id];
      const Task* task = board.task_of(id);
      Action& action = actions[id];
      action.step = depot.last_step(id).began == depot.now();
      action.cell = depot.cell_of(id);
      action.heading = depot.heading_of(id);
      task != nullptr ? void(action.job = task->job->name) : action.job.clear();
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
      stalled.insert(task.job->name).second ? result.stalled.push_back(task.job->name) : void();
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
      const Tick patience = worker.kind->pace().ticks_for_units(stalled_after);
      if (serves[id] == 0 && worker.errand.cause.task == task &&
          (worker.errand.target == dispatch::none || depot.now() - worker.errand.progressed >= patience)) {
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
  bool is_stillborn = false;
  /// Once a limit has broken off a tick, no other can be planned.
  std::optional<Limit> limit;
};

void DispatcherAccess::restart(Dispatcher& dispatcher, Scenario scenario, const Options& options,
                               dispatch::Tactics tactics) {
  prepare_for_dispatch(scenario, options);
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
  state.require_valid(news);
  if (!state.limit && !state.is_stillborn) {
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
  const Tick through = state.is_stillborn ? tick() - 1 : tick();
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
    if (!state.is_stillborn) {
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
