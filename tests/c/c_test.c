// The C API from plain C99. It reads no file, so that it runs wherever the library does.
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
  EXPECT(sidestep_ask(planner, scenario, 13) == NULL && failed_with("no question has the number 13"));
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
  EXPECT(sidestep_agents_new(planner, (size_t)-1) == NULL && failed_with("over the limit"));
  sidestep_agents_free(agents);
  sidestep_world_free(shut);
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

int main(void) {
  planner = sidestep_planner_new();
  EXPECT(planner != NULL && has(sidestep_version(), "."));
  plans_are_arrays_that_outlive_their_scenario();
  maps_are_arrays();
  each_question_has_its_number();
  a_world_keeps_its_items_for_stuck();
  worlds_gain_and_lose_hazards();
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
