#include "planner/request.hpp"

#include <cassert>
#include <numeric>
#include <tuple>

#include "core/model/cell_text.hpp"
#include "core/model/robot.hpp"
#include "core/model/validate.hpp"
#include "core/questions/fit.hpp"
#include "core/questions/maps.hpp"
#include "core/questions/parallel.hpp"
#include "core/questions/questions.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

constexpr std::size_t most_threads = 256;

/// What an extra may take, in units of some 10 ns.
std::uint64_t share_of_extra(const World& world) {
  return 40'000'000 + 16 * static_cast<std::uint64_t>(world.grid().width()) * world.grid().height();
}

/// Runs `work(search, dangers)` within a share of work, and notes in the answer if that was not enough.
template <class Work>
void add_extra(Extra extra, const World& world, const Agent& agent, const Search& within, Answer& answer, Work work) {
  Meter meter(within.meter.budget());
  Search search(within.workspace, meter);
  bool settled = false;
  limit_reached_by([&] {
    const auto dangers = WorldAccess::dangers_for(world, agent, meter.budget());
    settled = meter.within(share_of_extra(world), [&] { work(search, *dangers); });
  });
  if (!settled) {
    answer.omitted.push_back(extra);
  }
}

void add_closest(const World& world, const Agent& agent, const Search& within, Answer& answer) {
  add_extra(Extra::closest, world, agent, within, answer,
            [&](Search& search, const Dangers& dangers) { answer.closest = closest(search, dangers, agent); });
}

Answer ask_one(Search& search, const World& world, const Agent& agent, Question question) {
  if (question == Question::margin) {
    return margin(search, world, agent);
  }
  const auto dangers = WorldAccess::dangers_for(world, agent, search.meter.budget());
  if (question == Question::latest) {
    return latest(search, *dangers, agent);
  }
  if (question == Question::stuck) {
    return stuck(search, world, *dangers, agent);
  }
  if (question == Question::solve && search.meter.budget().options().any) {
    return solve_any(search, Motion(*dangers, agent, Aim::stops_and_goal, search.meter));
  }
  return question == Question::survive ? survive(search, *dangers, agent) : solve(search, *dangers, agent);
}

Agent chosen_agent(std::vector<Agent>& agents, const std::string& name) {
  const auto found =
      std::ranges::find_if(agents, [&](const Agent& agent) { return name.empty() || agent.name == name; });
  if (found == agents.end()) {
    throw InputError("no agent is named '" + name + "'; the first is '" + agents.front().name + "'");
  }
  return std::move(*found);
}

/// Whether all have one goal, and the same steps to it.
bool share_ways(std::span<const Agent> agents) {
  const auto ways_of = [](const Agent& agent) {
    return std::tie(agent.goal, agent.at_goal, agent.moves, agent.corners, agent.diagonal_cost, agent.radius,
                    agent.size);
  };
  return std::ranges::all_of(agents, [&](const Agent& agent) { return ways_of(agent) == ways_of(agents.front()); });
}

/// Sets the top verdict, tick and limit from the agents'.
void sum_up(Result& result) {
  const bool earliest = result.question == Question::latest || result.question == Question::survive ||
                        result.question == Question::margin || result.question == Question::stuck;
  // One agent that fails decides the whole. For `stuck`, to be found is to fail.
  const Verdict failure = result.question == Question::stuck ? Verdict::found : Verdict::impossible;
  result.verdict = failure == Verdict::found ? Verdict::impossible : Verdict::found;
  for (const Answer& answer : result.agents) {
    if (answer.verdict == failure) {
      result.verdict = failure;
    } else if (answer.verdict == Verdict::undecided && result.verdict != failure) {
      result.verdict = Verdict::undecided;
      result.searched_through =
          result.limit ? std::min(result.searched_through, answer.searched_through) : answer.searched_through;
      result.limit = result.limit ? result.limit : answer.limit;
    }
    if (answer.tick && (!result.tick || (earliest ? answer.tick < result.tick : answer.tick > result.tick))) {
      result.tick = answer.tick;
    }
  }
  if (result.verdict != Verdict::found) {
    result.tick.reset();
  }
  if (result.verdict != Verdict::undecided) {
    result.limit.reset();
    result.searched_through = -1;
  }
}

}  // namespace

void mark_undecided(Result& result, Limit limit, Tick searched_through) {
  const auto mark = [&](auto& part) {
    part.verdict = Verdict::undecided;
    part.tick.reset();
    part.limit = limit;
    part.searched_through = searched_through;
  };
  mark(result);
  std::ranges::for_each(result.agents, mark);
}

void require_valid(const Options& options) {
  if (options.max_ticks < 0 || !(options.max_seconds >= 0) || options.retries < 0) {
    throw InputError("max_ticks, max_seconds and retries must not be negative");
  }
  if (options.improve < 0 || !(options.improve_seconds >= 0)) {
    throw InputError("improve and improve_seconds must not be negative");
  }
  if (options.ticks.value_or(0) < 0 || options.ticks > limits::tick) {
    throw InputError("ticks must be from 0 to 10^15");
  }
  if (options.threads < 1) {
    throw InputError("threads must be at least 1");
  }
}

WorldFacts::WorldFacts(const World& world)
    : map(world.grid()),
      robot_radius(world.robot_radius()),
      rules(world.rules()),
      keys(WorldAccess::dungeon_keys(world)),
      parts{world.items(), world.levers(), world.gates(), world.since()} {}

WorldFacts::WorldFacts(const Scenario& scenario)
    : map(scenario.grid),
      robot_radius(scenario.robot_radius),
      rules(scenario.rules),
      keys(DungeonKeys::of(scenario)),
      parts{scenario.items, scenario.levers, scenario.gates, scenario.since} {}

void require_fit(const Agent& agent, const WorldFacts& world, Question question, MayBeWall walls) {
  constexpr std::array<const char*, 14> needs_goal_for{"solve",          nullptr,        "latest", nullptr, nullptr,
                                                       "a deadline map", "a slack map",  "why",    nullptr, "margin",
                                                       nullptr,          "a travel map", "stuck"};
  validate(agent, world.map, agent.radius, walls);
  validate_in_world(agent, world.parts);
  require_true_diagonals(agent);
  require_supported(agent, world.keys, question);
  if (const char* asker = needs_goal_for.at(static_cast<std::size_t>(question))) {
    require_goal(agent, asker);
  }
  if (question == Question::fleet && agent.speed.steps() > agent.speed.ticks()) {
    throw FieldError("speed",
                     "agent '" + agent.name + "' has speed " + agent.speed.to_string() + "; fleet needs at most 1");
  }
}

Answer answer_for(const World& world, const Agent& agent, Question question, Workspace& workspace, Budget& budget,
                  std::uint64_t work, std::size_t crowd) {
  if (const auto wall = agent.radius ? std::nullopt : wall_under(agent, world.grid())) {
    return {.name = agent.name,
            .verdict = Verdict::impossible,
            .reason = "It starts on the wall at " + cell_text(*wall) + "."};
  }
  const Lease lease(workspace, budget);
  Meter meter(budget);
  Search search(workspace, meter);
  search.crowd = crowd;
  Answer answer;
  const auto limit = limit_reached_by([&] {
    budget.poll();
    meter.within(work, [&] { answer = ask_one(search, world, agent, question); });
    budget.charge_for_result(answer.steps.size() * sizeof(Step));
  });
  workspace.shortcuts.work += meter.spent();
  if (limit || answer.verdict == Verdict::undecided) {
    answer = {.limit = limit, .searched_through = search.searched_through};
  }
  if (answer.verdict == Verdict::impossible && question != Question::stuck) {
    answer.reason = why_body_fails(world, agent, question != Question::survive, search);
  }
  add_events(world, agent, question, answer);
  answer.steps.resize(search.plans ? answer.steps.size() : 0);
  answer.name = agent.name;
  return answer;
}

void add_extras(const World& world, const Agent& agent, Workspace& workspace, Budget& budget, Answer& answer) {
  if (answer.verdict == Verdict::impossible && budget.options().closest &&
      (agent.radius || !wall_under(agent, world.grid()))) {
    const Lease lease(workspace, budget);
    Meter meter(budget);
    add_closest(world, agent, Search(workspace, meter), answer);
  }
}

Request::Request(std::vector<Agent> agents, const WorldFacts& world, Question question, const Options& options,
                 bool is_batch)
    : agents_(std::move(agents)), question_(question), width_(world.map.width()), height_(world.map.height()) {
  require_valid(options);
  if (question == Question::danger) {
    agents_.assign(1, {});
    return;
  }
  const bool is_each_alone = question == Question::solve || question == Question::latest ||
                             question == Question::survive || question == Question::margin;
  const bool may_be_empty = is_batch && (is_each_alone || question == Question::stuck);
  if (agents_.empty() && !may_be_empty) {
    throw InputError("there are no agents to plan for");
  }
  if (question == Question::fleet && world.rules.order != Order::together) {
    throw InputError("fleet needs the order 'together'");
  }
  assign_names(agents_);
  if (is_map(question) || question == Question::why) {
    agents_ = {chosen_agent(agents_, options.agent)};
  }
  for (Agent& agent : agents_) {
    agent = with_body(std::move(agent), world.robot_radius);
    // These two maps are for an agent that appears anywhere, at any tick.
    if (question == Question::travel || question == Question::deadline) {
      agent.start_tick = std::max(agent.start_tick, world.parts.since);
    }
    require_fit(agent, world, question,
                {.start = (is_batch && is_each_alone) || question == Question::travel,
                 .goal = question == Question::solve && options.closest});
  }
}

Result Request::blank() const {
  Result result{.question = question_};
  for (std::size_t i = 0; i < agents_.size() && !is_map(question_); ++i) {
    result.agents.push_back({.name = agents_[i].name});
  }
  if (question_ == Question::why) {
    result.why.emplace();
  }
  return result;
}

Result Request::unanswered(Limit limit, const Options& options) const {
  Result result = blank();
  if (const std::size_t cells = static_cast<std::size_t>(width_) * height_;
      is_map(question_) && cells * sizeof(Tick) <= options.max_memory) {
    result.partial = TickMap{width_, height_, std::vector<Tick>(cells, TickMap::undecided)};
  }
  mark_undecided(result, limit, -1);
  return result;
}

Result Request::answer(const World& world, Workspaces& workspaces, Budget& budget) const {
  [[maybe_unused]] const std::uint64_t bytes_before = budget.bytes_in_use();
  Meter meter(budget);
  Result result = search_for_answer(world, workspaces, meter);
  workspaces[0].shortcuts.work += meter.spent();
  assert(budget.bytes_in_use() == bytes_before);
  return result;
}

Result Request::search_for_answer(const World& world, Workspaces& workspaces, Meter& meter) const {
  Budget& budget = meter.budget();
  const Lease lease(workspaces, budget);
  Result result = blank();
  // A wave that runs backward heeds no `max_ticks`.
  result.no_max_ticks =
      budget.options().max_ticks >= far_future || question_ == Question::deadline || question_ == Question::travel;
  Search search(workspaces[0], meter);
  if (is_map(question_)) {
    answer_map(world, search, result);
    return result;
  }
  if (question_ == Question::fleet) {
    budget.expect_agents(agents_.size());
    plan_fleet(world, agents_, workspaces, meter, result);
    return result;
  }
  if (question_ == Question::meet) {
    answer_meet(world, search, result);
  } else {
    answer_each(world, workspaces, budget, result);
  }
  for (std::size_t i = 0; question_ == Question::meet && i < agents_.size(); ++i) {
    add_events(world, agents_[i], question_, result.agents[i]);
  }
  sum_up(result);
  if (question_ == Question::why && result.verdict == Verdict::impossible) {
    explain(world, search, result);
  }
  return result;
}

// In rounds of growing work, so that the easy agents are answered whatever the hard ones take. Extras come last.
void Request::answer_each(const World& world, Workspaces& workspaces, Budget& budget, Result& result) const {
  const std::size_t threads =
      std::min({static_cast<std::size_t>(budget.options().threads), agents_.size(), most_threads});
  workspaces.reserve(threads);
  budget.expect_agents(agents_.size());
  std::vector<std::size_t> open(agents_.size());
  std::iota(open.begin(), open.end(), 0);
  // A world keeps the dangers of only a few kinds of agent, so those of a kind go together.
  const auto kind_of = [this](std::size_t index) {
    const Agent& agent = agents_[index];
    const Speed speed = agent.radius ? agent.speed : Speed{};
    return std::tuple{agent.margin,  agent.clearance, agent.radius,     agent.moves,
                      speed.steps(), speed.ticks(),   agent.size.width, agent.size.height};
  };
  if (!std::ranges::is_sorted(open, {}, kind_of)) {
    std::ranges::stable_sort(open, {}, kind_of);
  }
  const std::size_t crowd = question_ == Question::solve && share_ways(agents_) ? agents_.size() : 1;
  const auto is_open = [](const Answer& answer) { return answer.verdict == Verdict::undecided && !answer.limit; };
  std::uint64_t work = 4'000'000 + 1'024 * WorldAccess::dangers(world).layout().real_tiles();
  for (; !open.empty(); work = std::min(8 * work, Meter::unlimited / 8)) {
    for_each_job(open.size(), std::min(threads, open.size()), budget, [&](std::size_t thread, std::size_t job) {
      Answer& answer = result.agents[open[job]];
      const Tick searched_before = answer.searched_through;
      answer = answer_for(world, agents_[open[job]], question_, workspaces[thread], budget,
                          open.size() == 1 ? Meter::unlimited : work, crowd);
      if (answer.verdict == Verdict::undecided) {
        answer.searched_through = std::max(answer.searched_through, searched_before);
      }
      if (!is_open(answer)) {
        budget.count_agent_done();
      }
    });
    std::erase_if(open, [&](std::size_t index) { return !is_open(result.agents[index]); });
  }
  if (question_ == Question::solve && budget.options().closest) {
    for_each_job(agents_.size(), threads, budget, [&](std::size_t thread, std::size_t index) {
      add_extras(world, agents_[index], workspaces[thread], budget, result.agents[index]);
    });
  }
}

void Request::answer_meet(const World& world, Search& search, Result& result) const {
  std::optional<Meeting> meeting;
  if (const auto limit = limit_reached_by([&] {
        search.meter.budget().poll();
        meeting = meet(search, world, agents_);
      })) {
    mark_undecided(result, *limit, search.searched_through);
    return;
  }
  for (std::size_t i = 0; i < agents_.size(); ++i) {
    result.agents[i].verdict = meeting ? Verdict::found : Verdict::impossible;
    if (meeting) {
      result.cell = meeting->cell;
      result.agents[i].tick = meeting->tick;
      result.agents[i].steps = search.plans ? std::move(meeting->plans[i]) : std::vector<Step>{};
    } else {
      result.agents[i].reason = why_body_fails(world, agents_[i], false, search);
    }
  }
}

void Request::answer_map(const World& world, Search& search, Result& result) const {
  if (const auto limit = make_map(search, world, agents_[0], question_, result.cells)) {
    result.partial = std::exchange(result.cells, std::nullopt);
    mark_undecided(result, *limit, search.searched_through);
  } else {
    result.verdict = Verdict::found;
  }
}

// The extras go first, since their work is bounded and that of the blockers is not.
void Request::explain(const World& world, const Search& search, Result& result) const {
  const Agent& agent = agents_[0];
  add_closest(world, agent, search, result.agents[0]);
  add_extra(Extra::survives_through, world, agent, search, result.agents[0], [&](Search& own, const Dangers& dangers) {
    own.plans = false;
    result.why->survives_through = survive(own, dangers, agent).tick;
  });
  find_blockers(search, world, agent, *result.why);
  if (std::string& reason = result.agents[0].reason; reason.empty()) {
    reason = find_what_is_short(search, world, agent, *result.why);
  }
}

}  // namespace sidestep
