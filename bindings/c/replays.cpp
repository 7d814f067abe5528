// Checking and drawing a result's plans.
#include "arguments.hpp"
#include "handles.hpp"
#include "io/formats/one_agent.hpp"
#include "io/import/foreign.hpp"
#include "io/schema/result_writer.hpp"
#include "planner.hpp"

namespace sidestep::c {
namespace {

/// A bare map takes its agents from the plans.
Scenario scenario_for(const SidestepScenario* handle, const SidestepResult* plans) {
  Scenario scenario = *required(handle, "scenario").scenario;
  if (scenario.agents.empty() && plans != nullptr) {
    scenario.agents = plans->agents.empty() ? foreign::agents_of(plans->result) : plans->agents;
  }
  return scenario;
}

const char* picture(decltype(&to_html) draw, SidestepPlanner* planner, const SidestepScenario* handle,
                    const SidestepResult* shown, const char* json) {
  return guarded(planner, [&] {
    const Result nothing;
    const Result& result = shown != nullptr ? shown->result : nothing;
    const Scenario scenario = scenario_for(handle, shown);
    RenderOptions options = read_picture_options(json);
    options.limits = planner->options;
    if (options.checked) {
      options.fault = check(scenario, required(shown, "result").result, planner->options);
    }
    return planner->hand_over(draw(scenario, result, options));
  });
}

}  // namespace

extern "C" {

SIDESTEP_API const char* sidestep_check(SidestepPlanner* planner, const SidestepScenario* scenario,
                                        const SidestepResult* result, int* valid) {
  int unwanted = 0;
  int& is_valid = valid != nullptr ? *valid : unwanted;
  is_valid = 0;
  return guarded(planner, [&] {
    Result claimed = required(result, "result").result;
    Scenario subject = scenario_for(scenario, result);
    formats::keep_agent(subject.agents, planner->options.agent);
    formats::keep_answer(claimed, planner->options.agent);
    const std::optional<Fault> fault = check(subject, claimed, planner->options);
    const char* json = planner->hand_over(formats::check_json(fault, formats::warnings_of(claimed, subject)));
    is_valid = fault ? 0 : 1;
    return json;
  });
}

SIDESTEP_API const char* sidestep_html(SidestepPlanner* planner, const SidestepScenario* scenario,
                                       const SidestepResult* result, const char* options) {
  return picture(to_html, planner, scenario, result, options);
}

SIDESTEP_API const char* sidestep_svg(SidestepPlanner* planner, const SidestepScenario* scenario,
                                      const SidestepResult* result, const char* options) {
  return picture(to_svg, planner, scenario, result, options);
}

}  // extern "C"
}  // namespace sidestep::c
