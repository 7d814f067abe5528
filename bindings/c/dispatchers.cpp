// A fleet that is given its actions a tick at a time.
#include "arguments.hpp"
#include "base/lists.hpp"
#include "handles.hpp"
#include "io/schema/flow_writer.hpp"
#include "io/schema/keys.hpp"
#include "planner.hpp"
#include "sidestep/dispatch.hpp"

struct SidestepDispatcher {
  /// What the dispatcher's options point to.
  std::shared_ptr<const std::atomic<bool>> cancelled;
  sidestep::Dispatcher dispatcher;
  SidestepScenario origin;
  /// It has been given another world than its scenario's.
  bool is_edited = false;
  /// Their jobs point into the dispatcher's own actions.
  std::vector<SidestepAction> actions{};
};

namespace sidestep::c {
namespace {

static_assert(SIDESTEP_RIGHT == static_cast<int>(Heading::right) && SIDESTEP_UP == static_cast<int>(Heading::up));

void add_poses(std::span<const SidestepPose> poses, News& news) {
  for (const auto [x, y, heading] : poses) {
    if (heading < SIDESTEP_ANY_HEADING || heading > SIDESTEP_UP) {
      throw InputError(formats::concat("no heading has the number ", heading));
    }
    news.cells.push_back({x, y});
    news.headings.push_back(static_cast<Heading>(heading));
  }
}

SidestepAction plain_action(const Action& action) {
  return {.x = action.cell.x,
          .y = action.cell.y,
          .heading = static_cast<SidestepHeading>(action.heading),
          .step = action.step ? 1 : 0,
          .finishes = action.finishes ? 1 : 0,
          .job = action.job.c_str()};
}

}  // namespace

extern "C" {

SIDESTEP_API SidestepDispatcher* sidestep_dispatcher_new(SidestepPlanner* planner, const SidestepScenario* scenario) {
  return guarded(planner, [&] {
    const SidestepScenario& origin = required(scenario, "scenario");
    return new SidestepDispatcher{planner->cancelled, Dispatcher(*origin.scenario, planner->options), origin};
  });
}

SIDESTEP_API int sidestep_dispatcher_next(SidestepPlanner* planner, SidestepDispatcher* dispatcher, const char* jobs,
                                          const SidestepPose* poses, size_t count, const SidestepWorld* world) {
  return guarded(planner, [&] {
    SidestepDispatcher& handle = required(dispatcher, "dispatcher");
    handle.actions.clear();
    News news;
    if (jobs != nullptr) {
      news.jobs = read_jobs(jobs, *handle.origin.scenario, planner->for_loading());
    }
    if (count != 0) {
      add_poses({&required(poses, "poses"), count}, news);
    }
    if (world != nullptr) {
      news.world = world->world;
    }
    handle.actions = mapped(handle.dispatcher.next(news), plain_action);
    handle.is_edited = handle.is_edited || world != nullptr;
    return 1;
  });
}

SIDESTEP_API const SidestepAction* sidestep_dispatcher_actions(const SidestepDispatcher* dispatcher, size_t* count) {
  const std::size_t size = dispatcher != nullptr ? dispatcher->actions.size() : 0;
  set_if_wanted(count, size);
  return size != 0 ? dispatcher->actions.data() : nullptr;
}

SIDESTEP_API int64_t sidestep_dispatcher_tick(const SidestepDispatcher* dispatcher) {
  return dispatcher != nullptr ? dispatcher->dispatcher.tick() : SIDESTEP_NO_TICK;
}

SIDESTEP_API int64_t sidestep_dispatcher_finished(const SidestepDispatcher* dispatcher) {
  return dispatcher != nullptr ? dispatcher->dispatcher.finished() : 0;
}

SIDESTEP_API SidestepWorld* sidestep_dispatcher_world(SidestepPlanner* planner, const SidestepDispatcher* dispatcher) {
  return guarded(planner, [&] {
    const SidestepDispatcher& handle = required(dispatcher, "dispatcher");
    return new SidestepWorld{handle.dispatcher.world(), handle.origin, handle.is_edited};
  });
}

SIDESTEP_API SidestepResult* sidestep_dispatcher_result(SidestepPlanner* planner,
                                                        const SidestepDispatcher* dispatcher) {
  return guarded(planner, [&] {
    const SidestepDispatcher& handle = required(dispatcher, "dispatcher");
    return new SidestepResult{handle.dispatcher.result(), handle.origin.scenario};
  });
}

SIDESTEP_API void sidestep_dispatcher_free(SidestepDispatcher* dispatcher) { delete dispatcher; }

SIDESTEP_API const char* sidestep_summary_json(SidestepPlanner* planner, const SidestepResult* result) {
  return guarded(planner, [&] {
    const SidestepResult& handle = required(result, "result");
    formats::FlowWriter json(formats::Syntax::json);
    json.open('{');
    formats::visit_written_keys(summarize(handle.result, *handle.scenario),
                                [&](const char* key, const auto& value) { json.member(key, *std::optional{value}); });
    json.close('}');
    return planner->hand_over(std::move(json).finish());
  });
}

}  // extern "C"
}  // namespace sidestep::c
