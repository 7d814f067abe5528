// What package/engine.js needs beyond the C API.
#include <algorithm>
#include <new>

#include "c/handles.hpp"
#include "io/schema/trajectory.hpp"

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name))) name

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
  // Trajectories, headings and a robot's times are made from the steps.
  const auto has_motion = [&](const auto& agent) { return sidestep::formats::has_motion(agent, *result->scenario); };
  const bool needs_steps =
      result->scenario->frame || std::any_of(result->asked().begin(), result->asked().end(), has_motion);
  const std::size_t count = needs_steps ? 0 : answers.size();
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

}  // extern "C"
