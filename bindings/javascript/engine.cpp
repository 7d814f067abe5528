// What package/engine.js needs beyond the C API.
#include <algorithm>
#include <new>

#include "c/handles.hpp"
#include "c/planner.hpp"
#include "io/schema/trajectory.hpp"

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name))) name

/// Whether its JSON has trajectories, headings or a robot's times, which are made from the steps.
static bool has_motion(const SidestepResult& result) {
  const auto moves = [&](const auto& agent) { return sidestep::formats::has_motion(agent, *result.scenario); };
  return result.scenario->frame || std::ranges::any_of(result.asked(), moves);
}

extern "C" {

int FROM_HOST(on_progress)(void* user, const SidestepProgress* progress);
void FROM_HOST(on_warning)(void* user, const char* message);
const void* FROM_HOST(read_file)(void* user, const char* path, size_t* size);

/// A planner whose callbacks are the host's.
SidestepPlanner* new_hosted_planner() {
  SidestepPlanner* planner = sidestep_planner_new();
  sidestep_on_progress(planner, on_progress, nullptr);
  sidestep_on_warning(planner, on_warning, nullptr);
  sidestep_on_read_file(planner, read_file, nullptr);
  return planner;
}

/// The result's JSON, in which `steps` may be empty: writing and parsing them would take longer than most searches.
const char* sidestep_result_outline(SidestepPlanner* planner, SidestepResult* result) {
  std::vector<sidestep::Answer>& answers = result->result.agents;
  const std::size_t count = has_motion(*result) ? 0 : answers.size();
  const std::unique_ptr<std::vector<sidestep::Step>[]> aside(new (std::nothrow) std::vector<sidestep::Step>[count]);
  const auto swap_steps = [&] {
    for (std::size_t i = 0; aside && i < count; ++i) {
      aside[i].swap(answers[i].steps);
    }
  };
  swap_steps();
  const char* json = sidestep_result_json(planner, result);
  swap_steps();
  return json;
}

/// For `solve` about one agent: the tick if it is found and the JSON has no more than a name, the tick and steps, or
/// -1.
int64_t sidestep_tick_of_bare_plan(const SidestepPlanner* planner, SidestepResult* result) {
  if (result->result.agents.empty()) {
    return -1;
  }
  sidestep::Answer& answer = result->result.agents.front();
  const sidestep::Answer bare{.verdict = sidestep::Verdict::found, .tick = answer.tick};
  // They are set aside, since a copy could run out of memory.
  auto plan = std::pair{std::exchange(answer.name, {}), std::exchange(answer.steps, {})};
  const bool is_bare = answer == bare && !planner->json.stats && result->result.warnings.empty() &&
                       result->scenario->warnings.empty() && !has_motion(*result);
  std::tie(answer.name, answer.steps) = std::move(plan);
  return is_bare ? answer.tick.value_or(-1) : -1;
}

}  // extern "C"
