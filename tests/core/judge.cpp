#include "core/judge.hpp"

#include <algorithm>

#include "core/model/cell_text.hpp"

namespace sidestep::trials {
namespace {

/// Floor cells times ticks until all repeats. Below this, no extra is hard enough to be left out.
constexpr Tick least_work_to_omit = 10'000;

template <typename Map, typename Compute>
const auto& remembered(Map& map, const typename Map::key_type& key, const Compute& compute) {
  const auto known = map.find(key);
  return (known != map.end() ? known : map.emplace(key, compute()).first)->second;
}

std::string cut_off_text(const std::optional<CutOff>& place) {
  constexpr std::array kinds{"goal", "via", "collect"};
  return place ? kinds.at(static_cast<std::size_t>(place->kind)) + std::to_string(place->index) +
                     (place->one_way ? " by a one-way cell" : "")
               : "nothing";
}

}  // namespace

Judge::Judge(const Trial& trial) : scenario_(trial.scenario), question_(trial.question), dangers_(scenario_) {
  if (must_refuse()) {
    return;
  }
  if (is_map(question_)) {
    map_ = expected_map();
  } else if (question_ == Question::meet) {
    ticks_.assign(scenario_.agents.size(), reference::meet(dangers_, scenario_.agents));
  } else {
    for (const Agent& agent :
         std::span(scenario_.agents).first(question_ == Question::why ? 1 : scenario_.agents.size())) {
      ticks_.push_back(expected_tick(agent));
    }
  }
}

TickMap Judge::expected_map() {
  const Agent& agent = scenario_.agents.front();
  switch (question_) {
    case Question::arrival:
      return reference::arrival(dangers_, agent);
    case Question::deadline:
      return reference::deadline(dangers_, agent);
    case Question::slack:
      return reference::slack(dangers_, agent);
    case Question::danger:
      return reference::danger(dangers_);
    default:
      return reference::travel(scenario_, agent);
  }
}

std::optional<Tick> Judge::expected_tick(const Agent& agent) {
  switch (question_) {
    case Question::latest:
      return reference::latest(dangers_, agent);
    case Question::survive:
      return reference::survive(dangers_, agent);
    case Question::margin:
      return reference::margin(dangers_, agent);
    case Question::stuck:
      return dead_ends_.emplace_back(dangers_, agent).earliest();
    case Question::fleet:
      return reference::solve(dangers_, reference::in_fleet(agent));
    default:
      return reference::solve(dangers_, agent);
  }
}

bool Judge::must_refuse() const {
  const std::span<const Agent> agents = scenario_.agents;
  return (question_ == Question::fleet && has_state(scenario_, agents)) ||
         (question_ == Question::slack && (has_state(scenario_, {}) || agents.front().energy));
}

void Judge::judge_refusal(bool refused) {
  require(refused || !must_refuse(), "items, levers, energy, slides or a size are not refused");
  if (refused && has_state(scenario_, scenario_.agents, true)) {
    return;
  }
  if (question_ == Question::fleet) {
    require(!refused, "the fleet is refused without cause");
    return;
  }
  const Agent& agent = scenario_.agents.front();
  const auto grows = [](const Hazard& hazard) {
    const auto* spread = std::get_if<Spread>(&hazard);
    const auto* onset = std::get_if<Onset>(&hazard);
    return (spread != nullptr && !spread->lasts) || (onset != nullptr && onset->clears.empty());
  };
  const auto stays_shut = [](const Gate& gate) { return gate.shut == Gate{}.shut; };
  const bool eligible = agent.wait && !dangers_.ground().has_keys();
  if (refused) {
    require(!eligible || !std::all_of(scenario_.hazards.begin(), scenario_.hazards.end(), grows) ||
                !std::all_of(scenario_.gates.begin(), scenario_.gates.end(), stays_shut),
            "slack is refused without cause");
  } else {
    require(eligible && reference::only_grows(dangers_, agent), "slack is given where it misleads");
  }
}

void Judge::judge(const Result& result, const Options& options) {
  max_ticks_ = options.max_ticks;
  require(result.question == question_, "the result names another question");
  if (map_) {
    judge_map(result);
    return;
  }
  require(result.agents.size() == ticks_.size(), "the result has the wrong number of agents");
  if (question_ == Question::fleet) {
    judge_fleet(result, options);
    return;
  }
  if (question_ == Question::stuck) {
    judge_stuck(result, options.plans);
    return;
  }
  options.any ? judge_first_plans(result) : judge_ticks(result);
  for (std::size_t i = 0; i < ticks_.size(); ++i) {
    if (question_ == Question::margin) {
      judge_margin(result.agents[i], i);
    } else if (question_ == Question::solve || question_ == Question::why) {
      judge_closest(result.agents[i], i, options.closest || question_ == Question::why);
    }
  }
  if (question_ == Question::why) {
    judge_why(result);
  }
}

template <typename Outcome>
void Judge::judge_outcome(const std::string& what, const Outcome& got, std::optional<Tick> expected) const {
  if (got.verdict != Verdict::undecided) {
    require_tick(what, got.tick, expected);
    require((got.verdict == Verdict::found) == expected.has_value(), "a verdict does not match its tick");
    return;
  }
  const bool earliest = question_ == Question::solve || question_ == Question::meet || question_ == Question::why;
  if (!limited() || got.limit != Limit::ticks ||
      (earliest && expected && *expected <= std::max(max_ticks_, got.searched_through))) {
    throw Mismatch(what + " is undecided after tick " + tick_text(got.searched_through) + ", but should be " +
                   tick_text(expected));
  }
}

void Judge::judge_map(const Result& result) const {
  const bool found = result.verdict == Verdict::found;
  require(found || (limited() && result.limit == Limit::ticks), "the map is not found");
  require(result.cells.has_value() == found, "a map's cells do not match its verdict");
  require(result.partial.has_value() != found, "a map's partial cells do not match its verdict");
  const TickMap& map = found ? *result.cells : *result.partial;
  require(map.width == map_->width && map.height == map_->height && map.ticks.size() == map_->ticks.size(),
          "the map has the wrong size");
  for (int i = 0; i < map.width * map.height; ++i) {
    const Cell cell{i % map.width, i / map.width};
    const Tick expected = map_->ticks[i];
    const bool searched = question_ == Question::arrival && expected != TickMap::none && expected <= max_ticks_;
    if (map.ticks[i] == TickMap::undecided && (found || searched || !scenario_.grid.is_floor(cell))) {
      throw Mismatch("cell " + cell_text(cell) + " is undecided, but should be " + tick_text(expected));
    }
    if (map.ticks[i] != TickMap::undecided && map.ticks[i] != expected) {
      require_tick("cell " + cell_text(cell), map.ticks[i], expected);
    }
  }
}

void Judge::judge_ticks(const Result& result) const {
  for (std::size_t i = 0; i < ticks_.size(); ++i) {
    require(result.agents[i].name == scenario_.agents[i].name, "an answer has the wrong name");
    require(result.agents[i].earliest, "an answer is said not to be the earliest");
    judge_outcome(result.agents[i].name, result.agents[i], ticks_[i]);
  }
  const auto [least, most] = std::minmax_element(ticks_.begin(), ticks_.end());
  const bool takes_most = question_ == Question::solve && least->has_value();
  judge_outcome("the result", result, takes_most ? *most : *least);
}

void Judge::judge_first_plans(const Result& result) const {
  std::optional<Tick> most = 0;
  for (std::size_t i = 0; i < ticks_.size(); ++i) {
    const Answer& answer = result.agents[i];
    const bool may_be_late = !answer.earliest && ticks_[i] && answer.tick > ticks_[i];
    judge_outcome(answer.name, answer, may_be_late ? answer.tick : ticks_[i]);
    most = most && answer.tick ? std::max(most, answer.tick) : std::nullopt;
  }
  judge_outcome("the result", result, most);
}

bool Judge::omits(const Answer& answer, Extra extra, bool due) const {
  const bool omitted = std::count(answer.omitted.begin(), answer.omitted.end(), extra) > 0;
  const bool hard = limited() || std::ssize(dangers_.ground().floor()) * dangers_.cycle().end() >= least_work_to_omit;
  require(!omitted || due, "an extra that is not due is said to be omitted");
  require(!omitted || hard, "an extra is omitted from a very small scenario");
  return omitted;
}

void Judge::judge_closest(const Answer& answer, std::size_t agent, bool asked) {
  const bool due = asked && answer.verdict == Verdict::impossible;
  const std::optional<Closest>& got = answer.closest;
  if (omits(answer, Extra::closest, due) || !due) {
    require(!got, "a closest cell is needless, or is said to be omitted");
    return;
  }
  const std::optional<Step> best =
      remembered(closest_, agent, [&] { return reference::closest(dangers_, scenario_.agents[agent]); });
  require(got.has_value() == best.has_value(), got ? "a closest cell is needless" : "no closest cell is given");
  if (got && Step{got->cell, got->tick} != best) {
    throw Mismatch("the closest cell is " + cell_text(got->cell) + " at " + tick_text(got->tick) + ", but should be " +
                   cell_text(best->cell) + " at " + tick_text(best->tick));
  }
}

void Judge::judge_why(const Result& result) {
  const Agent& agent = scenario_.agents.front();
  const bool impossible = result.verdict == Verdict::impossible;
  const bool omitted = omits(result.agents.front(), Extra::survives_through, impossible);
  if (!impossible) {
    require(result.why ? result.why->blocking.empty() && !result.why->cut_off : limited(),
            "something is blamed for a scenario that is not impossible");
    return;
  }
  require(result.why.has_value(), "there is no explanation");
  if (!explanation_) {
    explanation_ = {.survives_through = reference::survive(dangers_, agent),
                    .cut_off = reference::cut_off(scenario_, reference::tireless(agent))};
  }
  judge_blocking(result.why->blocking, result.why->minimal, 0, agent.margin);
  require_tick("survives_through", result.why->survives_through,
               omitted ? std::nullopt : explanation_->survives_through);
  judge_shortage(*result.why);
  std::optional<CutOff> cut_off = result.why->cut_off;
  if (cut_off && cut_off->one_way) {
    const auto restricts = [&](const Terrain& terrain) {
      return (terrain.enter || terrain.leave) && terrain.cells.contains(*cut_off->one_way);
    };
    require(std::ranges::any_of(scenario_.terrain, restricts), "the cell that is blamed is not one-way");
    cut_off->one_way = Cell{};
  }
  if (cut_off != explanation_->cut_off && (result.why->minimal || cut_off)) {
    throw Mismatch("what is cut off is " + cut_off_text(cut_off) + ", but should be " +
                   cut_off_text(explanation_->cut_off));
  }
}

/// With energy to spare, and open gates in place of those that ask for the items named, it must arrive.
void Judge::judge_shortage(const Explanation& why) {
  if (why.short_of.empty()) {
    return;
  }
  const auto is_short = [&](const std::string& name) { return std::ranges::count(why.short_of, name) > 0; };
  Scenario richer = scenario_;
  for (Gate& gate : richer.gates) {
    const bool spared = std::erase_if(gate.needs, [&](const auto& need) { return is_short(need.first); }) > 0;
    if ((spared && gate.needs.empty()) || is_short(gate.spends)) {
      gate = {.name = gate.name, .cells = gate.cells, .shut = {}, .opaque = gate.opaque};
    }
  }
  const Agent& agent = scenario_.agents.front();
  reference::Dangers dangers(richer);
  require(reference::solve(dangers, is_short("energy") ? reference::tireless(agent) : agent).has_value(),
          "more of what the agent is said to be short of does not help");
}

void Judge::judge_margin(const Answer& answer, std::size_t agent) {
  if (answer.verdict != Verdict::found || answer.tick == forever) {
    require(!answer.arrival && answer.steps.empty() && answer.blocking.empty(),
            "a margin has a needless plan or cause");
    return;
  }
  require_tick("the arrival", answer.arrival, remembered(margin_arrivals_, agent, [&] {
                 return reference::solve(dangers_, reference::with_margin(scenario_.agents[agent], *answer.tick));
               }));
  judge_blocking(answer.blocking, answer.minimal, agent, *answer.tick + 1);
}

void Judge::judge_blocking(std::vector<std::string> blocking, bool minimal, std::size_t agent, Tick margin) {
  require(minimal || limited(), "the explanation is not minimal");
  std::sort(blocking.begin(), blocking.end());
  require(!possible_among(blocking, agent, margin), "the blocking hazards and gates do not block");
  for (std::ptrdiff_t i = 0; minimal && i < std::ssize(blocking); ++i) {
    std::vector<std::string> others = blocking;
    others.erase(others.begin() + i);
    require(possible_among(others, agent, margin), "a blocking hazard or gate can be dropped");
  }
}

bool Judge::possible_among(const std::vector<std::string>& names, std::size_t agent, Tick margin) {
  return remembered(possible_, {names, agent, margin}, [&] {
    const Scenario fewer =
        reference::keeping_only(names, scenario_, reference::with_margin(scenario_.agents[agent], margin));
    const auto named = [&](const Gate& gate) { return std::count(names.begin(), names.end(), gate.name) > 0; };
    require(
        std::ssize(fewer.hazards) + std::count_if(fewer.gates.begin(), fewer.gates.end(), named) == std::ssize(names),
        "a blocking name is unknown or repeated");
    reference::Dangers dangers(fewer);
    return reference::solve(dangers, fewer.agents.front()).has_value();
  });
}

}  // namespace sidestep::trials
