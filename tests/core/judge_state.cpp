// The judge's part for `stuck`, a plan's events, and the questions that refuse items, levers, energy, slides and sizes.
#include <algorithm>
#include <tuple>

#include "core/judge.hpp"
#include "core/robot_trial.hpp"

namespace sidestep::trials {
namespace {

std::string events_text(const std::vector<Event>& events) {
  constexpr std::array kinds{"stop", "key", "take", "unlock", "throw", "refill"};
  std::string text;
  for (const Event& event : events) {
    text += " " + std::to_string(event.tick) + ":" + kinds.at(static_cast<std::size_t>(event.what)) + ":" + event.name;
  }
  return "[" + text + " ]";
}

template <typename Record>
std::vector<std::string> names_among(const std::vector<Record>& records, reference::Bits bits) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if ((bits & reference::bit_at(i)) != 0) {
      names.push_back(records[i].name);
    }
  }
  return names;
}

/// The first thing that the answer says wrongly of the stuck agent, or null.
const char* flaw_of_account(const Answer& answer, const Agent& agent, const reference::Ground& ground,
                            const reference::DeadEnds::Outcome& outcome) {
  const Scenario& scenario = ground.scenario();
  const reference::State& state = outcome.state;
  std::map<std::string, std::int64_t> holds;
  for (const Item& item : scenario.items) {
    if (const std::int64_t count = ground.held(agent, item.name, state.taken, state.unlocked); count > 0) {
      holds[item.name] = count;
    }
  }
  if (!answer.state) {
    return "a stuck agent has no state";
  }
  if (answer.no_return != outcome.no_return) {
    return "the tick of no return is wrong";
  }
  if (answer.holds != holds || ground.marks_on(answer.state->rested_on).items != state.taken) {
    return "a stuck agent is said to hold, or to have taken, the wrong items";
  }
  if (answer.energy != (agent.energy ? std::optional{state.energy} : std::nullopt)) {
    return "a stuck agent is said to have the wrong energy";
  }
  if (!std::ranges::is_permutation(answer.state->unlocked, names_among(scenario.gates, state.unlocked))) {
    return "a stuck agent is said to have unlocked the wrong gates";
  }
  return std::ranges::is_permutation(answer.state->on, names_among(scenario.levers, state.on))
             ? nullptr
             : "the wrong levers are said to be on";
}

}  // namespace

bool has_state(const Scenario& scenario, std::span<const Agent> agents, bool even_idle) {
  const auto of_terrain = [&](const Terrain& terrain) {
    return even_idle ? terrain.slide || terrain.drain || terrain.refill
                     : terrain.slide.value_or(Slide::none) != Slide::none;
  };
  return !scenario.items.empty() || !scenario.levers.empty() || std::ranges::any_of(scenario.terrain, of_terrain) ||
         std::ranges::any_of(agents, [](const Agent& agent) { return agent.energy || agent.size != Size{}; });
}

void Judge::judge_stuck(const Result& result, bool with_plans) {
  std::optional<Tick> least;
  bool undecided = false;
  for (std::size_t i = 0; i < ticks_.size(); ++i) {
    const Answer& answer = result.agents[i];
    require(answer.name == scenario_.agents[i].name, "an answer has the wrong name");
    judge_outcome(answer.name, answer, ticks_[i]);
    undecided = undecided || answer.verdict == Verdict::undecided;
    require(answer.verdict != Verdict::undecided || !ticks_[i] || *ticks_[i] > answer.searched_through,
            "an agent can be stuck within the ticks that are said to be searched");
    if (answer.verdict == Verdict::found) {
      least = std::min(least.value_or(forever), *answer.tick);
      if (with_plans) {
        judge_dead_end(answer, i);
      }
    }
  }
  require_tick("the result", result.tick, least);
  require(result.verdict == (least       ? Verdict::found
                             : undecided ? Verdict::undecided
                                         : Verdict::impossible),
          "the result's verdict does not follow from its agents'");
}

void Judge::judge_dead_end(const Answer& answer, std::size_t index) {
  const Agent& agent = scenario_.agents[index];
  const auto outcomes = dead_ends_[index].outcomes_of(answer.steps, *answer.tick);
  require(!outcomes.empty(), "the plan does not leave the agent stuck");
  const auto flaw_of = [&](const auto& outcome) { return flaw_of_account(answer, agent, dangers_.ground(), outcome); };
  require(!std::ranges::all_of(outcomes, flaw_of), flaw_of(outcomes.front()));
}

void judge_events(reference::Dangers& dangers, const Result& result) {
  for (std::size_t i = 0; i < result.agents.size(); ++i) {
    const Answer& answer = result.agents[i];
    // A robot that does not fit on its start is stuck there, and takes nothing.
    const bool may_not_fit = result.question == Question::stuck && answer.steps.size() == 1 && answer.events.empty() &&
                             has_robots(dangers.ground().scenario());
    if (answer.verdict != Verdict::found || (answer.tick == forever && !answer.through) || may_not_fit) {
      continue;
    }
    require(std::ranges::is_sorted(answer.events, {}, &Event::tick), "the events are out of order");
    const std::vector<Event> expected = reference::events_of(dangers, result, i);
    if (!std::ranges::is_permutation(answer.events, expected)) {
      throw Mismatch("the events are " + events_text(answer.events) + ", but should be " + events_text(expected));
    }
  }
}

}  // namespace sidestep::trials
