// `check` against the brute force's playback, on random walks. The engine's damaged plans are part of every trial.
#include <algorithm>
#include <map>

#include "core/support.hpp"
#include "reference/random_play.hpp"
#include "reference/reference.hpp"
#include "reference/tick_rules.hpp"

namespace sidestep::trials {
namespace {

/// Obeys the map and the agent's speed, with waits short and long.
class RandomWalk {
 public:
  RandomWalk(reference::Dangers& dangers, const Agent& agent, Choices& choices)
      : dangers_(dangers, agent),
        graph_(dangers.ground(), reference::without_stops(agent)),
        choices_(choices),
        state_(graph_.after_tick(graph_.id_of(reference::first_state(dangers.ground(), agent)))),
        steps_{{agent.start, agent.start_tick}} {}

  /// Each tick is the first of so many `tries` that is safe, or else the last.
  Answer take(int tries) && {
    const Agent& agent = graph_.agent();
    Tick tick = agent.start_tick;
    for (int rounds = choices_.between(0, 25); rounds > 0; --rounds) {
      for (int waits = agent.wait ? choices_.pick({0, 0, 0, 0, 0, 0, 0, 0, 1, 4, tries > 1 ? 2 : 90}) : 0; waits > 0;
           --waits) {
        play(++tick, true, true);
      }
      ++tick;
      for (int left = tries; !play(tick, false, left == 1); --left) {
      }
    }
    return {.name = agent.name, .verdict = Verdict::found, .tick = tick, .steps = std::move(steps_)};
  }

 private:
  /// False, and undone, if the agent is caught and that is not `accepted`.
  bool play(Tick tick, bool waits, bool accepted) {
    reference::TickRules rules(dangers_, graph_.agent(), tick);
    const std::size_t steps_before = steps_.size();
    int state = state_;
    bool safe = true;
    for (Tick left = rules.effort(); left > 0; --left) {
      // The first move is to do no more than pay.
      const auto moves = graph_.moves(state);
      const int last = waits && !moves.front().resists ? 0 : static_cast<int>(moves.size()) - 1;
      const reference::Move move = moves[choices_.between(std::min(1, last), last)];
      state = move.to;
      safe = safe && rules.allows(graph_, move);
      if (move.steps) {
        steps_.push_back({graph_[state].state.cell, tick});
      }
    }
    if (!accepted && !(safe && rules.may_end(graph_[state].state.keys, graph_[state].cell_index))) {
      steps_.resize(steps_before);
      return false;
    }
    state_ = graph_.after_tick(state);
    return true;
  }

  reference::AgentDangers dangers_;
  reference::StateGraph graph_;
  Choices& choices_;
  int state_;
  std::vector<Step> steps_;
};

/// Moves the agent's goal, and some of its stops, onto its walk.
void aim_at(const Answer& walk, Agent& agent, Choices& choices) {
  const bool idle = agent.goal.empty() && (walk.steps.back().cell == agent.start || choices.chance(30));
  agent.goal = idle ? Cells{} : walk.steps.back().cell;
  for (std::vector<Cells>* stops : {&agent.via, &agent.collect}) {
    for (std::size_t i = 0; i < stops->size() && choices.chance(80); ++i) {
      const bool dwells = stops == &agent.via && i == 0 && agent.state.dwelt > 0;
      (*stops)[i] = walk.steps[dwells ? 0 : (i + 1) * (walk.steps.size() - 1) / stops->size()].cell;
    }
  }
}

/// A result that claims a random walk for each agent. Some walks ignore the terrain.
Result random_walks(Scenario& scenario, Question question, Choices& choices) {
  Result result{.question = question, .verdict = Verdict::found};
  Scenario heeded = scenario;
  if (choices.chance(25)) {
    heeded.terrain.clear();
    std::ranges::for_each(heeded.gates, [](Gate& gate) { gate.spends.clear(); });
  }
  reference::Dangers dangers(heeded);
  for (Agent& agent : scenario.agents) {
    agent.wait = agent.wait || choices.chance(50);
    Answer& walk = result.agents.emplace_back(RandomWalk(dangers, agent, choices).take(choices.pick({1, 8, 8})));
    if (question != Question::stuck || choices.chance(30)) {
      aim_at(walk, agent, choices);
    }
    if (question == Question::margin || question == Question::latest) {
      walk.arrival = walk.tick;
      const Tick stands_through = walk.steps.size() > 1 ? walk.steps[1].tick - 1 : *walk.tick;
      walk.tick = question == Question::margin ? choices.between(0, 2) : stands_through;
    }
  }
  return result;
}

TEST(Check, AgreesWithThePlaybackOnRandomWalks) {
  using enum Question;
  std::map<std::optional<Rule>, int> outcomes;
  for (int seed = 0; seed < scaled(60'000); ++seed) {
    Choices choices(seed);
    const Question question =
        choices.pick({survive, survive, solve, solve, solve, fleet, fleet, latest, margin, stuck, stuck});
    const Mix mix =
        question != fleet && choices.chance(50) ? Mix::state : choices.pick({Mix::plain, Mix::worlds, Mix::margins});
    Scenario scenario =
        random_scenario(choices, question, choices.pick({Shape::small, Shape::straddling, Shape::rooms}), mix);
    if (choices.chance(25)) {
      play_on(scenario, question, choices);
    }
    Result result = random_walks(scenario, question, choices);
    if (choices.chance(30)) {
      damage(result, choices);
    }
    ASSERT_EQ(check_disagreement(scenario, result), std::nullopt) << "seed " << seed;
    const std::optional<Fault> fault = check(scenario, result);
    ++outcomes[fault ? std::optional{fault->rule} : std::nullopt];
  }
  EXPECT_EQ(outcomes.size(), 14U) << "some walk should be valid, and one should break each rule";
}

TEST(Check, AgreesWithThePlaybackOnHowNearAFleetsWalksCome) {
  std::map<std::string, int> causes;
  for (int seed = 0; seed < scaled(20'000); ++seed) {
    Choices choices(seed);
    const Shape shape = choices.pick({Shape::tiny, Shape::small, Shape::boundary});
    Scenario scenario = random_scenario(choices, Question::fleet, shape, choices.pick({Mix::worlds, Mix::margins}));
    scenario.hazards.clear();
    scenario.gates.clear();
    const Result result = random_walks(scenario, Question::fleet, choices);
    ASSERT_EQ(check_disagreement(scenario, result), std::nullopt) << "seed " << seed;
    const std::string message = check(scenario, result).value_or(Fault{.message = "valid"}).message;
    for (const char* cause : {"valid", "collides", "swaps", "(parked)", "their margin", "clearance.", "and margin"}) {
      causes[cause] += mentions(message, cause) ? 1 : 0;
    }
  }
  for (const auto& [cause, count] : causes) {
    EXPECT_GT(count, 0) << cause;
  }
}

}  // namespace
}  // namespace sidestep::trials
