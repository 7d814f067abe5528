#include "check/claim.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

#include "base/lists.hpp"
#include "core/model/robot.hpp"
#include "core/model/validate.hpp"
#include "sidestep/error.hpp"

namespace sidestep::checking {
namespace {

std::vector<std::string> agent_names(const Scenario& scenario) {
  std::vector<std::string> names;
  names.reserve(scenario.agents.size());
  for (const Agent& agent : scenario.agents) {
    names.push_back(agent.name.empty() ? "agent" + std::to_string(names.size()) : agent.name);
  }
  return names;
}

/// Each agent's answer, or null. An answer without a name goes by its position.
std::vector<const Answer*> answers_by_agent(const std::vector<std::string>& names, const Result& result) {
  std::unordered_map<std::string_view, std::size_t> positions;
  for (const std::string& name : names) {
    if (!positions.emplace(name, positions.size()).second) {
      throw InputError("two agents have the name '" + name + "'");
    }
  }
  std::vector<const Answer*> answers(names.size());
  for (std::size_t i = 0; i < result.agents.size(); ++i) {
    const Answer& answer = result.agents[i];
    const std::string& name = answer.name.empty() && i < names.size() ? names[i] : answer.name;
    const auto position = positions.find(name);
    if (position == positions.end()) {
      throw InputError("the result has an agent '" + name + "', but the scenario has none of that name");
    }
    if (std::exchange(answers[position->second], &answer) != nullptr) {
      throw InputError("the result has two agents of the name '" + name + "'");
    }
  }
  return answers;
}

void require_fleet_rules(const Scenario& scenario, std::span<const std::string> names) {
  if (scenario.rules.order != Order::together) {
    throw InputError("a fleet's plans can be checked only with the order 'together'");
  }
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (const Speed speed = scenario.agents[i].speed; speed.steps() > speed.ticks()) {
      throw InputError("a fleet's plans can be checked only with speeds up to 1, and agent '" + names[i] +
                       "' has speed " + speed.to_string());
    }
    if (scenario.agents[i].size != Size{}) {
      throw InputError("a fleet's plans cannot be checked with a size, and agent '" + names[i] + "' has one");
    }
  }
}

/// By agent.
std::vector<bool> set_aside_in(const Result& result, std::span<const std::string> names) {
  std::unordered_set<std::string_view> left(result.set_aside.begin(), result.set_aside.end());
  std::vector<bool> aside = mapped(names, [&](const std::string& name) { return left.erase(name) > 0; });
  for (const std::string& name : result.set_aside) {
    if (left.contains(name)) {
      throw InputError("the result sets aside an agent '" + name + "', but the scenario has none of that name");
    }
  }
  return aside;
}

Agent without_errands(Agent agent) {
  agent.goal = {};
  agent.via = agent.collect = {};
  agent.dwell = {};
  return agent;
}

/// An agent that is `relieved` need not go to its goal or its stops.
void complete_agent(Claim& claim, const Scenario& scenario, bool fleet, bool relieved) {
  if (relieved || (fleet && claim.agent->goal.empty()) || claim.agent->radius || scenario.robot_radius) {
    const Agent agent = relieved ? without_errands(*claim.agent) : *claim.agent;
    claim.completed =
        std::make_unique<const Agent>(with_body(fleet ? as_fleet_member(agent) : agent, scenario.robot_radius));
    claim.agent = claim.completed.get();
  }
  require_true_diagonals(*claim.agent);
}

/// Where a result leaves out the tick or the cell at which plans end, their last step stands in.
Step last_step(std::span<const Answer> answers) {
  Step last;
  for (const Answer& answer : answers) {
    if (!answer.steps.empty() && answer.steps.back().tick >= last.tick) {
      last = answer.steps.back();
    }
  }
  return last;
}

/// The last tick of `dispatch`, which all its plans run through.
Tick end_of_run(const Result& result) {
  Tick end = result.verdict == Verdict::found ? result.tick.value_or(0) : result.searched_through;
  for (const Answer& answer : result.agents) {
    end = std::max(end, answer.through.value_or(end));
  }
  if (std::ranges::all_of(result.agents, [](const Answer& answer) { return answer.steps.empty(); })) {
    throw InputError("there is nothing to check: the result holds no plan");
  }
  return end;
}

Tick stated_tick(const Answer& answer, const Claim& claim) {
  if (!answer.tick && !answer.steps.empty()) {
    throw InputError("the result gives agent '" + claim.name + "' a plan but no tick");
  }
  return answer.tick.value_or(0);
}

/// Fills in the claim of an answer that was found. False if it needs no plan.
bool state_aim(Claim& claim, const Answer& answer, const Result& result, Step meeting) {
  claim.steps = answer.steps;
  const Tick last_tick = last_step({&answer, 1}).tick;
  switch (result.question) {
    case Question::meet:
      claim.aim = Aim::meet;
      claim.end = result.tick.value_or(answer.tick.value_or(meeting.tick));
      claim.cell = result.cell.value_or(meeting.cell);
      return true;
    case Question::survive:
      claim.aim = Aim::survive;
      claim.end = stated_tick(answer, claim);
      if (claim.end == forever && (answer.through || !answer.steps.empty())) {
        claim.end = answer.through.value_or(last_tick);
        return true;
      }
      return claim.end != forever;
    case Question::stuck:
      claim.aim = Aim::get_stuck;
      claim.end = stated_tick(answer, claim);
      return true;
    case Question::latest:
      claim.stands_through = stated_tick(answer, claim);
      claim.end = answer.arrival.value_or(last_tick);
      return claim.stands_through != forever;
    case Question::margin:
      claim.margin = stated_tick(answer, claim);
      if (claim.margin < 0) {
        throw InputError("the result gives agent '" + claim.name + "' a negative margin");
      }
      claim.end = answer.arrival.value_or(last_tick);
      return claim.margin != forever;
    default:
      claim.end = answer.tick.value_or(last_tick);
      return true;
  }
}

/// False if the result owes the agent no plan.
bool state_claim(Claim& claim, const Answer* answer, const Result& result, Step meeting) {
  if (result.question == Question::dispatch) {
    claim.aim = Aim::work;
    claim.steps = answer != nullptr ? answer->steps : claim.steps;
    claim.end = meeting.tick;
    return true;
  }
  if (answer == nullptr) {
    return result.question != Question::why && result.question != Question::stuck &&
           (result.verdict == Verdict::found || !result.agents.empty());
  }
  if (answer->verdict == Verdict::found || !result.set_aside.empty() ||
      (result.verdict == Verdict::found && result.question != Question::stuck)) {
    return state_aim(claim, *answer, result, meeting);
  }
  if (answer->closest) {
    claim.aim = Aim::reach_cell;
    claim.steps = answer->closest->steps;
    claim.end = answer->closest->tick;
    claim.cell = answer->closest->cell;
  }
  return answer->closest.has_value();
}

}  // namespace

std::vector<Claim> claims_of(const Scenario& scenario, const Result& result) {
  const Question question = result.question;
  if (question == Question::arrival || question == Question::deadline || question == Question::slack ||
      question == Question::danger || question == Question::travel) {
    throw InputError("there is nothing to check: a map holds no plan");
  }
  const std::vector<std::string> names = agent_names(scenario);
  if (is_of_fleet(result)) {
    require_fleet_rules(scenario, names);
  }
  const std::vector<const Answer*> answers = answers_by_agent(names, result);
  const std::vector<bool> aside = set_aside_in(result, names);
  const Step meeting = question == Question::dispatch ? Step{.tick = end_of_run(result)} : last_step(result.agents);
  std::vector<Claim> claims;
  for (std::size_t i = 0; i < names.size(); ++i) {
    Claim claim{.agent = &scenario.agents[i], .name = names[i], .margin = scenario.agents[i].margin};
    claim.answer = answers[i] == nullptr ? result.agents.size() : answers[i] - result.agents.data();
    complete_agent(claim, scenario, is_of_fleet(result), aside[i] || question == Question::dispatch);
    if (state_claim(claim, answers[i], result, meeting)) {
      if (claim.has_goal() && !claim.steps.empty()) {
        require_goal(*claim.agent, "check");
      }
      claims.push_back(std::move(claim));
    }
  }
  if (claims.empty()) {
    throw InputError(
        "there is nothing to check: the result holds no plan, and an answer of impossible, undecided or forever "
        "cannot be replayed");
  }
  return claims;
}

}  // namespace sidestep::checking
