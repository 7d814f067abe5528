#include "planner/dispatch_run.hpp"

#include "core/model/validate.hpp"
#include "planner/request.hpp"
#include "sidestep/dispatch.hpp"

namespace sidestep {

Result run_dispatch(Scenario scenario, const Options& options) {
  require_valid(options);
  if (options.ticks.value_or(-1) < 0) {
    throw InputError("dispatch needs ticks, the length of the run, which must not be negative");
  }
  const Tick last = saturated_sum(scenario.since, *options.ticks);
  assign_names(scenario.agents);
  Result result{.question = Question::dispatch, .warnings = scenario.warnings, .finished = 0};
  for (const Agent& agent : scenario.agents) {
    result.agents.push_back({.name = agent.name});
  }

  std::optional<Dispatcher> dispatcher;
  Options watching = options;
  if (options.on_progress) {
    watching.on_progress = [&, agents = scenario.agents.size()](const Progress& progress) {
      return options.on_progress(
          {.tick = progress.tick, .agents = agents, .finished = dispatcher ? dispatcher->finished() : 0});
    };
  }
  Budget budget(watching);
  double preparing = 0;
  const auto limit = limit_reached_by([&] {
    Dispatcher prepared(std::move(scenario), watching);
    dispatcher = std::move(prepared);
    preparing = budget.elapsed_seconds();
    while (dispatcher->tick() < last) {
      budget.poll(dispatcher->tick());
      if (dispatcher->tick() >= options.max_ticks) {
        throw LimitReached(Limit::ticks);
      }
      if (dispatcher->next().empty()) {
        break;
      }
    }
  });
  if (dispatcher) {
    result = dispatcher->result();
  }
  if (limit) {
    mark_undecided(result, *limit, dispatcher ? dispatcher->tick() : -1);
  }
  result.seconds = {.prepare = preparing, .search = budget.elapsed_seconds() - preparing};
  return result;
}

}  // namespace sidestep
