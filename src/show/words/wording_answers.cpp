// One agent's answer in words.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::report {
namespace {

constexpr const char* not_minimal = "A limit left it untested whether fewer hazards would do.";

std::string in_steps(const Answer& answer) {
  return answer.steps.empty() ? "" : ", in " + counted(std::ssize(answer.steps) - 1, "step");
}

/// Empty if the agent keeps none. The question `margin` sets its own margin aside.
std::string distance_kept(const Agent& agent, Question question) {
  std::vector<std::string> kept;
  if (agent.margin > 0 && question != Question::margin) {
    kept.push_back("a margin of " + counted(agent.margin, "tick"));
  }
  if (agent.clearance > 0) {
    kept.push_back(fmt::format("a clearance of {:g} cell{}", agent.clearance, agent.clearance == 1 ? "" : "s"));
  }
  return kept.empty() ? "" : fmt::format("It must keep {}.", listed(kept));
}

bool has_stops(const Agent& agent) { return !agent.via.empty() || !agent.collect.empty(); }

/// Why being on the goal is not enough.
const char* shortcoming(const Agent& agent) {
  if (!has_stops(agent)) {
    return "cannot stay there";
  }
  return agent.at_goal == AtGoal::stay ? "cannot both make its stops and stay there" : "only by leaving out a stop";
}

bool dwells_on(const Agent& agent, Cell cell) {
  for (std::size_t i = 0; i < std::min(agent.via.size(), agent.dwell.size()); ++i) {
    if (agent.dwell[i] > 0 && is_on(agent, cell, agent.via[i])) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Cell> only_cell(const Cells& cells, const Grid& grid) {
  std::optional<Cell> only;
  for (const Rect rect : cells.rects()) {
    for (const Cell cell : CellsIn{rect}) {
      if (grid.is_floor(cell) && std::exchange(only, cell).value_or(cell) != cell) {
        return std::nullopt;
      }
    }
  }
  return only;
}

const Cells& cells_of(const Agent& agent, CutOff place) {
  const std::vector<Cells>& stops = place.kind == CutOff::Kind::via ? agent.via : agent.collect;
  // A result that was read from a file may name any stop.
  return place.kind == CutOff::Kind::goal || place.index >= stops.size() ? agent.goal : stops[place.index];
}

Wording::Wording(const Scenario& scenario, const Result& result, Style style, TimeUnit map_unit)
    : scenario_(&scenario), result_(&result), style_(std::move(style)), map_unit_(map_unit) {}

std::string Wording::cell(Cell cell) const { return styled(cell_name(scenario_->floors, cell)); }

std::string Wording::whereabouts(const Cells& cells) const {
  const std::optional<Cell> only = only_cell(cells, scenario_->grid);
  return only ? fmt::format(", on {},", cell(*only)) : "";
}

/// With the seconds too, where a frame gives a tick a length of its own.
std::string Wording::tick(Tick tick, Emphasis emphasis) const {
  const double length = scenario_->frame ? scenario_->frame->tick_seconds : 1;
  return styled(fmt::format("tick {}", tick), emphasis) +
         (length == 1 ? "" : fmt::format(" ({:.10g} s)", static_cast<double>(tick) * length));
}

std::string Wording::undecided(std::string_view whom, std::string_view cause) const {
  return fmt::format("{}{}{}: {}.", styled("Undecided", Emphasis::doubtful), whom.empty() ? "" : " for ", whom, cause);
}

std::string Wording::blockers(const std::vector<std::string>& names, std::string_view adverb) const {
  return fmt::format("{} {}block{} it", styled(listed(names), Emphasis::bad), adverb, names.size() == 1 ? "s" : "");
}

std::string Wording::margin(const Answer& answer) const {
  const Tick most = answer.tick.value_or(0);
  const std::string ticks = most == forever ? "any number of ticks" : counted(most, "tick");
  std::string text = most == 0
                         ? fmt::format("gets through only if {}", styled("exactly on time", Emphasis::doubtful))
                         : fmt::format("can be {} early or late and still get through", styled(ticks, Emphasis::good));
  if (most != forever && !answer.blocking.empty()) {
    text += fmt::format("; with {}{}, {}", most == 0 ? "a margin of " : "", most + 1, blockers(answer.blocking));
  }
  return text;
}

std::string Wording::headline(const Answer& answer) const {
  const std::string name = styled(answer.name, Emphasis::name);
  const Question question = result_->question;
  if (answer.verdict == Verdict::undecided) {
    return undecided(name, stopped_by(answer.limit.value_or(Limit::cancelled), answer.searched_through,
                                      result_->no_max_ticks, names_options_));
  }
  if (answer.verdict == Verdict::impossible) {
    return fmt::format("It is {} for {} to {}.", styled("impossible", Emphasis::bad), name,
                       question != Question::survive ? "reach the goal"
                       : answer.reason.empty()       ? "survive: it is caught as it appears"
                                                     : "survive");
  }
  const Tick when = answer.tick.value_or(0);
  const std::string span = when == forever ? styled("forever", Emphasis::good) : "through " + tick(when);
  switch (question) {
    case Question::survive:
      return fmt::format("{} can stay uncaught {}{}.", name, span, when == forever ? "" : ", and no longer");
    case Question::latest:
      return fmt::format(
          "{} can stand on the start {} and still succeed{}.", name, span,
          answer.arrival && when != forever ? fmt::format(", arriving at tick {}", *answer.arrival) : "");
    case Question::margin:
      return fmt::format("{} {}.", name, margin(answer));
    default:
      return fmt::format("{} reaches the goal at {}{}.", name, tick(when), in_steps(answer));
  }
}

std::string Wording::cut_off(const Agent& agent, CutOff place) const {
  const std::string stop =
      fmt::format("Stop {}{}", place.index + 1, place.kind == CutOff::Kind::collect ? " to collect" : "");
  return fmt::format("{}{} is cut off.", styled(place.kind == CutOff::Kind::goal ? "The goal" : stop, Emphasis::bad),
                     whereabouts(cells_of(agent, place)));
}

void Wording::explain(const Agent& agent, const Explanation& why, bool has_reason,
                      std::vector<std::string>& details) const {
  if (!why.blocking.empty()) {
    details.push_back(blockers(why.blocking, "alone ") + '.');
  } else if (why.cut_off && why.cut_off->one_way) {
    details.push_back(
        fmt::format("The one-way cell {} is in the way: no hazard is to blame.", cell(*why.cut_off->one_way)));
  } else if (!has_reason && why.short_of.empty()) {
    details.emplace_back(why.cut_off || scenario_->terrain.empty() ? "The walls alone block it: no hazard is to blame."
                                                                   : "The map alone blocks it: no hazard is to blame.");
  }
  if (!has_reason && !why.short_of.empty()) {
    details.push_back(fmt::format("It is short of {}.", styled(listed(why.short_of), Emphasis::bad)));
  }
  if (why.cut_off && has_stops(agent)) {
    details.push_back(cut_off(agent, *why.cut_off));
  }
  constexpr std::size_t most_gates_told = 4;
  for (const Gate& gate : scenario_->gates) {
    if (why.blocking.size() > most_gates_told || std::ranges::count(why.blocking, gate.name) == 0) {
      continue;
    }
    if (std::string sentence = way_through(gate); !sentence.empty()) {
      details.push_back(std::move(sentence));
    }
  }
  if (!why.minimal) {
    details.emplace_back(not_minimal);
  }
  if (why.survives_through) {
    details.push_back(why.survives_through == forever
                          ? "It can stay uncaught forever."
                          : fmt::format("It can stay uncaught through tick {}.", *why.survives_through));
  }
}

void Wording::add_extras(const Agent& agent, const Answer& answer, std::vector<std::string>& details) const {
  if (const auto& closest = answer.closest; closest && is_on(agent, closest->cell, agent.goal)) {
    details.push_back(fmt::format("It can be on the goal at tick {}, but {}.", closest->tick, shortcoming(agent)));
  } else if (closest) {
    details.push_back(fmt::format("The closest it gets is {}, at tick {}.", cell(closest->cell), closest->tick));
  }
  for (const Extra extra : answer.omitted) {
    details.push_back(fmt::format("{} is {}: it was not settled within its share of the work.",
                                  extra == Extra::closest ? "The closest it gets" : "How long it can stay uncaught",
                                  styled("left out", Emphasis::doubtful)));
  }
}

Paragraph Wording::answer(const Agent& agent, const Answer& answer, const std::optional<Explanation>& why) const {
  if (result_->question == Question::stuck && answer.verdict != Verdict::undecided) {
    return stuck(answer);
  }
  if (result_->question == Question::dispatch) {
    return dispatched(answer);
  }
  std::vector<std::string> details;
  if (!answer.reason.empty()) {
    details.push_back(reason(answer));
  }
  if (!answer.earliest && answer.verdict == Verdict::found) {
    details.emplace_back("This is the first plan that was found; another may arrive sooner.");
  }
  if (std::string kept = distance_kept(agent, result_->question); !kept.empty()) {
    details.push_back(std::move(kept));
  }
  if (result_->question == Question::margin && answer.arrival) {
    details.push_back(fmt::format("With that margin it arrives at {}{}.", tick(*answer.arrival), in_steps(answer)));
  }
  if (result_->question == Question::survive && answer.through && !answer.steps.empty()) {
    details.push_back(fmt::format(
        "Its plan runs through {} and {} {}, from where it can go on for good.", tick(*answer.through, Emphasis::none),
        answer.steps.size() == 1 ? "keeps it on" : "ends on", cell(answer.steps.back().cell)));
  }
  if (!answer.minimal) {
    details.emplace_back(not_minimal);
  }
  if (why && answer.verdict == Verdict::impossible) {
    explain(agent, *why, !answer.reason.empty(), details);
  } else if (why && answer.verdict == Verdict::found) {
    details.emplace_back("Nothing blocks it.");
  }
  add_extras(agent, answer, details);
  const bool is_set_aside = std::ranges::count(result_->set_aside, answer.name) != 0;
  const bool stands_by =
      result_->question == Question::fleet && (agent.goal.empty() || is_set_aside) && !answer.steps.empty();
  return {stands_by ? bystander(answer, is_set_aside) : headline(answer), std::move(details)};
}

std::string Wording::bystander(const Answer& answer, bool is_set_aside) const {
  const Tick back = answer.tick.value_or(answer.steps.back().tick);
  return fmt::format(
      "{} {}, and {}.", styled(answer.name, Emphasis::name), is_set_aside ? "is set aside" : "has no goal",
      answer.steps.size() == 1 ? "stays where it is"
                               : fmt::format("is back on its start at {}{}", tick(back), in_steps(answer)));
}

std::string Wording::event(const Agent& agent, const Event& event, std::span<const Key> keys) const {
  switch (event.kind) {
    case Event::Kind::wait:
      // The ticks of a turn count towards a dwell, but are not part of the wait.
      if (agent.turn_cost != Cost::zero() && dwells_on(agent, event.cell)) {
        return fmt::format("dwells on {} through tick {}", cell(event.cell), event.last);
      }
      return fmt::format("{} on {} {}", dwells_on(agent, event.cell) ? "dwells" : "waits", cell(event.cell),
                         event.tick == event.last ? fmt::format("in tick {}", event.tick)
                                                  : fmt::format("for {} ticks, {} to {}", event.last - event.tick + 1,
                                                                event.tick, event.last));
    case Event::Kind::link:
      return fmt::format("takes the link from {} to {} in tick {}", cell(event.cell), cell(event.to), event.tick);
    case Event::Kind::key:
      return fmt::format("{} the {} on {} at tick {}", keys[event.index].gates.empty() ? "throws" : "takes",
                         styled(keys[event.index].name()), cell(event.cell), event.tick);
    case Event::Kind::collect:
      return fmt::format("collects on {} at tick {}", cell(event.cell), event.tick);
    case Event::Kind::take:
      return fmt::format("takes {} on {} at tick {}", styled(event.name), cell(event.cell), event.tick);
    case Event::Kind::unlock:
      return fmt::format("unlocks {} on {} at tick {}", styled(event.name), cell(event.cell), event.tick);
    case Event::Kind::lever:
      return fmt::format("throws the lever {} on {} at tick {}", styled(event.name), cell(event.cell), event.tick);
    case Event::Kind::refill:
      return fmt::format("refills on {} at tick {}", cell(event.cell), event.tick);
    case Event::Kind::turn:
      break;
  }
  return {};
}

}  // namespace sidestep::report
