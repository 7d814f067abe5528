// Compares a result with the brute force's answers, and throws Mismatch at the first difference.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "core/trial.hpp"
#include "model/cell_text.hpp"
#include "reference/reference.hpp"

namespace sidestep::trials {

using reference::Dangers;

class Mismatch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw Mismatch(otherwise);
  }
}

inline std::string tick_text(std::optional<Tick> tick) {
  if (!tick || tick == TickMap::none) {
    return "none";
  }
  return tick == forever ? "forever" : std::to_string(*tick);
}

inline void require_tick(const std::string& what, std::optional<Tick> got, std::optional<Tick> expected) {
  if (got != expected) {
    throw Mismatch(what + " is " + tick_text(got) + ", but should be " + tick_text(expected));
  }
}

template <typename Outcome>
void require_outcome(const std::string& what, const Outcome& got, std::optional<Tick> expected) {
  if (got.verdict == Verdict::undecided) {
    throw Mismatch(what + " is undecided, but should be " + tick_text(expected));
  }
  require_tick(what, got.tick, expected);
  require((got.verdict == Verdict::found) == expected.has_value(), "a verdict does not match its tick");
}

/// The brute force's answers for one trial, each worked out once.
class Judge {
 public:
  explicit Judge(const Trial& trial)
      : scenario_(trial.scenario), question_(trial.question), agent_(scenario_.agents.front()), dangers_(scenario_) {
    if (is_map()) {
      const auto map = question_ == Question::arrival    ? reference::arrival
                       : question_ == Question::deadline ? reference::deadline
                                                         : reference::slack;
      map_ = map(dangers_, agent_);
    } else if (question_ == Question::meet) {
      ticks_.assign(scenario_.agents.size(), reference::meet(dangers_, scenario_.agents));
    } else {
      const auto answer = question_ == Question::latest    ? reference::latest
                          : question_ == Question::survive ? reference::survive
                                                           : reference::solve;
      for (const Agent& agent : asked_agents()) {
        ticks_.push_back(answer(dangers_, agent));
      }
    }
  }

  /// Slack must be refused where it misleads, and given where only spreads and onsets threaten.
  void judge_refusal(bool refused) {
    const bool plain = std::all_of(scenario_.hazards.begin(), scenario_.hazards.end(), [](const Hazard& hazard) {
      return std::holds_alternative<Spread>(hazard) || std::holds_alternative<Onset>(hazard);
    });
    require(refused ? !plain || !agent_.wait : agent_.wait && reference::only_grows(dangers_),
            refused ? "slack is refused without cause" : "slack is given where it misleads");
  }

  void judge(const Result& result, const Options& options) {
    require(result.question == question_, "the result names another question");
    if (is_map()) {
      judge_map(result);
      return;
    }
    require(result.agents.size() == ticks_.size(), "the result has the wrong number of agents");
    if (question_ == Question::fleet) {
      judge_fleet(result);
    } else {
      judge_ticks(result);
    }
    if (options.plans && (question_ == Question::solve || question_ == Question::why)) {
      judge_closest(result);
    }
    if (options.plans && question_ == Question::why) {
      judge_why(result);
    }
  }

 private:
  [[nodiscard]] bool is_map() const {
    return question_ == Question::arrival || question_ == Question::deadline || question_ == Question::slack;
  }

  [[nodiscard]] std::span<const Agent> asked_agents() const {
    return std::span(scenario_.agents).first(question_ == Question::why ? 1 : scenario_.agents.size());
  }

  [[nodiscard]] bool all_possible() const { return std::count(ticks_.begin(), ticks_.end(), std::nullopt) == 0; }

  void judge_map(const Result& result) const {
    require(result.verdict == Verdict::found && result.cells, "the map is not found");
    require(result.cells->width == map_.width && result.cells->ticks.size() == map_.ticks.size(), "wrong map size");
    const auto [expected, got] = std::mismatch(map_.ticks.begin(), map_.ticks.end(), result.cells->ticks.begin());
    if (expected != map_.ticks.end()) {
      const auto i = static_cast<int>(expected - map_.ticks.begin());
      require_tick("cell " + cell_text({i % map_.width, i / map_.width}), *got, *expected);
    }
  }

  void judge_ticks(const Result& result) const {
    for (std::size_t i = 0; i < ticks_.size(); ++i) {
      require(result.agents[i].name == scenario_.agents[i].name, "an answer has the wrong name");
      require_outcome(result.agents[i].name, result.agents[i], ticks_[i]);
    }
    const auto [least, most] = std::minmax_element(ticks_.begin(), ticks_.end());
    const bool takes_least = question_ == Question::latest || question_ == Question::survive || !all_possible();
    require_outcome("the result", result, takes_least ? *least : *most);
  }

  void judge_closest(const Result& result) {
    for (std::size_t i = 0; i < ticks_.size(); ++i) {
      const auto& got = result.agents[i].closest;
      const auto expected = ticks_[i] ? std::nullopt : reference::closest(dangers_, scenario_.agents[i]);
      require(got.has_value() == expected.has_value(), got ? "a closest cell is needless" : "no closest cell is given");
      if (const Step best = expected.value_or(Step{}); got && Step{got->cell, got->tick} != best) {
        throw Mismatch("the closest cell is " + cell_text(got->cell) + " at " + tick_text(got->tick) +
                       ", but should be " + cell_text(best.cell) + " at " + tick_text(best.tick));
      }
    }
  }

  [[nodiscard]] bool possible_among(const std::vector<std::string>& names) const {
    Scenario fewer = scenario_;
    std::erase_if(fewer.hazards,
                  [&](const Hazard& hazard) { return std::count(names.begin(), names.end(), name_of(hazard)) == 0; });
    require(fewer.hazards.size() == names.size(), "a blocking hazard is unknown or repeated");
    Dangers dangers(fewer);
    return reference::solve(dangers, agent_).has_value();
  }

  void judge_why(const Result& result) {
    require(result.why.has_value() && result.why->minimal, "there is no minimal explanation");
    const std::vector<std::string>& blocking = result.why->blocking;
    if (ticks_.front()) {
      require(blocking.empty(), "hazards are blamed for a possible scenario");
      return;
    }
    require(!possible_among(blocking), "the blocking hazards do not block");
    for (std::size_t i = 0; i < blocking.size(); ++i) {
      std::vector<std::string> others = blocking;
      others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
      require(possible_among(others), "a blocking hazard can be dropped");
    }
    require_tick("survives_through", result.why->survives_through, reference::survive(dangers_, agent_));
  }

  /// Two agents on one start, or more agents that stay than their goals have cells.
  [[nodiscard]] bool agents_plainly_clash() const {
    const auto& agents = scenario_.agents;
    for (const Agent& a : agents) {
      const auto same_start = [&](const Agent& b) { return a.start == b.start && a.start_tick == b.start_tick; };
      const auto in_goal = [&](Cell cell) { return a.goal.contains(cell); };
      const auto parks_within = [&](const Agent& b) {
        return b.at_goal == AtGoal::stay &&
               std::all_of(dangers_.floor().begin(), dangers_.floor().end(),
                           [&](Cell cell) { return !b.goal.contains(cell) || in_goal(cell); });
      };
      if (std::count_if(agents.begin(), agents.end(), same_start) > 1 ||
          std::count_if(agents.begin(), agents.end(), parks_within) >
              std::count_if(dangers_.floor().begin(), dangers_.floor().end(), in_goal)) {
        return true;
      }
    }
    return false;
  }

  void judge_fleet(const Result& result) const {
    if (result.verdict != Verdict::found) {
      const bool impossible = result.verdict == Verdict::impossible;
      require(impossible || all_possible(), "the fleet is undecided though one agent alone cannot arrive");
      require(impossible || result.limit == Limit::retries, "the fleet is undecided for a limit other than retries");
      require(!impossible || !all_possible() || agents_plainly_clash(), "the fleet is impossible without a proof");
      return;
    }
    require(all_possible() && result.costs, "the fleet is found though an agent cannot arrive, or has no costs");
    Tick sum = 0;
    Tick sum_alone = 0;
    Tick last = 0;
    for (std::size_t i = 0; i < ticks_.size(); ++i) {
      const std::optional<Tick> tick = result.agents[i].tick;
      require(tick >= ticks_[i], "an agent is faster in the fleet than alone");
      sum += *tick - scenario_.agents[i].start_tick;
      sum_alone += *ticks_[i] - scenario_.agents[i].start_tick;
      last = std::max(last, *tick);
    }
    require_tick("the result", result.tick, last);
    require_tick("the sum of costs", result.costs->sum_of_costs, sum);
    require(result.costs->sum_of_costs_bound <= sum_alone && result.costs->makespan_bound <= result.costs->makespan,
            "a lower bound is too high");
  }

  const Scenario& scenario_;
  Question question_;
  const Agent& agent_;
  Dangers dangers_;
  std::vector<std::optional<Tick>> ticks_;
  TickMap map_;
};

}  // namespace sidestep::trials
