// Sidestep's C API, for C99 and for any language that can call a shared library.
//
// A call that takes a planner returns NULL or 0 if it fails, and `sidestep_error` then says why. A NULL handle makes
// it fail and leaves the last error in place, so a chain of calls needs one test, at its end.
// Text is UTF-8. Returned text belongs to the planner, and lasts until another call on that planner has returned.
// Each handle is freed by its own function, which accepts NULL, in any order.
#ifndef SIDESTEP_SIDESTEP_H
#define SIDESTEP_SIDESTEP_H

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SIDESTEP_BUILDING_LIBRARY)
#define SIDESTEP_API __declspec(dllexport)
#else
#define SIDESTEP_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// Scratch memory, options, callbacks and the last error. Use one for each thread.
typedef struct SidestepPlanner SidestepPlanner;
/// These three never change, so any number of threads may use one.
typedef struct SidestepScenario SidestepScenario;
typedef struct SidestepWorld SidestepWorld;
typedef struct SidestepResult SidestepResult;
/// A list of agents to ask a world about.
typedef struct SidestepAgents SidestepAgents;
/// A fleet at work. Use it from one thread at a time.
typedef struct SidestepDispatcher SidestepDispatcher;

typedef int32_t SidestepQuestion;
enum {
  SIDESTEP_SOLVE = 0,
  SIDESTEP_MEET = 1,
  SIDESTEP_LATEST = 2,
  SIDESTEP_SURVIVE = 3,
  SIDESTEP_ARRIVAL_MAP = 4,
  SIDESTEP_DEADLINE_MAP = 5,
  SIDESTEP_SLACK_MAP = 6,
  SIDESTEP_WHY = 7,
  SIDESTEP_FLEET = 8,
  SIDESTEP_MARGIN = 9,
  SIDESTEP_DANGER_MAP = 10,
  SIDESTEP_TRAVEL_MAP = 11,
  SIDESTEP_STUCK = 12,
  SIDESTEP_DISPATCH = 13
};

typedef int32_t SidestepVerdict;
enum { SIDESTEP_FOUND = 0, SIDESTEP_IMPOSSIBLE = 1, SIDESTEP_UNDECIDED = 2 };

/// Later than any tick; no tick at all; and a cell of an undecided map that is not settled.
#define SIDESTEP_FOREVER INT64_MAX
#define SIDESTEP_NO_TICK INT64_MIN
#define SIDESTEP_UNSETTLED (INT64_MIN + 1)

/// The agent enters the cell in that tick. A plan's first step is its start; waits are left out.
typedef struct SidestepStep {
  int32_t x;
  int32_t y;
  int64_t tick;
} SidestepStep;

/// Later releases may add members at the end of this struct and the next, which only the library makes.
typedef struct SidestepError {
  /// As the command line words it.
  const char* message;
  /// "seconds", "memory" or "cancelled" if a limit stopped the call, and NULL for bad input.
  const char* limit;
  /// The message without its file and line.
  const char* reason;
  /// NULL and 0 where they are not known. Lines and columns count from 1.
  const char* file;
  int32_t line;
  int32_t column;
  /// For a file in doubt, a JSON list of {"message": …, "settings": [{"option": "--role", "value": "Enemy=guard"}]}.
  /// Otherwise NULL.
  const char* ambiguities;
} SidestepError;

typedef struct SidestepProgress {
  /// The tick that the current search has reached.
  int64_t tick;
  int64_t agents_done;
  int64_t agents;
  /// A fleet that is being improved: its sum of costs, else -1, and the least that it could be.
  int64_t sum_of_costs;
  int64_t sum_of_costs_bound;
  /// `dispatch`: how many jobs are finished, else -1.
  int64_t finished;
} SidestepProgress;

/// Such as "0.1.0".
SIDESTEP_API const char* sidestep_version(void);

// Planners

/// NULL if there is no memory.
SIDESTEP_API SidestepPlanner* sidestep_planner_new(void);
SIDESTEP_API void sidestep_planner_free(SidestepPlanner* planner);

/// Why the planner's last call failed; NULL if it did not. It lasts as returned text does.
SIDESTEP_API const SidestepError* sidestep_error(const SidestepPlanner* planner);

/// Replaces the options of all later calls with a JSON object such as {"max_seconds": 0.01}, or with the defaults for
/// NULL. After a failure they are as they were.
SIDESTEP_API int sidestep_set_options(SidestepPlanner* planner, const char* json);

/// Stops the planner's current call and all later ones, until `sidestep_resume`. Safe on any thread and in a signal
/// handler.
SIDESTEP_API void sidestep_cancel(SidestepPlanner* planner);
SIDESTEP_API void sidestep_resume(SidestepPlanner* planner);

// A callback runs on the calling thread and gets `user` back. Of its own planner's calls it may make only the two
// above. NULL removes it.

/// About 20 times a second. Returning 0 cancels the call.
typedef int (*SidestepOnProgress)(void* user, const SidestepProgress* progress);
SIDESTEP_API void sidestep_on_progress(SidestepPlanner* planner, SidestepOnProgress callback, void* user);

/// For each warning about what is being read, such as a route through a wall.
typedef void (*SidestepOnWarning)(void* user, const char* message);
SIDESTEP_API void sidestep_on_warning(SidestepPlanner* planner, SidestepOnWarning callback, void* user);

/// Stands for the file system. It returns a file's bytes and sets `size`, or returns NULL if there is no such file.
/// The bytes are copied before it is called again. The name `*.tiled-project` asks for any file in that folder with
/// that ending.
typedef const void* (*SidestepReadFile)(void* user, const char* path, size_t* size);
SIDESTEP_API void sidestep_on_read_file(SidestepPlanner* planner, SidestepReadFile callback, void* user);

// Scenarios

/// Reads a scenario as JSON or YAML, or another tool's file. Messages call it `name`, and the files that it names are
/// sought beside that. `options` is a JSON object such as {"level": "Crypt"}. Both may be NULL.
SIDESTEP_API SidestepScenario* sidestep_parse(SidestepPlanner* planner, const void* content, size_t size,
                                              const char* name, const char* options);
SIDESTEP_API SidestepScenario* sidestep_load(SidestepPlanner* planner, const char* path, const char* options);
/// A scenario whose map comes as arrays of `width` times `height`, row after row. A wall is not 0 in `walls`. `costs`
/// has the cost of a step into each floor cell: at least 1, or INFINITY. `rest` is the scenario in JSON, but for its
/// `map`. `options` is as above. All four may be NULL.
SIDESTEP_API SidestepScenario* sidestep_scenario_from_arrays(SidestepPlanner* planner, int32_t width, int32_t height,
                                                             const uint8_t* walls, const double* costs,
                                                             const char* rest, const char* options);
SIDESTEP_API void sidestep_scenario_free(SidestepScenario* scenario);

/// What `sidestep convert` prints.
SIDESTEP_API const char* sidestep_scenario_json(SidestepPlanner* planner, const SidestepScenario* scenario);
SIDESTEP_API const char* sidestep_scenario_yaml(SidestepPlanner* planner, const SidestepScenario* scenario);

/// Prepares the scenario's world and asks about its agents. A limit makes the verdict undecided.
SIDESTEP_API SidestepResult* sidestep_ask(SidestepPlanner* planner, const SidestepScenario* scenario,
                                          SidestepQuestion question);

// Prepared worlds

SIDESTEP_API SidestepWorld* sidestep_world_new(SidestepPlanner* planner, const SidestepScenario* scenario);
/// A new world with one more hazard, written in JSON as in a scenario. It shares the rest with the old one.
SIDESTEP_API SidestepWorld* sidestep_world_with(SidestepPlanner* planner, const SidestepWorld* world,
                                                const char* hazard);
/// A new world less the hazard of that name, or with the gate of that name always open.
SIDESTEP_API SidestepWorld* sidestep_world_without(SidestepPlanner* planner, const SidestepWorld* world,
                                                   const char* name);
/// The world from `tick` on. `edit` is NULL, or a JSON object with any of `walls`, `floor`, `terrain`, `add` and
/// `remove`, such as {"walls": [3, 4]}. It costs in proportion to the change, and shares the rest with the old world.
SIDESTEP_API SidestepWorld* sidestep_world_edit(SidestepPlanner* planner, const SidestepWorld* world, int64_t tick,
                                                const char* edit);
/// The tick of the world's last edit, or 0. No agent may appear before it.
SIDESTEP_API int64_t sidestep_world_since(const SidestepWorld* world);
/// The world as it now is, to be saved, with these agents. For NULL it has those of the scenario that it came from,
/// or none if it has been edited.
SIDESTEP_API SidestepScenario* sidestep_world_scenario(SidestepPlanner* planner, const SidestepWorld* world,
                                                       const SidestepAgents* agents);
SIDESTEP_API void sidestep_world_free(SidestepWorld* world);

/// So many agents with the default settings, on [0, 0] and without goals.
SIDESTEP_API SidestepAgents* sidestep_agents_new(SidestepPlanner* planner, size_t count);
/// One agent or a list, written in JSON as in a scenario, with the world's names for cells.
SIDESTEP_API SidestepAgents* sidestep_agents_parse(SidestepPlanner* planner, const SidestepWorld* world,
                                                   const char* json);
/// Each changes the agent at `index`. The cell is tested when a question is asked.
SIDESTEP_API int sidestep_set_start(SidestepPlanner* planner, SidestepAgents* agents, size_t index, int32_t x,
                                    int32_t y, int64_t tick);
SIDESTEP_API int sidestep_set_goal(SidestepPlanner* planner, SidestepAgents* agents, size_t index, int32_t x,
                                   int32_t y);
/// Makes the agent at `index` what its plan leaves it at the end of `tick`, with its keys, stops and debts. The `count`
/// steps were made for it in this world, or in one that edits have turned into it. With none, it stands on its start.
SIDESTEP_API int sidestep_agents_resume(SidestepPlanner* planner, const SidestepWorld* world, SidestepAgents* agents,
                                        size_t index, const SidestepStep* steps, size_t count, int64_t tick);
/// A list that `sidestep_agents_parse` reads, in that world, as the same agents.
SIDESTEP_API const char* sidestep_agents_json(SidestepPlanner* planner, const SidestepWorld* world,
                                              const SidestepAgents* agents);
SIDESTEP_API void sidestep_agents_free(SidestepAgents* agents);

/// As `sidestep_ask`. A danger map needs no agents, and takes NULL for them.
SIDESTEP_API SidestepResult* sidestep_world_ask(SidestepPlanner* planner, const SidestepWorld* world,
                                                const SidestepAgents* agents, SidestepQuestion question);

// Results. Their arrays last as long as they do. A NULL result, or an index past the last agent, is undecided and
// empty.

/// Of all agents together. The tick is SIDESTEP_NO_TICK unless it is found.
SIDESTEP_API SidestepVerdict sidestep_verdict(const SidestepResult* result);
SIDESTEP_API int64_t sidestep_tick(const SidestepResult* result);

/// Each agent's answer. A map has none.
SIDESTEP_API size_t sidestep_answer_count(const SidestepResult* result);
SIDESTEP_API SidestepVerdict sidestep_answer_verdict(const SidestepResult* result, size_t index);
SIDESTEP_API int64_t sidestep_answer_tick(const SidestepResult* result, size_t index);
/// Sets `count`. NULL if there is no plan.
SIDESTEP_API const SidestepStep* sidestep_answer_steps(const SidestepResult* result, size_t index, size_t* count);

/// A tick for each cell, row after row, with SIDESTEP_NO_TICK for a wall or never. Sets the size. NULL if there is
/// none.
SIDESTEP_API const int64_t* sidestep_map(const SidestepResult* result, int32_t* width, int32_t* height);

/// All of it, as the command line prints it with --json.
SIDESTEP_API const char* sidestep_result_json(SidestepPlanner* planner, const SidestepResult* result);
/// Reads such JSON, or a MAPF solver's plans for the scenario's agents. `name` may be NULL.
SIDESTEP_API SidestepResult* sidestep_result_parse(SidestepPlanner* planner, const SidestepScenario* scenario,
                                                   const void* content, size_t size, const char* name);
SIDESTEP_API void sidestep_result_free(SidestepResult* result);

/// Replays the plans, and returns what `sidestep check --json` prints. Sets `valid` unless that is NULL.
SIDESTEP_API const char* sidestep_check(SidestepPlanner* planner, const SidestepScenario* scenario,
                                        const SidestepResult* result, int* valid);

/// A replay page, and a looping animation. A NULL result shows the scenario alone.
/// `options` is NULL, or a JSON object such as {"title": "Vault"}.
SIDESTEP_API const char* sidestep_html(SidestepPlanner* planner, const SidestepScenario* scenario,
                                       const SidestepResult* result, const char* options);
SIDESTEP_API const char* sidestep_svg(SidestepPlanner* planner, const SidestepScenario* scenario,
                                      const SidestepResult* result, const char* options);

// Dispatchers. SIDESTEP_DISPATCH asks a scenario for a whole run; these calls make one a tick at a time.

typedef int32_t SidestepHeading;
enum { SIDESTEP_ANY_HEADING = 0, SIDESTEP_RIGHT = 1, SIDESTEP_DOWN = 2, SIDESTEP_LEFT = 3, SIDESTEP_UP = 4 };

/// Where a robot really is. SIDESTEP_ANY_HEADING says that it has turned as it was told.
typedef struct SidestepPose {
  int32_t x;
  int32_t y;
  SidestepHeading heading;
} SidestepPose;

/// What one robot is to do in a tick.
typedef struct SidestepAction {
  /// If `step` is 1, it begins a step into this cell. If it is 0, it stays there.
  int32_t x;
  int32_t y;
  /// The way that it faces, or is turning to face, as the tick ends. SIDESTEP_ANY_HEADING if it needs no turns.
  SidestepHeading heading;
  int32_t step;
  /// 1 if this action finishes the job.
  int32_t finishes;
  /// The job that it is working on or making for; empty if it is idle.
  const char* job;
} SidestepAction;

/// For the scenario's agents and jobs. It keeps the options that the planner has now, and `sidestep_cancel` of this
/// planner stops its ticks.
SIDESTEP_API SidestepDispatcher* sidestep_dispatcher_new(SidestepPlanner* planner, const SidestepScenario* scenario);
/// Plans the next tick. `jobs` is one more job or a list, in JSON as in a scenario. `poses` has one for each agent, or
/// none if all have done as they were told. `world` is the world from now on. Each may be NULL.
SIDESTEP_API int sidestep_dispatcher_next(SidestepPlanner* planner, SidestepDispatcher* dispatcher, const char* jobs,
                                          const SidestepPose* poses, size_t count, const SidestepWorld* world);
/// That tick's action for each agent, until the next tick is planned. Sets `count`. NULL if an agent could not be kept
/// safe: the result then says why.
SIDESTEP_API const SidestepAction* sidestep_dispatcher_actions(const SidestepDispatcher* dispatcher, size_t* count);
/// The last tick that has been planned, and how many jobs are finished by then.
SIDESTEP_API int64_t sidestep_dispatcher_tick(const SidestepDispatcher* dispatcher);
SIDESTEP_API int64_t sidestep_dispatcher_finished(const SidestepDispatcher* dispatcher);
/// A new handle on the dispatcher's world, to be edited.
SIDESTEP_API SidestepWorld* sidestep_dispatcher_world(SidestepPlanner* planner, const SidestepDispatcher* dispatcher);
/// The run so far.
SIDESTEP_API SidestepResult* sidestep_dispatcher_result(SidestepPlanner* planner, const SidestepDispatcher* dispatcher);
SIDESTEP_API void sidestep_dispatcher_free(SidestepDispatcher* dispatcher);

/// For a result of dispatch, a JSON object with its jobs an hour, waiting times and idle robots.
SIDESTEP_API const char* sidestep_summary_json(SidestepPlanner* planner, const SidestepResult* result);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming)

#endif
