#include "core/fleet_trial.hpp"

#include <algorithm>

#include "core/mismatch.hpp"
#include "planner/planner_access.hpp"
#include "reference/discs.hpp"
#include "reference/draft.hpp"
#include "reference/fleet.hpp"
#include "sidestep/check.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::trials {
namespace {

reference::JointAnswer by_brute_force(Scenario scenario) {
  constexpr std::int64_t most_moves = 60'000;
  for (Agent& agent : scenario.agents) {
    agent = reference::as_driven(agent, scenario);
  }
  reference::Dangers dangers(scenario);
  return reference::solve_jointly(dangers, most_moves);
}

bool is_among(const std::string& name, const std::vector<std::string>& names) {
  return std::ranges::find(names, name) != names.end();
}

/// The culprits, among only the hazards that are blamed, or among all if none is.
Scenario with_only_culprits(Scenario scenario, const Result& result) {
  std::erase_if(scenario.agents, [&](const Agent& agent) { return !is_among(agent.name, result.culprits); });
  if (result.why) {
    std::erase_if(scenario.hazards,
                  [&](const Hazard& hazard) { return !is_among(name_of(hazard), result.why->blocking); });
    for (Gate& gate : scenario.gates) {
      gate.shut.resize(is_among(gate.name, result.why->blocking) ? gate.shut.size() : 0);
    }
  }
  return scenario;
}

void judge_tiny_fleet(const Scenario& scenario, const Options& options, const reference::JointAnswer& expected,
                      const Result& result) {
  if (result.costs) {
    const std::optional<Fault> fault = check(scenario, result);
    require(!fault, ("check rejects the plans: " + (fault ? fault->message : "")).c_str());
  }
  require(result.costs.has_value() == (result.verdict == Verdict::found || !result.set_aside.empty()),
          "there are plans, though none is due, or the other way round");
  require(result.culprits.empty() == (result.verdict == Verdict::found), "the culprits do not match the verdict");
  if (result.verdict == Verdict::found) {
    require(!expected.decided || expected.least_sum_of_costs, "the fleet is found, but the brute force has no plans");
    require(result.costs->sum_of_costs >= expected.least_sum_of_costs, "it costs less than the brute force's least");
  } else if (result.verdict == Verdict::impossible) {
    require(!expected.least_sum_of_costs, "the fleet is impossible, but the brute force has plans");
    const bool is_narrower = result.culprits.size() < scenario.agents.size() || result.why;
    require(!is_narrower || !by_brute_force(with_only_culprits(scenario, result)).least_sum_of_costs,
            "the culprits have plans");
  } else {
    require(options.order == FleetOrder::given && result.limit == Limit::retries, "the fleet is undecided");
  }
}

}  // namespace

std::optional<std::string> tiny_fleet_disagreement(std::uint64_t seed, Planner& planner, FleetTally& tally) {
  reference::Choices choices(seed);
  const Scenario scenario = reference::tiny_fleet(choices, reference::Mix::robots);
  Options options{.retries = 5, .improve = choices.chance(30) ? 4 : 0, .partial = choices.chance(25)};
  PlannerAccess::shortcuts(planner).forced = choices.chance(60);
  try {
    const reference::JointAnswer expected = by_brute_force(scenario);
    ++(!expected.decided ? tally.too_large : expected.least_sum_of_costs ? tally.found : tally.impossible);
    const Result result = planner.ask(scenario, Question::fleet, options);
    tally.impossible_together += expected.decided && result.reason.ends_with("way.") ? 1 : 0;
    judge_tiny_fleet(scenario, options, expected, result);
    if (choices.chance(15)) {
      options.order = FleetOrder::given;
      judge_tiny_fleet(scenario, options, expected, planner.ask(scenario, Question::fleet, options));
    }
  } catch (const std::exception& error) {
    return error.what() + ("\n" + to_json(scenario));
  }
  return std::nullopt;
}

}  // namespace sidestep::trials
