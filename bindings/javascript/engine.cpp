// What package/engine.js needs beyond the C API.
#include <algorithm>
#include <ctime>
#include <new>

#include "c/handles.hpp"
#include "c/planner.hpp"
#include "core/model/validate.hpp"
#include "io/schema/trajectory.hpp"
#include "packing.hpp"

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name))) name

namespace sidestep::javascript {
namespace {

using c::guarded;

/// Whether its JSON has trajectories, headings or a robot's times, which are made from the steps.
bool has_motion(const SidestepResult& result) {
  const auto moves = [&](const auto& agent) { return formats::has_motion(agent, *result.scenario); };
  return result.scenario->frame || std::ranges::any_of(result.asked(), moves);
}

/// Its map and most `steps` are empty: writing and parsing them would take longer than most searches.
const char* json_without_arrays(SidestepPlanner* planner, SidestepResult& handle) {
  Result& result = handle.result;
  const std::size_t count = has_motion(handle) ? 0 : result.agents.size();
  const std::unique_ptr<std::vector<Step>[]> steps(new (std::nothrow) std::vector<Step>[count]);
  TickMap map;
  const auto swap_arrays = [&] {
    for (std::size_t i = 0; steps && i < count; ++i) {
      steps[i].swap(result.agents[i].steps);
    }
    if (result.cells || result.partial) {
      std::swap(map, result.cells ? *result.cells : *result.partial);
    }
  };
  swap_arrays();
  const char* json = sidestep_result_json(planner, &handle);
  swap_arrays();
  return json;
}

}  // namespace

extern "C" {

int FROM_HOST(on_progress)(void* user, const SidestepProgress* progress);
void FROM_HOST(on_warning)(void* user, const char* message);
const void* FROM_HOST(read_file)(void* user, const char* path, size_t* size);
double FROM_HOST(milliseconds)();

/// In place of libc's, which would make the host a BigInt at each call.
int clock_gettime(clockid_t /*clock*/, timespec* time) {
  const auto nanoseconds = static_cast<std::int64_t>(milliseconds() * 1e6);
  *time = {nanoseconds / 1'000'000'000, static_cast<long>(nanoseconds % 1'000'000'000)};
  return 0;
}

/// A planner whose callbacks are the host's.
SidestepPlanner* new_hosted_planner() {
  SidestepPlanner* planner = sidestep_planner_new();
  sidestep_on_progress(planner, on_progress, nullptr);
  sidestep_on_warning(planner, on_warning, nullptr);
  sidestep_on_read_file(planner, read_file, nullptr);
  return planner;
}

// These two give NULL without an error for what only JSON can say.

SidestepAgents* sidestep_agents_unpack(SidestepPlanner* planner, const SidestepWorld* world, const char* bytes,
                                       int is_lone) {
  return guarded(planner, [&]() -> SidestepAgents* {
    auto agents = unpack_agents(bytes, *world->origin.scenario);
    // A question names them too, but only after one has been chosen.
    if (agents && !planner->options.agent.empty()) {
      assign_names(*agents);
    }
    return agents ? new SidestepAgents{std::move(*agents), false, is_lone != 0} : nullptr;
  });
}

SidestepWorld* sidestep_edit_unpack(SidestepPlanner* planner, const SidestepWorld* world, double tick,
                                    const char* bytes) {
  return guarded(planner, [&]() -> SidestepWorld* {
    const auto edit = unpack_edit(bytes, *world->origin.scenario);
    return edit ? new SidestepWorld{world->world.edit(static_cast<Tick>(tick), *edit, planner->options), world->origin,
                                    true}
                : nullptr;
  });
}

// These two give packed bytes, which last as returned text does.

/// `plans` has a list of steps for each agent. One that has none stands on its start.
const char* sidestep_resume_packed(SidestepPlanner* planner, const SidestepWorld* world, const SidestepAgents* agents,
                                   const char* plans, double tick) {
  return guarded(planner, [&] {
    auto steps = unpack_plans(plans, *world->origin.scenario);
    if (!steps || steps->size() != agents->agents.size()) {
      throw InputError("each agent needs a plan, whose steps are [x, y, tick]");
    }
    std::vector<Agent> resumed;
    resumed.reserve(steps->size());
    for (const Agent& agent : agents->agents) {
      std::vector<Step>& own = (*steps)[resumed.size()];
      own.resize(std::max<std::size_t>(own.size(), 1), {agent.start, agent.start_tick});
      resumed.push_back(resume(world->world, agent, own, static_cast<Tick>(tick)));
    }
    pack_changes(agents->agents, resumed, planner->text);
    return planner->text.data();
  });
}

const char* sidestep_result_packed(SidestepPlanner* planner, SidestepResult* handle) {
  Result& result = handle->result;
  const bool is_whole =
      !planner->json.stats && handle->scenario->warnings.empty() && !has_motion(*handle) && packs_whole(result);
  if (!is_whole && json_without_arrays(planner, *handle) == nullptr) {
    return nullptr;
  }
  return guarded(planner, [&] {
    is_whole ? pack_whole(result, planner->text)
             : pack_in_parts(std::exchange(planner->text, {}), result, planner->text);
    return planner->text.data();
  });
}

}  // extern "C"
}  // namespace sidestep::javascript
