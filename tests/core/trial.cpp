#include "core/trial.hpp"

#include <algorithm>
#include <array>
#include <exception>

#include "core/judge.hpp"
#include "reference/reference.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::trials {
namespace {

void judge_plans(const Trial& trial, Result result) {
  if (!has_plan(result)) {
    return;
  }
  if (const auto fault = check(trial.scenario, result)) {
    throw Mismatch("check rejects the plan: " + fault->message);
  }
  reference::Choices choices(trial.damage_seed);
  damage(result, choices);
  if (const auto difference = check_disagreement(trial.scenario, result)) {
    throw Mismatch(*difference);
  }
}

void run_trial(const Trial& trial, Planner& planner, Options& options) {
  const Scenario& scenario = trial.scenario;
  const World world(scenario.grid, scenario.hazards, scenario.rules);
  Judge judge(trial);
  for (const bool plans : {true, false}) {
    options.plans = plans;
    options.closest = plans && trial.question == Question::solve;
    Result result;
    try {
      result = planner.ask(world, scenario.agents, trial.question, options);
    } catch (const InputError&) {
      if (trial.question != Question::slack) {
        throw;
      }
      judge.judge_refusal(true);
      return;
    }
    if (trial.question == Question::slack) {
      judge.judge_refusal(false);
    }
    judge.judge(result, options);
    if (plans) {
      judge_plans(trial, std::move(result));
    }
  }
}

}  // namespace

Trial random_trial(reference::Choices& choices, Question question, reference::Shape shape) {
  return {random_scenario(choices, question, shape), question, static_cast<std::uint64_t>(choices.between(0, 65'535))};
}

Question random_question(reference::Choices& choices) {
  return choices.pick({Question::solve, Question::solve, Question::solve, Question::solve, Question::meet,
                       Question::meet, Question::latest, Question::latest, Question::survive, Question::arrival,
                       Question::deadline, Question::slack, Question::why, Question::fleet});
}

Trial random_trial(reference::Choices& choices) {
  const Question question = random_question(choices);
  return random_trial(choices, question, random_shape(choices));
}

std::optional<std::string> disagreement(const Trial& trial, Planner& planner) {
  Options options{.retries = 5};
  try {
    run_trial(trial, planner, options);
    return std::nullopt;
  } catch (const std::exception& error) {
    return std::string(question_name(trial.question)) + (options.plans ? ": " : " without plans: ") + error.what();
  }
}

std::optional<std::string> check_disagreement(const Scenario& scenario, const Result& result) {
  const std::optional<Fault> fault = check(scenario, result);
  const std::optional<Tick> expected = reference::first_fault(scenario, result);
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
    return first_disagreement + " (only with a planner that has been used before)\n" + to_json(trial.scenario);
  }
  const Trial small = shrunk(trial, [&](const Trial& candidate) { return with_new_planner(candidate).has_value(); });
  return with_new_planner(small).value_or(first_disagreement) + "\n" + to_json(small.scenario);
}

const char* question_name(Question question) {
  static constexpr std::array names{"solve",    "meet",  "latest", "survive", "arrival",
                                    "deadline", "slack", "why",    "fleet"};
  return names.at(static_cast<std::size_t>(question));
}

}  // namespace sidestep::trials
