#include "sidestep/planner.hpp"

#include <cassert>

#include "core/model/robot.hpp"
#include "core/world/world_access.hpp"
#include "planner/dispatch_run.hpp"
#include "planner/planner_access.hpp"
#include "planner/request.hpp"

namespace sidestep {

struct Planner::Scratch {
  Workspaces workspaces;
  std::uint64_t fleet_work = UINT64_MAX;

  [[nodiscard]] std::uint64_t work_for(Question question) const {
    return question == Question::fleet ? fleet_work : UINT64_MAX;
  }

  Answer answer(const World& closed, const Agent& given, Question question, const Options& options) {
    const World world = WorldAccess::opened(closed);
    // Most agents have no body, and need no copy.
    const std::optional<double> robot_radius = world.robot_radius();
    const auto robot = given.radius || robot_radius ? std::optional{with_body(given, robot_radius)} : std::nullopt;
    const Agent& agent = robot ? *robot : given;
    require_valid(options);
    require_fit(agent, WorldFacts(world), question, {.goal = question == Question::solve && options.closest});
    Budget budget(options);
    Answer answer = answer_for(world, agent, question, workspaces[0], budget);
    if (question == Question::solve) {
      add_extras(world, agent, workspaces[0], budget, answer);
    }
    assert(budget.bytes_in_use() == 0);
    answer.name = answer.name.empty() ? "agent0" : answer.name;
    return answer;
  }
};

Planner::Planner() : scratch_(std::make_unique<Scratch>(Scratch{Workspaces(best_instruction_set())})) {}

Planner::Planner(std::string_view instruction_set)
    : scratch_(std::make_unique<Scratch>(Scratch{Workspaces(instruction_set_named(instruction_set))})) {}

Planner::Planner(Planner&& other) noexcept = default;
Planner& Planner::operator=(Planner&& other) noexcept = default;
Planner::~Planner() = default;

Answer Planner::solve(const World& world, const Agent& agent, const Options& options) {
  return scratch_->answer(world, agent, Question::solve, options);
}

Answer Planner::latest(const World& world, const Agent& agent, const Options& options) {
  return scratch_->answer(world, agent, Question::latest, options);
}

Answer Planner::survive(const World& world, const Agent& agent, const Options& options) {
  return scratch_->answer(world, agent, Question::survive, options);
}

Answer Planner::margin(const World& world, const Agent& agent, const Options& options) {
  return scratch_->answer(world, agent, Question::margin, options);
}

Answer Planner::stuck(const World& world, const Agent& agent, const Options& options) {
  return scratch_->answer(world, agent, Question::stuck, options);
}

Shortcuts& PlannerAccess::shortcuts(const Planner& planner) { return planner.scratch_->workspaces[0].shortcuts; }

void PlannerAccess::limit_fleets(const Planner& planner, std::uint64_t work) { planner.scratch_->fleet_work = work; }

Result Planner::ask(const World& world, std::span<const Agent> agents, Question question, const Options& options) {
  Budget budget(options, scratch_->work_for(question));
  const World open = WorldAccess::opened(world);
  const Request request({agents.begin(), agents.end()}, WorldFacts(open), question, options, true);
  Result result = request.answer(open, scratch_->workspaces, budget);
  result.seconds.search = budget.elapsed_seconds();
  return result;
}

Result Planner::ask(Scenario scenario, Question question, const Options& options) {
  if (question == Question::dispatch) {
    return run_dispatch(std::move(scenario), options);
  }
  Budget budget(options, scratch_->work_for(question));
  assign_names(scenario.gates);
  const Request request(std::move(scenario.agents), WorldFacts(scenario), question, options);
  const double before_preparing = budget.elapsed_seconds();

  std::vector<std::string> warnings = std::move(scenario.warnings);
  Reservation memory(budget);
  Meter meter(budget);
  std::optional<World> world;
  const auto limit = limit_reached_by([&] { world = WorldAccess::prepare(std::move(scenario), memory, meter); });
  const double preparing = budget.elapsed_seconds() - before_preparing;

  Result result = limit ? request.unanswered(*limit, options) : request.answer(*world, scratch_->workspaces, budget);
  result.seconds = {.prepare = preparing, .search = budget.elapsed_seconds() - preparing};
  result.warnings = std::move(warnings);
  return result;
}

}  // namespace sidestep
