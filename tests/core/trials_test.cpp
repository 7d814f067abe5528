// The trials' own tools: random scenarios must be worth asking, and a failure must shrink.
#include <map>

#include "core/support.hpp"
#include "reference/random_play.hpp"
#include "reference/reference.hpp"

namespace sidestep::trials {
namespace {

std::optional<Tick> true_arrival(const Scenario& scenario) {
  reference::Dangers dangers(scenario);
  return reference::solve(dangers, scenario.agents[0]);
}

TEST(RandomScenarios, AreNeitherMostlyTrivialNorMostlyImpossible) {
  std::map<std::string, int> counts;
  for (int seed = 0; seed < 300; ++seed) {
    Choices choices(seed);
    Scenario scenario = random_scenario(choices, Question::solve, random_shape(choices));
    const std::optional<Tick> tick = true_arrival(scenario);
    scenario.hazards.clear();
    if (tick != true_arrival(scenario)) {
      ++counts[tick ? "delayed" : "blocked"];
    }
  }
  EXPECT_GT(counts["delayed"], 40);
  EXPECT_GT(counts["blocked"], 25);
  EXPECT_LT(counts["blocked"], 150);
}

using Simplification = void (*)(Scenario&, Agent&);

void drop_switches(Scenario& scenario, Agent& /*unused*/) {
  for (Hazard& hazard : scenario.hazards) {
    std::visit([](auto& kind) { kind.until = {}; }, hazard);
  }
}

void drop_keys(Scenario& scenario, Agent& /*unused*/) {
  for (Gate& gate : scenario.gates) {
    gate.key = {};
  }
}

/// Those of the rules that change no answer in the mixes.
Names idle_among(std::map<std::string, Simplification> rules, std::initializer_list<Mix> mixes, bool played = false) {
  for (int seed = 0; seed < 20'000 && !rules.empty(); ++seed) {
    Choices choices(seed);
    Scenario scenario = random_scenario(choices, Question::solve, Shape::small, std::data(mixes)[seed % mixes.size()]);
    if (played) {
      play_on(scenario, Question::solve, choices);
    }
    const std::optional<Tick> tick = true_arrival(scenario);
    std::erase_if(rules, [&](const auto& rule) {
      Scenario simpler = scenario;
      rule.second(simpler, simpler.agents[0]);
      return true_arrival(simpler) != tick;
    });
  }
  Names names;
  for (const auto& [name, simplification] : rules) {
    names.push_back(name);
  }
  return names;
}

TEST(RandomScenarios, LetEachRuleChangeAnAnswer) {
  const std::map<std::string, Simplification> rules{
      {"terrain", [](Scenario& scenario, Agent&) { scenario.terrain = {}; }},
      {"floors", [](Scenario& scenario, Agent&) { scenario.floors = {}; }},
      {"links", [](Scenario& scenario, Agent&) { scenario.links = {}; }},
      {"gates", [](Scenario& scenario, Agent&) { scenario.gates = {}; }},
      {"key", drop_keys},
      {"until", drop_switches},
      {"diagonal_cost", [](Scenario&, Agent& agent) { agent.diagonal_cost = 1; }},
      {"turn_cost", [](Scenario&, Agent& agent) { agent.turn_cost = 0; }},
      {"heading", [](Scenario&, Agent& agent) { agent.heading = Heading::any; }},
      {"collect", [](Scenario&, Agent& agent) { agent.collect = {}; }},
      {"dwell", [](Scenario&, Agent& agent) { agent.dwell = {}; }},
      {"margin", [](Scenario&, Agent& agent) { agent.margin = 0; }},
      {"clearance", [](Scenario&, Agent& agent) { agent.clearance = 0; }}};
  EXPECT_EQ(idle_among(rules, {Mix::margins, Mix::worlds, Mix::worlds}), Names{});
}

/// Puts one member of each record of a list back to its default.
template <auto member, auto list>
void reset_each(Scenario& scenario, Agent& /*unused*/) {
  for (auto& record : scenario.*list) {
    record.*member = {};
  }
}

template <typename Kind, auto member>
void reset_hazards(Scenario& scenario, Agent& /*unused*/) {
  for (Hazard& hazard : scenario.hazards) {
    if (auto* kind = std::get_if<Kind>(&hazard)) {
      kind->*member = {};
    }
  }
}

TEST(RandomScenarios, LetEachRuleOfDungeonsChangeAnAnswer) {
  const std::map<std::string, Simplification> rules{{"needs", reset_each<&Gate::needs, &Scenario::gates>},
                                                    {"spends", reset_each<&Gate::spends, &Scenario::gates>},
                                                    {"while", reset_hazards<Mover, &Mover::while_>},
                                                    {"unless", reset_each<&Gate::unless, &Scenario::gates>},
                                                    {"once", reset_each<&Lever::once, &Scenario::levers>},
                                                    {"drain", reset_each<&Terrain::drain, &Scenario::terrain>},
                                                    {"refill", reset_each<&Terrain::refill, &Scenario::terrain>},
                                                    {"max_energy", reset_each<&Agent::max_energy, &Scenario::agents>},
                                                    {"slide", reset_each<&Terrain::slide, &Scenario::terrain>},
                                                    {"sight", reset_each<&Terrain::sight, &Scenario::terrain>},
                                                    {"an agent's size", reset_each<&Agent::size, &Scenario::agents>},
                                                    {"a mover's size", reset_hazards<Mover, &Mover::size>}};
  EXPECT_EQ(idle_among(rules, {Mix::state}), Names{});
}

template <auto member>
void reset_state(Scenario& /*unused*/, Agent& agent) {
  agent.state.*member = AgentState{}.*member;
}

TEST(RandomScenarios, LetEachRuleOfAGameUnderWayChangeAnAnswer) {
  const std::map<std::string, Simplification> rules{{"rested_on", reset_state<&AgentState::rested_on>},
                                                    {"unlocked", reset_state<&AgentState::unlocked>},
                                                    {"on", reset_state<&AgentState::on>},
                                                    {"items", reset_state<&AgentState::items>},
                                                    {"debt", reset_state<&AgentState::debt>},
                                                    {"turn_debt", reset_state<&AgentState::turn_debt>},
                                                    {"dwelt", reset_state<&AgentState::dwelt>},
                                                    {"sliding", reset_state<&AgentState::sliding>},
                                                    {"armed", reset_state<&AgentState::armed>},
                                                    {"unhurt", reset_state<&AgentState::unhurt>},
                                                    {"range", reset_hazards<Spread, &Spread::range>},
                                                    {"lasts", reset_hazards<Spread, &Spread::lasts>},
                                                    {"reached", reset_hazards<Spread, &Spread::reached>},
                                                    {"since", [](Scenario& scenario, Agent&) { scenario.since = 0; }}};
  EXPECT_EQ(idle_among(rules, {Mix::state, Mix::worlds, Mix::margins}, true), Names{});
}

TEST(Shrinking, KeepsOnlyWhatTheFailureNeeds) {
  Trial trial{hallway(9, {Spread{.sources = Cell{3, 0}}, Timed{.cells = Cell{2, 0}, .during = {{4, 90}}}})};
  trial.scenario.agents[0].goal = Cell{4, 0};
  trial.scenario.agents[0].speed = 3;
  const Trial small = shrunk(trial, [](const Trial& candidate) {
    return reference::Dangers(candidate.scenario).deadly({2, 0}, 50) &&
           std::holds_alternative<Timed>(candidate.scenario.hazards.back());
  });
  Scenario expected = hallway(5, {Timed{.cells = Cell{2, 0}, .during = {{0, 50}}}});
  EXPECT_EQ(small.scenario, expected);
}

}  // namespace
}  // namespace sidestep::trials
