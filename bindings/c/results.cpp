// Results as numbers, arrays and JSON.
#include <cstddef>

#include "arguments.hpp"
#include "handles.hpp"
#include "io/import/foreign.hpp"
#include "io/schema/result_writer.hpp"
#include "planner.hpp"
#include "planner/plan_costs.hpp"

namespace sidestep::c {
namespace {

// Plans, maps and verdicts are handed over as they are.
static_assert(sizeof(SidestepStep) == sizeof(Step) && offsetof(SidestepStep, y) == offsetof(Cell, y) &&
              offsetof(SidestepStep, tick) == offsetof(Step, tick));
static_assert(SIDESTEP_FOREVER == forever && SIDESTEP_NO_TICK == TickMap::none &&
              SIDESTEP_UNSETTLED == TickMap::undecided);
static_assert(SIDESTEP_IMPOSSIBLE == static_cast<int>(Verdict::impossible) &&
              SIDESTEP_UNDECIDED == static_cast<int>(Verdict::undecided));

const Result& result_in(const SidestepResult* handle) {
  static const Result none;
  return handle != nullptr ? handle->result : none;
}

const Answer& answer_in(const SidestepResult* handle, std::size_t index) {
  static const Answer none;
  return index < result_in(handle).agents.size() ? handle->result.agents[index] : none;
}

}  // namespace

extern "C" {

SIDESTEP_API SidestepVerdict sidestep_verdict(const SidestepResult* result) {
  return static_cast<SidestepVerdict>(result_in(result).verdict);
}

SIDESTEP_API int64_t sidestep_tick(const SidestepResult* result) {
  return result_in(result).tick.value_or(SIDESTEP_NO_TICK);
}

SIDESTEP_API size_t sidestep_answer_count(const SidestepResult* result) { return result_in(result).agents.size(); }

SIDESTEP_API SidestepVerdict sidestep_answer_verdict(const SidestepResult* result, size_t index) {
  return static_cast<SidestepVerdict>(answer_in(result, index).verdict);
}

SIDESTEP_API int64_t sidestep_answer_tick(const SidestepResult* result, size_t index) {
  return answer_in(result, index).tick.value_or(SIDESTEP_NO_TICK);
}

SIDESTEP_API const SidestepStep* sidestep_answer_steps(const SidestepResult* result, size_t index, size_t* count) {
  const std::vector<Step>& steps = answer_in(result, index).steps;
  set_if_wanted(count, steps.size());
  return steps.empty() ? nullptr : reinterpret_cast<const SidestepStep*>(steps.data());
}

SIDESTEP_API const int64_t* sidestep_map(const SidestepResult* result, int32_t* width, int32_t* height) {
  const Result& whole = result_in(result);
  const std::optional<TickMap>& map = whole.cells ? whole.cells : whole.partial;
  set_if_wanted(width, map ? map->width : 0);
  set_if_wanted(height, map ? map->height : 0);
  return map ? map->ticks.data() : nullptr;
}

SIDESTEP_API const char* sidestep_result_json(SidestepPlanner* planner, const SidestepResult* result) {
  return guarded(planner, [&] {
    const SidestepResult& handle = required(result, "result");
    const auto json_in = [&](const Scenario& scenario) {
      return planner->hand_over(formats::result_json(handle.result, scenario, handle.asked(), planner->json));
    };
    return handle.edited ? json_in(scenario_along(handle.result.agents, *handle.edited, *handle.scenario))
                         : json_in(*handle.scenario);
  });
}

SIDESTEP_API SidestepResult* sidestep_result_parse(SidestepPlanner* planner, const SidestepScenario* scenario,
                                                   const void* content, size_t size, const char* name) {
  return guarded(planner, [&] {
    const auto& subject = required(scenario, "scenario").scenario;
    auto file = foreign::parse_plans(bytes_from(content, size), *subject, path_from(name), planner->for_loading());
    return new SidestepResult{std::move(file.result), subject, std::move(file.agents)};
  });
}

SIDESTEP_API void sidestep_result_free(SidestepResult* result) { delete result; }

}  // extern "C"
}  // namespace sidestep::c
