// Reading and writing scenarios, and asking about them.
#include <chrono>

#include "arguments.hpp"
#include "handles.hpp"
#include "io/formats/one_agent.hpp"
#include "io/text/source.hpp"
#include "planner.hpp"

namespace sidestep::c {
namespace {

/// `read` takes the path and the options, and gives the scenario.
template <typename Read>
SidestepScenario* read_scenario(const SidestepPlanner& planner, const char* name, const char* options, Read read) {
  const auto began = std::chrono::steady_clock::now();
  auto scenario = std::make_shared<Scenario>(read(path_from(name), planner.for_loading(read_format_options(options))));
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
  return new SidestepScenario{std::move(scenario), formats::text_of(path_from(name)), taken.count()};
}

}  // namespace

extern "C" {

SIDESTEP_API SidestepScenario* sidestep_parse(SidestepPlanner* planner, const void* content, size_t size,
                                              const char* name, const char* options) {
  return guarded(planner, [&] {
    const std::string_view bytes = bytes_from(content, size);
    return read_scenario(*planner, name, options,
                         [&](const auto& path, const auto& given) { return parse(bytes, path, given); });
  });
}

SIDESTEP_API SidestepScenario* sidestep_load(SidestepPlanner* planner, const char* path, const char* options) {
  return guarded(planner, [&] { return read_scenario(*planner, &required(path, "path"), options, load); });
}

SIDESTEP_API void sidestep_scenario_free(SidestepScenario* scenario) { delete scenario; }

SIDESTEP_API const char* sidestep_scenario_json(SidestepPlanner* planner, const SidestepScenario* scenario) {
  return guarded(planner, [&] { return planner->hand_over(to_json(*required(scenario, "scenario").scenario)); });
}

SIDESTEP_API const char* sidestep_scenario_yaml(SidestepPlanner* planner, const SidestepScenario* scenario) {
  return guarded(planner, [&] { return planner->hand_over(to_yaml(*required(scenario, "scenario").scenario)); });
}

SIDESTEP_API SidestepResult* sidestep_ask(SidestepPlanner* planner, const SidestepScenario* scenario,
                                          SidestepQuestion question) {
  return guarded(planner, [&] {
    Scenario asked = *required(scenario, "scenario").scenario;
    formats::choose_agents(asked, scenario->name, planner->options.agent, question_from(question));
    Result result = planner->ask(std::move(asked), question_from(question));
    result.seconds.load = scenario->load_seconds;
    return new SidestepResult{std::move(result), scenario->scenario};
  });
}

}  // extern "C"
}  // namespace sidestep::c
