// The C API from plain C99. It reads no file, so that it runs wherever the library does.
#include <math.h>
#include <sidestep/sidestep.h>
#include <stdio.h>
#include <string.h>

static int failures = 0;
static SidestepPlanner* planner = NULL;

static void expect(int holds, const char* text, int line) {
  if (!holds) {
    const SidestepError* error = sidestep_error(planner);
    printf("c_test.c:%d: %s does not hold; last error: %s\n", line, text, error ? error->message : "none");
    ++failures;
  }
}
#define EXPECT(condition) expect((condition) ? 1 : 0, #condition, __LINE__)

static int has(const char* text, const char* part) { return text != NULL && strstr(text, part) != NULL; }
static int failed_with(const char* part) {
  return sidestep_error(planner) && has(sidestep_error(planner)->message, part);
}

static SidestepScenario* parse(const char* text) {
  return sidestep_parse(planner, text, strlen(text), "level.json", NULL);
}

static SidestepWorld* prepare(const char* text) {
  SidestepScenario* scenario = parse(text);
  SidestepWorld* world = sidestep_world_new(planner, scenario);
  sidestep_scenario_free(scenario);
  return world;
}

static int64_t arrival(const SidestepWorld* world, const SidestepAgents* agents) {
  SidestepResult* result = sidestep_world_ask(planner, world, agents, SIDESTEP_SOLVE);
  const int64_t tick = sidestep_tick(result);
  sidestep_result_free(result);
  return tick;
}

static const char corridor[] =
    "{\"sidestep\": 1, \"map\": [\"Sa....bG\", \"##.#####\"],"
    " \"agents\": [{\"name\": \"thief\", \"start\": \"S\", \"goal\": \"G\"}],"
    " \"hazards\": [{\"type\": \"mover\", \"name\": \"guard\", \"route\": [\"b\", \"a\"], \"ending\": \"bounce\"}]}";

static const char fire[] =
    "{\"sidestep\": 1, \"map\": [\"F.SG#.\"], \"agents\": [{\"start\": \"S\", \"goal\": \"G\"}],"
    " \"hazards\": [{\"type\": \"spread\", \"sources\": \"F\"}]}";

static void plans_are_arrays_that_outlive_their_scenario(void) {
  SidestepScenario* scenario = parse(corridor);
  SidestepResult* result = sidestep_ask(planner, scenario, SIDESTEP_SOLVE);
  sidestep_scenario_free(scenario);
  size_t count = 0;
  const SidestepStep* steps = sidestep_answer_steps(result, 0, &count);
  EXPECT(sidestep_error(planner) == NULL);
  EXPECT(sidestep_verdict(result) == SIDESTEP_FOUND && sidestep_tick(result) == 10);
  EXPECT(sidestep_answer_count(result) == 1 && sidestep_answer_verdict(result, 0) == SIDESTEP_FOUND);
  EXPECT(sidestep_answer_tick(result, 0) == 10);
  EXPECT(count == 10 && steps[0].x == 0 && steps[0].tick == 0 && steps[3].y == 1);
  EXPECT(count == 10 && steps[9].x == 7 && steps[9].y == 0 && steps[9].tick == 10);
  EXPECT(has(sidestep_result_json(planner, result), "\"name\": \"thief\", \"verdict\": \"found\", \"tick\": 10"));
  EXPECT(sidestep_answer_steps(result, 1, &count) == NULL && count == 0);
  EXPECT(sidestep_answer_verdict(result, 1) == SIDESTEP_UNDECIDED && sidestep_map(result, NULL, NULL) == NULL);
  sidestep_result_free(result);
}

static void maps_are_arrays(void) {
  SidestepScenario* scenario = parse(fire);
  SidestepResult* result = sidestep_ask(planner, scenario, SIDESTEP_DEADLINE_MAP);
  const int64_t expected[] = {SIDESTEP_NO_TICK, 0, 1, 2, SIDESTEP_NO_TICK, SIDESTEP_NO_TICK};
  int32_t width = 0;
  int32_t height = 0;
  const int64_t* ticks = sidestep_map(result, &width, &height);
  EXPECT(width == 6 && height == 1 && memcmp(ticks, expected, sizeof expected) == 0);
  sidestep_result_free(result);
  sidestep_scenario_free(scenario);
}

static void each_question_has_its_number(void) {
  const struct {
    SidestepQuestion question;
    const char* name;
  } questions[] = {{SIDESTEP_SOLVE, "\"solve\""},         {SIDESTEP_MEET, "\"meet\""},
                   {SIDESTEP_LATEST, "\"latest\""},       {SIDESTEP_SURVIVE, "\"survive\""},
                   {SIDESTEP_ARRIVAL_MAP, "\"arrival\""}, {SIDESTEP_DEADLINE_MAP, "\"deadline\""},
                   {SIDESTEP_SLACK_MAP, "\"slack\""},     {SIDESTEP_WHY, "\"why\""},
                   {SIDESTEP_FLEET, "\"fleet\""},         {SIDESTEP_MARGIN, "\"margin\""},
                   {SIDESTEP_DANGER_MAP, "\"danger\""},   {SIDESTEP_TRAVEL_MAP, "\"travel\""},
                   {SIDESTEP_STUCK, "\"stuck\""}};
  SidestepScenario* scenario = parse(fire);
  for (size_t i = 0; i < sizeof questions / sizeof questions[0]; ++i) {
    SidestepResult* result = sidestep_ask(planner, scenario, questions[i].question);
    EXPECT(has(sidestep_result_json(planner, result), questions[i].name));
    sidestep_result_free(result);
  }
  EXPECT(sidestep_ask(planner, scenario, 14) == NULL && failed_with("no question has the number 14"));
  EXPECT(sidestep_ask(planner, scenario, -1) == NULL);
  sidestep_scenario_free(scenario);
}

static void a_world_keeps_its_items_for_stuck(void) {
  SidestepWorld* world = prepare(
      "{\"sidestep\": 1, \"map\": \"ckSvG\", \"items\": [{\"name\": \"key\", \"cells\": \"k\"}],"
      " \"gates\": [{\"cells\": \"c\", \"spends\": \"key\"}, {\"cells\": \"v\", \"spends\": \"key\"}]}");
  SidestepAgents* hero = sidestep_agents_parse(planner, world, "{\"start\": \"S\", \"goal\": \"G\"}");
  SidestepResult* result = sidestep_world_ask(planner, world, hero, SIDESTEP_STUCK);
  EXPECT(sidestep_verdict(result) == SIDESTEP_FOUND && sidestep_tick(result) == 2);
  EXPECT(has(sidestep_result_json(planner, result), "[2, \"unlock\", \"gate0\"]"));
  SidestepScenario* scenario = sidestep_world_scenario(planner, world, hero);
  EXPECT(has(sidestep_scenario_yaml(planner, scenario), "{name: key, cells: [1, 0]}"));
  EXPECT(sidestep_set_options(planner, "{\"any\": true}") && arrival(world, hero) >= 4);
  EXPECT(sidestep_set_options(planner, NULL));
  sidestep_scenario_free(scenario);
  sidestep_result_free(result);
  sidestep_agents_free(hero);
  sidestep_world_free(world);
}

static void worlds_gain_and_lose_hazards(void) {
  SidestepWorld* guarded = prepare(corridor);
  SidestepWorld* empty = sidestep_world_without(planner, guarded, "guard");
  SidestepWorld* shut = sidestep_world_with(
      planner, empty, "{\"type\": \"timed\", \"name\": \"door\", \"cells\": \"b\", \"during\": [[0, 19]]}");
  SidestepAgents* agents = sidestep_agents_new(planner, 1);
  EXPECT(sidestep_set_goal(planner, agents, 0, 7, 0));
  EXPECT(arrival(guarded, agents) == 10 && arrival(empty, agents) == 7);
  sidestep_world_free(guarded);
  sidestep_world_free(empty);
  EXPECT(arrival(shut, agents) == 21);
  EXPECT(sidestep_set_start(planner, agents, 0, 2, 1, 30) && arrival(shut, agents) == 36);

  SidestepScenario* scenario = sidestep_world_scenario(planner, shut, agents);
  const char* json = sidestep_scenario_json(planner, scenario);
  EXPECT(has(json, "\"door\"") && has(json, "\"start_tick\": 30") && !has(json, "guard"));
  EXPECT(has(sidestep_scenario_yaml(planner, scenario), "name: door"));
  sidestep_scenario_free(scenario);

  EXPECT(sidestep_world_without(planner, shut, "guard") == NULL && failed_with("guard"));
  EXPECT(sidestep_world_with(planner, shut, "{\"type\": \"tmed\"}") == NULL && failed_with("timed"));
  EXPECT(!sidestep_set_goal(planner, agents, 1, 0, 0) && failed_with("no agent has the index 1"));
  EXPECT(sidestep_set_start(planner, agents, 0, 0, 1, 0));
  EXPECT(arrival(shut, agents) == SIDESTEP_NO_TICK && failed_with("start [0, 1] is in a wall"));
  SidestepAgents* batch = sidestep_agents_parse(planner, shut, "[{\"start\": [0, 1], \"goal\": [0, 0]}]");
  EXPECT(arrival(shut, batch) == SIDESTEP_NO_TICK && sidestep_error(planner) == NULL);
  sidestep_agents_free(batch);
  EXPECT(sidestep_set_start(planner, agents, 0, 0, 2, 0));
  EXPECT(arrival(shut, agents) == SIDESTEP_NO_TICK && failed_with("start [0, 2] is off the map"));
  EXPECT(sidestep_agents_new(planner, (size_t)-1) == NULL && failed_with("over the limit"));
  sidestep_agents_free(agents);
  sidestep_world_free(shut);
}

static void an_edited_world_is_asked_and_saved(void) {
  SidestepWorld* old = prepare(corridor);
  SidestepWorld* world = sidestep_world_edit(
      planner, old, 20, "{\"remove\": \"guard\", \"floor\": [0, 1], \"terrain\": {\"cells\": \"b\", \"cost\": 4}}");
  SidestepAgents* agents = sidestep_agents_new(planner, 1);
  EXPECT(sidestep_world_since(old) == 0 && sidestep_world_since(world) == 20);
  EXPECT(sidestep_set_goal(planner, agents, 0, 7, 0) && arrival(old, agents) == 10);
  EXPECT(arrival(world, agents) == SIDESTEP_NO_TICK && failed_with("start_tick"));
  EXPECT(sidestep_set_start(planner, agents, 0, 0, 1, 20) && arrival(world, agents) == 31);

  SidestepScenario* saved = sidestep_world_scenario(planner, world, NULL);
  EXPECT(has(sidestep_scenario_json(planner, saved), "\"agents\": []"));
  SidestepWorld* loaded = prepare(sidestep_scenario_json(planner, saved));
  EXPECT(sidestep_world_since(loaded) == 20 && arrival(loaded, agents) == 31);

  EXPECT(sidestep_world_edit(planner, world, 19, NULL) == NULL && failed_with("that of the last edit"));
  EXPECT(sidestep_world_edit(planner, world, 20, "{\"wals\": \"a\"}") == NULL && failed_with("did you mean 'walls'"));
  sidestep_world_free(loaded);
  sidestep_scenario_free(saved);
  sidestep_agents_free(agents);
  sidestep_world_free(world);
  sidestep_world_free(old);
}

static void a_robots_times_follow_the_edited_costs(void) {
  SidestepWorld* old = prepare("{\"sidestep\": 1, \"map\": \"S.G\"}");
  SidestepWorld* world = sidestep_world_edit(planner, old, 0, "{\"terrain\": [{\"cells\": \"G\", \"cost\": 4}]}");
  SidestepAgents* robot = sidestep_agents_parse(planner, world, "{\"start\": \"S\", \"goal\": \"G\", \"radius\": 0.3}");
  SidestepResult* result = sidestep_world_ask(planner, world, robot, SIDESTEP_SOLVE);
  sidestep_world_free(world);
  EXPECT(has(sidestep_result_json(planner, result), "[1, 5]]"));
  sidestep_result_free(result);
  sidestep_agents_free(robot);
  sidestep_world_free(old);
}

static void a_resumed_agent_keeps_its_key(void) {
  SidestepWorld* world =
      prepare("{\"sidestep\": 1, \"map\": \"kS..DG\", \"gates\": [{\"cells\": \"D\", \"key\": \"k\"}]}");
  SidestepAgents* hero = sidestep_agents_parse(planner, world, "{\"start\": \"S\", \"goal\": \"G\"}");
  for (int64_t tick = 1; tick < 6; ++tick) {
    SidestepResult* result = sidestep_world_ask(planner, world, hero, SIDESTEP_SOLVE);
    size_t count = 0;
    const SidestepStep* steps = sidestep_answer_steps(result, 0, &count);
    EXPECT(sidestep_tick(result) == 6 && sidestep_agents_resume(planner, world, hero, 0, steps, count, tick));
    sidestep_result_free(result);
  }
  SidestepAgents* copy = sidestep_agents_parse(planner, world, sidestep_agents_json(planner, world, hero));
  EXPECT(has(sidestep_agents_json(planner, world, copy), "\"rested_on\": [0, 0]") && arrival(world, copy) == 6);
  EXPECT(sidestep_agents_resume(planner, world, hero, 0, NULL, 0, 9) && arrival(world, hero) == 10);
  EXPECT(!sidestep_agents_resume(planner, world, hero, 0, NULL, 0, 8) && failed_with("start_tick"));
  EXPECT(sidestep_set_options(planner, NULL));
  EXPECT(!sidestep_agents_resume(planner, world, hero, 0, NULL, 2, 9) && failed_with("the steps must not be NULL"));
  sidestep_agents_free(copy);
  sidestep_agents_free(hero);
  sidestep_world_free(world);
}

static void a_batch_may_be_empty_and_survive_has_a_plan(void) {
  SidestepWorld* world = prepare(
      "{\"sidestep\": 1, \"map\": \"...\","
      " \"hazards\": [{\"type\": \"spread\", \"sources\": [0, 0], \"start\": 3, \"range\": 1, \"lasts\": 2}]}");
  SidestepAgents* batches[] = {sidestep_agents_new(planner, 0), sidestep_agents_new(planner, 1)};
  EXPECT(sidestep_set_options(planner, "{\"ticks\": 4}"));
  for (size_t size = 0; size < 2; ++size) {
    SidestepResult* result = sidestep_world_ask(planner, world, batches[size], SIDESTEP_SURVIVE);
    EXPECT(result != NULL && sidestep_answer_count(result) == size);
    EXPECT(size == 0 ||
           (sidestep_answer_steps(result, 0, NULL) && has(sidestep_result_json(planner, result), "\"through\": 4")));
    sidestep_result_free(result);
    sidestep_agents_free(batches[size]);
  }
  EXPECT(sidestep_set_options(planner, NULL));
  sidestep_world_free(world);
}

static void a_dispatcher_takes_news_and_outlives_its_planner(void) {
  SidestepScenario* scenario =
      parse("{\"sidestep\": 1, \"map\": [\"S.a.G\", \".....\"], \"agents\": [{\"start\": \"S\"}]}");
  SidestepPlanner* maker = sidestep_planner_new();
  SidestepDispatcher* fleet = sidestep_dispatcher_new(maker, scenario);
  sidestep_planner_free(maker);
  sidestep_scenario_free(scenario);
  size_t count = 0;
  EXPECT(sidestep_dispatcher_next(planner, fleet, "{\"name\": \"box\", \"via\": [\"G\"]}", NULL, 0, NULL));
  const SidestepAction* action = sidestep_dispatcher_actions(fleet, &count);
  EXPECT(count == 1 && action->step && action->x == 1 && action->y == 0 && strcmp(action->job, "box") == 0);

  SidestepPose late = {0, 0, 9};
  EXPECT(!sidestep_dispatcher_next(planner, fleet, NULL, &late, 1, NULL) && failed_with("no heading has the number 9"));
  late.heading = SIDESTEP_ANY_HEADING;
  SidestepWorld* open = sidestep_dispatcher_world(planner, fleet);
  SidestepWorld* closed = sidestep_world_edit(planner, open, sidestep_dispatcher_tick(fleet), "{\"walls\": \"a\"}");
  EXPECT(sidestep_dispatcher_next(planner, fleet, NULL, &late, 1, closed));
  while (sidestep_dispatcher_finished(fleet) == 0 && sidestep_dispatcher_tick(fleet) < 20 &&
         sidestep_dispatcher_next(planner, fleet, NULL, NULL, 0, NULL)) {
  }
  EXPECT(sidestep_dispatcher_tick(fleet) == 7 && sidestep_dispatcher_actions(fleet, NULL)->finishes);
  SidestepResult* result = sidestep_dispatcher_result(planner, fleet);
  EXPECT(has(sidestep_result_json(planner, result), "\"finished\": 1"));
  EXPECT(has(sidestep_summary_json(planner, result), "{\"ticks\": 7, \"finished\": 1, \"jobs_per_hour\": 514."));
  EXPECT(sidestep_dispatcher_actions(NULL, &count) == NULL && count == 0);
  sidestep_result_free(result);
  sidestep_world_free(closed);
  sidestep_world_free(open);
  sidestep_dispatcher_free(fleet);
}

static void dispatch_is_a_question(void) {
  SidestepScenario* scenario = parse(
      "{\"sidestep\": 1, \"map\": \"S.G\", \"agents\": [{\"start\": \"S\"}], \"jobs\": [{\"via\": [\"G\", \"S\"]}]}");
  EXPECT(sidestep_set_options(planner, "{\"ticks\": 9, \"rounds_per_tick\": 2}"));
  SidestepResult* result = sidestep_ask(planner, scenario, SIDESTEP_DISPATCH);
  int valid = 0;
  EXPECT(has(sidestep_result_json(planner, result), "\"finished\": 1") && sidestep_set_options(planner, NULL));
  EXPECT(sidestep_check(planner, scenario, result, &valid) && valid);
  sidestep_result_free(result);
  sidestep_scenario_free(scenario);
}

static void parsed_agents_keep_their_settings_when_moved(void) {
  SidestepWorld* world = prepare("{\"sidestep\": 1, \"map\": [\"S...G\"]}");
  SidestepAgents* agents = sidestep_agents_parse(planner, world,
                                                 "[{\"start\": \"S\", \"goal\": \"G\", \"speed\": \"1/3\"}, {\"name\": "
                                                 "\"hare\", \"start\": \"S\", \"goal\": \"G\"}]");
  EXPECT(arrival(world, agents) == 12);
  EXPECT(sidestep_set_goal(planner, agents, 0, 2, 0) && arrival(world, agents) == 6);
  EXPECT(sidestep_set_options(planner, "{\"agent\": \"hare\"}") && arrival(world, agents) == 4);
  EXPECT(sidestep_set_options(planner, NULL));
  SidestepResult* danger = sidestep_world_ask(planner, world, NULL, SIDESTEP_DANGER_MAP);
  EXPECT(sidestep_verdict(danger) == SIDESTEP_FOUND);
  sidestep_result_free(danger);
  sidestep_agents_free(agents);
  sidestep_world_free(world);
}

static void an_error_has_its_place_and_survives_a_chain(void) {
  SidestepWorld* world =
      prepare("{\"sidestep\": 1, \"map\": [\"S.G\"],\n \"agents\": [{\"name\": \"\xC3\xA9\", \"strt\": \"S\"}]}");
  EXPECT(sidestep_world_ask(planner, world, NULL, SIDESTEP_SOLVE) == NULL);
  const SidestepError* error = sidestep_error(planner);
  EXPECT(strcmp(error->message, "level.json:2: agents[0]: unknown key 'strt'; did you mean 'start'?") == 0);
  EXPECT(strcmp(error->file, "level.json") == 0 && error->line == 2 && error->column == 28 && error->limit == NULL);
  EXPECT(strcmp(error->reason, "agents[0]: unknown key 'strt'; did you mean 'start'?") == 0);
}

static void null_is_refused_or_ignored(void) {
  EXPECT(sidestep_set_options(planner, NULL) && sidestep_error(planner) == NULL);
  EXPECT(sidestep_ask(planner, NULL, SIDESTEP_SOLVE) == NULL && failed_with("the scenario must not be NULL"));
  EXPECT(sidestep_parse(planner, NULL, 0, NULL, NULL) == NULL && failed_with("<input>: the file is empty"));
  EXPECT(sidestep_parse(planner, NULL, 5, NULL, NULL) == NULL && sidestep_load(planner, NULL, NULL) == NULL);
  EXPECT(sidestep_parse(NULL, fire, strlen(fire), NULL, NULL) == NULL && sidestep_error(NULL) != NULL);
  EXPECT(sidestep_verdict(NULL) == SIDESTEP_UNDECIDED && sidestep_answer_count(NULL) == 0);
  EXPECT(sidestep_result_json(planner, NULL) == NULL && sidestep_check(planner, NULL, NULL, NULL) == NULL);
  sidestep_cancel(NULL);
  sidestep_planner_free(NULL);
  sidestep_agents_free(NULL);
}

static void options_and_cancelling_last_until_changed(void) {
  SidestepScenario* scenario = parse(corridor);
  EXPECT(sidestep_set_options(planner, "{\"max_ticks\": 5, \"stats\": true}"));
  EXPECT(!sidestep_set_options(planner, "{\"max_second\": 1}") && failed_with("did you mean 'max_seconds'"));
  EXPECT(!sidestep_set_options(planner, "{\"max_seconds\": -1}") && failed_with("must not be negative"));
  SidestepResult* result = sidestep_ask(planner, scenario, SIDESTEP_SOLVE);
  const char* json = sidestep_result_json(planner, result);
  EXPECT(sidestep_verdict(result) == SIDESTEP_UNDECIDED && has(json, "\"limit\": \"ticks\"") &&
         has(json, "\"prepare\""));
  sidestep_result_free(result);

  EXPECT(sidestep_set_options(planner, "{\"max_memory\": 10}"));
  EXPECT(parse(corridor) == NULL && has(sidestep_error(planner)->limit, "memory"));

  sidestep_cancel(planner);
  EXPECT(sidestep_set_options(planner, NULL));
  result = sidestep_ask(planner, scenario, SIDESTEP_SOLVE);
  EXPECT(has(sidestep_result_json(planner, result), "\"limit\": \"cancelled\""));
  sidestep_result_free(result);
  sidestep_resume(planner);
  result = sidestep_ask(planner, scenario, SIDESTEP_SOLVE);
  EXPECT(sidestep_tick(result) == 10);
  sidestep_result_free(result);
  sidestep_scenario_free(scenario);
}

static void plans_are_checked_and_drawn(void) {
  const char through_a_wall[] =
      "{\"sidestep\": 1, \"question\": \"solve\", \"verdict\": \"found\", \"tick\": 1, \"agents\": [{\"name\": "
      "\"thief\","
      " \"verdict\": \"found\", \"tick\": 1, \"steps\": [[0, 0, 0], [0, 1, 1]]}]}";
  SidestepScenario* scenario = parse(corridor);
  SidestepResult* good = sidestep_ask(planner, scenario, SIDESTEP_SOLVE);
  SidestepResult* bad = sidestep_result_parse(planner, scenario, through_a_wall, strlen(through_a_wall), NULL);
  int valid = 0;
  EXPECT(has(sidestep_check(planner, scenario, good, &valid), "\"valid\": true") && valid);
  EXPECT(has(sidestep_check(planner, scenario, bad, &valid), "\"rule\": \"wall\"") && !valid);
  EXPECT(has(sidestep_html(planner, scenario, bad, "{\"title\": \"A & B\", \"check\": true}"), "<title>A &#38; B"));
  EXPECT(has(sidestep_html(planner, scenario, bad, "{\"check\": true}"), "class=\"invalid\""));
  EXPECT(has(sidestep_svg(planner, scenario, NULL, NULL), "</svg>"));
  sidestep_result_free(good);
  sidestep_result_free(bad);
  sidestep_scenario_free(scenario);
}

static const void* read_hall(void* user, const char* path, size_t* size) {
  *size = strlen(user);
  return strcmp(path, "maps/hall.txt") == 0 ? user : NULL;
}

static void count_warning(void* user, const char* message) {
  // The planner is busy, so it must refuse this.
  *(int*)user += has(message, "levels/a.json:1: ") && !sidestep_set_options(planner, NULL);
}

static void callbacks_give_files_and_take_warnings(void) {
  const char level[] =
      "{\"sidestep\": 1, \"map\": {\"file\": \"..\\\\maps\\\\hall.txt\"}, \"hazards\": [{\"type\": \"mover\", "
      "\"route\": [\"S\", \"G\"]}]}";
  char hall[] = "S#G\n";
  int warnings = 0;
  sidestep_on_read_file(planner, read_hall, hall);
  sidestep_on_warning(planner, count_warning, &warnings);
  SidestepScenario* scenario = sidestep_parse(planner, level, strlen(level), "levels/a.json", NULL);
  EXPECT(scenario != NULL && sidestep_error(planner) == NULL && warnings == 1);
  EXPECT(sidestep_load(planner, "maps/yard.txt", NULL) == NULL && failed_with("maps/yard.txt: cannot open the file"));
  sidestep_on_read_file(planner, NULL, NULL);
  sidestep_on_warning(planner, NULL, NULL);
  EXPECT(sidestep_load(planner, "maps/hall.txt", NULL) == NULL);
  sidestep_scenario_free(scenario);
}

static void walls_and_costs_come_as_arrays(void) {
  const uint8_t walls[] = {0, 1, 0, 0, 0, 0};
  double costs[] = {1, 0, 1, 2.5, 2.5, 1};
  const char* rest = "{\"sidestep\": 1, \"agents\": [{\"start\": [0, 0], \"goal\": [2, 0]}]}";
  for (int barred = 0; barred < 2; ++barred) {
    costs[5] = barred ? INFINITY : 1;
    SidestepScenario* scenario = sidestep_scenario_from_arrays(planner, 3, 2, walls, costs, rest, NULL);
    SidestepResult* result = sidestep_ask(planner, scenario, SIDESTEP_SOLVE);
    EXPECT(barred ? sidestep_verdict(result) == SIDESTEP_IMPOSSIBLE : sidestep_tick(result) == 7);
    sidestep_result_free(result);
    sidestep_scenario_free(scenario);
  }
  SidestepScenario* bare = sidestep_scenario_from_arrays(planner, 2, 3, walls, NULL, NULL, NULL);
  EXPECT(has(sidestep_scenario_yaml(planner, bare), ".#\n  ..\n  ..\n"));
  sidestep_scenario_free(bare);
  EXPECT(!sidestep_scenario_from_arrays(planner, 3, 2, NULL, costs, NULL, NULL) && failed_with("cell [1, 0] has 0"));
  EXPECT(!sidestep_scenario_from_arrays(planner, 3, -2, walls, NULL, NULL, NULL) && failed_with("3 by -2"));
  EXPECT(!sidestep_scenario_from_arrays(planner, 3, 2, walls, NULL, "sidestep: 1", NULL) && failed_with("JSON object"));
}

int main(void) {
  planner = sidestep_planner_new();
  EXPECT(planner != NULL && has(sidestep_version(), "."));
  plans_are_arrays_that_outlive_their_scenario();
  maps_are_arrays();
  walls_and_costs_come_as_arrays();
  each_question_has_its_number();
  a_world_keeps_its_items_for_stuck();
  worlds_gain_and_lose_hazards();
  an_edited_world_is_asked_and_saved();
  a_robots_times_follow_the_edited_costs();
  a_resumed_agent_keeps_its_key();
  a_batch_may_be_empty_and_survive_has_a_plan();
  a_dispatcher_takes_news_and_outlives_its_planner();
  dispatch_is_a_question();
  parsed_agents_keep_their_settings_when_moved();
  an_error_has_its_place_and_survives_a_chain();
  null_is_refused_or_ignored();
  options_and_cancelling_last_until_changed();
  plans_are_checked_and_drawn();
  callbacks_give_files_and_take_warnings();
  sidestep_planner_free(planner);
  printf("%d failures\n", failures);
  return failures != 0;
}
