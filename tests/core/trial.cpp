#include "core/trial.hpp"

#include <algorithm>
#include <exception>

#include "core/judge.hpp"
#include "core/model/hash.hpp"
#include "core/model/validate.hpp"
#include "core/play_trial.hpp"
#include "core/robot_trial.hpp"
#include "planner/planner_access.hpp"
#include "reference/random_play.hpp"
#include "reference/random_robots.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::trials {
namespace {

using reference::Mix;

constexpr std::int64_t rounds_of_improving = 6;

/// One way to ask the engine.
struct Run {
  bool forced = false;
  bool plans = true;
  Tick max_ticks = forever;
  FleetOrder order = FleetOrder::chosen;
  std::int64_t improve = 0;
  /// A bit for each shortcut that is switched off.
  std::uint64_t off = 0;
  bool any = false;

  [[nodiscard]] std::string text() const {
    return std::string(forced ? ", shortcuts forced" : "") + (plans ? "" : ", without plans") +
           (max_ticks == forever ? "" : ", max_ticks " + std::to_string(max_ticks)) +
           (order == FleetOrder::given ? ", in the given order" : "") + (improve > 0 ? ", improved" : "") +
           (any ? ", any plan" : "") + (off == 0 ? "" : ", shortcuts off: " + std::to_string(off));
  }
};

std::vector<Run> runs_of(const Trial& trial) {
  std::vector<Run> runs{{false, true}, {true, true}, {false, false}, {true, false}};
  // Without these, some scenarios would take as long as their cycles' joint period.
  Shortcuts needed;
  for (const Shortcut shortcut : {Shortcut::jump, Shortcut::relaxed_cycles, Shortcut::solid_cycles,
                                  Shortcut::relaxed_map, Shortcut::one_lap, Shortcut::resting_states}) {
    needed.off.set(static_cast<std::size_t>(shortcut));
  }
  // The waves of states take long to repeat on a larger map.
  needed.off.set(static_cast<std::size_t>(Shortcut::best_first),
                 trial.scenario.grid.width() * trial.scenario.grid.height() > 64);
  runs.push_back(
      {.forced = trial.damage_seed % 2 == 0, .off = scrambled(trial.damage_seed + 1) >> 32U & ~needed.off.to_ullong()});
  if (trial.question == Question::fleet) {
    const bool forced = trial.damage_seed % 2 == 1;
    runs = {{.forced = forced},
            {.forced = !forced, .plans = false},
            {.forced = forced, .improve = rounds_of_improving},
            {.forced = forced, .order = FleetOrder::given},
            {.forced = forced, .order = FleetOrder::given, .improve = rounds_of_improving}};
  }
  if (trial.question == Question::solve) {
    runs.push_back({.forced = trial.damage_seed % 3 == 0, .any = true});
  }
  if (trial.max_ticks != forever) {
    runs.push_back({trial.damage_seed % 2 == 0, true, trial.max_ticks});
  }
  return runs;
}

bool may_be_refused(const Trial& trial) {
  return trial.question == Question::slack ||
         (trial.question == Question::fleet && has_state(trial.scenario, trial.scenario.agents, true));
}

void judge_plans(const Trial& trial, Result result, Judge& judge, std::uint64_t damage_seed) {
  if (const auto fault = check(trial.scenario, result)) {
    throw Mismatch("check rejects the plan: " + fault->message);
  }
  judge_events(judge.dangers(), result);
  if (trial.question == Question::fleet) {
    require_tick("the first fault in the playback", reference::first_fault(trial.scenario, result), std::nullopt);
  }
  reference::Choices choices(damage_seed);
  damage(result, choices);
  if (const auto difference = check_disagreement(trial.scenario, result)) {
    throw Mismatch(*difference);
  }
}

void judge_run(const Trial& trial, const World& world, const Run& run, Planner& planner, Judge& judge) {
  // Without it, the closest approach can take more than its share of work.
  const bool is_best_first = (run.off >> static_cast<unsigned>(Shortcut::best_first) & 1U) == 0;
  const Options options{.max_ticks = run.max_ticks,
                        .plans = run.plans,
                        .closest = run.plans && trial.question == Question::solve && is_best_first,
                        .retries = 5,
                        .order = run.order,
                        .improve = run.improve,
                        .any = run.any,
                        .ticks = ticks_to_flee(trial)};
  PlannerAccess::shortcuts(planner).forced = run.forced;
  PlannerAccess::shortcuts(planner).off = run.off;
  PlannerAccess::limit_fleets(planner, judge.fleet_work(options));
  std::optional<Result> result;
  try {
    result = planner.ask(world, trial.scenario.agents, trial.question, options);
  } catch (const InputError&) {
    if (!may_be_refused(trial)) {
      throw;
    }
  }
  if (may_be_refused(trial)) {
    judge.judge_refusal(!result);
  }
  if (result) {
    judge.judge(*result, options);
  }
  // Shortcuts are forced on the first thread alone.
  if (result && run.improve > 0 && !run.forced) {
    Options shared = options;
    shared.threads = 2;
    const Result again = planner.ask(world, trial.scenario.agents, trial.question, shared);
    require(again.agents == result->agents && again.costs == result->costs, "two threads give another result");
  }
  if (result && run.plans) {
    judge_flights(trial, world, judge.dangers(), *result);
  }
  if (result && run.plans && has_plan(*result)) {
    judge_plans(trial, std::move(*result), judge, trial.damage_seed + (run.forced ? 1 : 0));
  }
}

/// Under a limit on memory, a used planner must answer as a new one does, and the last of many agents as the first.
void judge_memory(const Trial& trial, const World& world, Planner& used) {
  constexpr int copies = 4;
  reference::Choices choices(trial.damage_seed);
  const auto eighths = static_cast<std::size_t>(choices.between(8, 15));
  Options options{.max_memory = eighths << choices.between(8, 16), .retries = 5};
  const auto& agents = trial.scenario.agents;
  const Result fresh = Planner().ask(World::of(trial.scenario), agents, trial.question, options);
  const Result again = used.ask(world, agents, trial.question, options);
  const std::string limit = "under max_memory " + std::to_string(options.max_memory);
  require(again.agents == fresh.agents && again.cells == fresh.cells && again.why == fresh.why,
          (limit + " a used planner differs from a new one").c_str());
  if (trial.question == Question::solve || trial.question == Question::latest || trial.question == Question::survive) {
    options.plans = false;
    std::vector<Agent> many(copies, agents.front());
    std::ranges::for_each(many, [](Agent& agent) { agent.name.clear(); });
    const std::vector<Answer> answers = used.ask(world, many, trial.question, options).agents;
    require(answers.back().verdict == answers.front().verdict && answers.back().tick == answers.front().tick,
            (limit + " like agents get unlike answers").c_str());
  }
}

Mix random_mix(reference::Choices& choices) {
  const int draw = choices.between(0, 99);
  return draw < 35 ? Mix::plain : draw < 72 ? Mix::worlds : draw < 94 ? Mix::margins : Mix::coprime;
}

Question random_question(reference::Choices& choices, Mix mix) {
  using enum Question;
  if (mix == Mix::robots) {
    return choices.chance(50) ? fleet
                              : choices.pick({solve, solve, solve, meet, latest, survive, why, margin, arrival});
  }
  if (mix == Mix::state) {
    return choices.chance(60) ? choices.pick({solve, stuck})
                              : choices.pick({meet, meet, latest, latest, survive, arrival, deadline, why, why, why,
                                              margin, travel, choices.pick({slack, danger}), fleet});
  }
  if (mix == Mix::coprime) {
    return choices.pick({solve, solve, meet, meet, arrival, arrival, deadline, why, why, latest, survive, margin});
  }
  if (choices.chance(mix == Mix::margins ? 25 : 12)) {
    return mix == Mix::margins ? margin : choices.pick({margin, margin, danger, travel, travel});
  }
  return choices.pick(
      {solve, solve, solve, solve, meet, meet, latest, latest, survive, arrival, deadline, slack, why, fleet});
}

reference::Shape shape_for(reference::Choices& choices, Question question, Mix mix) {
  if (mix == Mix::state) {
    // One large map costs the brute force as much as a thousand small ones.
    const reference::Shape shape = random_shape(choices);
    return choices.chance(shape == reference::Shape::large ? 80 : 40) ? reference::Shape::rooms : shape;
  }
  if (question == Question::fleet && mix != Mix::coprime && choices.chance(60)) {
    return reference::Shape::tiny;
  }
  if (mix == Mix::coprime) {
    return choices.chance(4) ? reference::Shape::coprime : reference::Shape::slow;
  }
  return random_shape(choices);
}

/// Gives the agents discs, if a trial with robots can judge the question.
void make_robots(Trial& trial, reference::Choices& choices) {
  if (trial.question == Question::fleet || (is_map(trial.question) && trial.question != Question::arrival)) {
    return;
  }
  std::vector<Agent>& agents = trial.scenario.agents;
  agents.resize(trial.question == Question::meet ? agents.size() : 1);
  for (Agent& agent : agents) {
    agent.radius = choices.pick({0.2, 0.4, 0.5, 0.5, 0.7});
    agent.size = {};
    agent.diagonal_cost = {};
  }
  // The brute force's slides know nothing of discs.
  for (Terrain& terrain : trial.scenario.terrain) {
    terrain.slide.reset();
  }
}

/// The brute force may turn late, and so pass a lever or a goal on which the same steps, taken as a plan, come to rest.
/// That needs steps or turns that end within a tick.
void keep_turns_to_ticks(Scenario& scenario) {
  const bool costs_are_whole = common_denominator(scenario.terrain, scenario.links) == 1;
  for (Agent& agent : scenario.agents) {
    if (!costs_are_whole || agent.turn_cost.denominator() != 1 || agent.speed.steps() > agent.speed.ticks()) {
      agent.turn_cost = Cost::zero();
    }
  }
}

Trial played_trial(reference::Choices& choices, Recipe recipe) {
  recipe.mix = choices.pick({Mix::plain, Mix::worlds, Mix::worlds, Mix::margins, Mix::state, Mix::state, Mix::robots});
  if (recipe.mix == Mix::robots && (recipe.shape || (recipe.question && is_map(*recipe.question)))) {
    recipe.mix = Mix::worlds;
  }
  if (!recipe.question && choices.chance(45)) {
    recipe.question = choices.pick({Question::solve, Question::solve, Question::survive});
  }
  Trial trial = random_trial(choices, recipe);
  // An edit can paint over what makes these refuse.
  const bool may_refuse = trial.question == Question::fleet || trial.question == Question::slack;
  if (!may_refuse || !has_state(trial.scenario, trial.scenario.agents, true)) {
    trial.edits = reference::add_play(trial.scenario, trial.question, choices);
  }
  return trial;
}

}  // namespace

Trial random_trial(reference::Choices& choices, Recipe recipe) {
  if (recipe.mix == Mix::played) {
    return played_trial(choices, recipe);
  }
  const Mix mix = recipe.mix ? *recipe.mix : random_mix(choices);
  const Question question = recipe.question ? *recipe.question : random_question(choices, mix);
  if (mix == Mix::robots) {
    return {random_robots(choices, question), question, static_cast<std::uint64_t>(choices.between(0, 65'535))};
  }
  const reference::Shape shape = recipe.shape ? *recipe.shape : shape_for(choices, question, mix);
  Trial trial{random_scenario(choices, question, shape, mix), question,
              static_cast<std::uint64_t>(choices.between(0, 65'535))};
  if (choices.chance(question == Question::fleet ? 10 : 30)) {
    trial.max_ticks = choices.between(0, choices.pick({5, 20, 100}));
  }
  if (mix == Mix::state && trial.scenario.grid.width() * trial.scenario.grid.height() < 600 && choices.chance(8)) {
    make_robots(trial, choices);
  }
  if (!trial.scenario.levers.empty() || question == Question::stuck) {
    keep_turns_to_ticks(trial.scenario);
  }
  return trial;
}

std::optional<std::string> disagreement(const Trial& trial, Planner& planner) {
  try {
    const World world = World::of(trial.scenario);
    if (!trial.edits.empty()) {
      return edit_disagreement(trial, world, planner);
    }
    std::optional<std::string> difference = disagreement(trial, world, planner);
    if (!difference && trial.damage_seed % 4 == 0 && !may_be_refused(trial) && !has_robots(trial.scenario)) {
      judge_memory(trial, world, planner);
    }
    return difference;
  } catch (const std::exception& error) {
    return question_name(trial.question) + std::string(": ") + error.what();
  }
}

std::optional<std::string> disagreement(const Trial& trial, const World& world, Planner& planner) {
  if (RobotTally tally; has_robots(trial.scenario)) {
    return robot_disagreement(trial, world, planner, tally);
  }
  Run current;
  std::optional<std::string> difference;
  try {
    Judge judge(trial);
    for (const Run& run : runs_of(trial)) {
      current = run;
      judge_run(trial, world, run, planner, judge);
    }
    current = {.forced = trial.damage_seed % 2 == 0};
    PlannerAccess::shortcuts(planner).forced = current.forced;
    PlannerAccess::shortcuts(planner).off = 0;
    judge_resuming(trial, world, &judge.dangers(), planner);
  } catch (const std::exception& error) {
    difference = question_name(trial.question) + current.text() + ": " + error.what();
  }
  PlannerAccess::shortcuts(planner).forced = false;
  PlannerAccess::shortcuts(planner).off = 0;
  PlannerAccess::limit_fleets(planner, UINT64_MAX);
  return difference;
}

std::vector<std::string_view> unused_shortcuts(const Planner& planner) {
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < shortcut_names.size(); ++i) {
    if (PlannerAccess::shortcuts(planner).taken.at(i) == 0) {
      names.push_back(shortcut_names.at(i));
    }
  }
  return names;
}

std::optional<std::string> check_disagreement(const Scenario& scenario, const Result& result) {
  const std::optional<Fault> fault = check(scenario, result);
  const std::optional<Tick> expected = reference::first_fault(scenario, result);
  if (result.question == Question::stuck) {
    // The two follow a stuck agent for different lengths of time.
    const Tick first = std::min(fault ? fault->tick : forever, expected.value_or(forever));
    const auto is_past = [&](const Answer& answer) {
      return answer.tick && first > *answer.tick + reference::ticks_adrift;
    };
    if (std::ranges::any_of(result.agents, is_past)) {
      return std::nullopt;
    }
  }
  if (fault ? fault->tick == expected : !expected) {
    return std::nullopt;
  }
  return "the first fault is at " + tick_text(expected) + ", but check says '" + (fault ? fault->message : "valid") +
         "' of " + to_json(result, scenario);
}

std::string failure_report(const Trial& trial, const std::string& first_disagreement) {
  const auto with_new_planner = [](const Trial& candidate) {
    Planner planner;
    return disagreement(candidate, planner);
  };
  if (!with_new_planner(trial)) {
    return first_disagreement + " (only with a planner that has been used before)\n" + to_json(trial.scenario) +
           edits_text(trial);
  }
  const Trial small = shrunk(trial, [&](const Trial& candidate) { return with_new_planner(candidate).has_value(); });
  return with_new_planner(small).value_or(first_disagreement) + "\n" + to_json(small.scenario) + edits_text(small);
}

}  // namespace sidestep::trials
