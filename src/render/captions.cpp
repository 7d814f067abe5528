// A result in words.
#include <algorithm>

#include "render/markup.hpp"
#include "render/subject.hpp"

namespace sidestep::render {
namespace {

std::string counted(std::size_t count, const std::string& noun) {
  return grouped(static_cast<Tick>(count)) + " " + noun + (count == 1 ? "" : "s");
}

std::string listed(const std::vector<std::string>& names) {
  constexpr std::size_t most_named = 6;
  const std::size_t named = std::min(names.size(), most_named);
  std::string text;
  for (std::size_t i = 0; i < named; ++i) {
    text += (i == 0 ? "" : i + 1 == names.size() ? " and " : ", ") + names[i];
  }
  return named == names.size() ? text : text + " and " + counted(names.size() - named, "other");
}

/// Follows a name: "arrives at tick 7".
std::string predicate(Question question, Verdict verdict, std::optional<Tick> tick) {
  if (verdict == Verdict::undecided) {
    return "has no answer within the limits";
  }
  if (verdict == Verdict::impossible) {
    return question == Question::survive ? "is caught at once"
           : question == Question::meet  ? "cannot meet"
                                         : "cannot arrive";
  }
  const std::string when = tick == forever ? "for ever" : "through tick " + grouped(tick.value_or(0));
  return question == Question::latest    ? "can wait " + when
         : question == Question::survive ? "survives " + when
                                         : "arrives at tick " + grouped(tick.value_or(0));
}

std::string map_headline(const Subject& subject) {
  const Question kind = subject.result.question;
  const std::string who =
      subject.scenario.agents.empty() ? "the agent" : subject.scenario.agents[subject.followed].name;
  return kind == Question::arrival    ? "The earliest tick at which " + who + " can be on each cell"
         : kind == Question::deadline ? "The last tick at which " + who + " can still escape from each cell"
                                      : "The ticks that " + who + " has to spare on each cell";
}

std::string headline_of(const Subject& subject) {
  const Result& result = subject.result;
  if (result.verdict == Verdict::undecided) {
    return "A limit was reached" +
           (result.searched_through < 0 ? "" : ": no answer through tick " + grouped(result.searched_through));
  }
  if (is_map(result.question)) {
    return map_headline(subject);
  }
  if (result.question == Question::meet) {
    return result.tick ? "They meet at tick " + grouped(*result.tick) : "They can never meet";
  }
  if (result.agents.size() > 1 && result.verdict == Verdict::found) {
    const bool least = result.question == Question::survive || result.question == Question::latest;
    const char* const which = least ? "Each of " : "The last of ";
    return which + counted(result.agents.size(), "agent") + " " +
           predicate(result.question, result.verdict, result.tick);
  }
  return subject.answers.empty()
             ? ""
             : subject.scenario.agents[subject.followed].name + " " + status_of(subject, subject.followed);
}

std::string detail_of(const Subject& subject) {
  if (const auto& costs = subject.result.costs) {
    return "Sum of costs " + grouped(costs->sum_of_costs) + " (lower bound " + grouped(costs->sum_of_costs_bound) +
           "), makespan " + grouped(costs->makespan) + " (lower bound " + grouped(costs->makespan_bound) + ").";
  }
  if (!subject.why || subject.result.verdict != Verdict::impossible) {
    return {};
  }
  const Explanation& why = *subject.why;
  std::string text =
      why.blocking.empty() ? "The walls alone block the way." : "Blocked by " + listed(why.blocking) + ".";
  if (!why.minimal) {
    text += " Fewer may be enough.";
  }
  if (why.survives_through && why.survives_through != forever) {
    text += " It can live through tick " + grouped(*why.survives_through) + ".";
  }
  return text;
}

}  // namespace

std::string status_of(const Subject& subject, std::size_t agent) {
  const Answer* const answer = subject.answers[agent];
  if (answer == nullptr) {
    return {};
  }
  if (subject.options.fault) {
    return subject.options.fault->agent == answer->name ? "is at fault" : "";
  }
  return predicate(subject.result.question, answer->verdict, answer->tick);
}

void add_captions(const Subject& subject, Film& film) {
  const Result& result = subject.result;
  if (const auto& fault = subject.options.fault) {
    film.verdict = "invalid";
    film.headline = "The first fault is at tick " + grouped(fault->tick);
    film.detail = fault->message;
  } else if (result.agents.empty() && !result.cells && !result.limit) {
    film.headline = grouped(film.width) + " x " + grouped(film.height) + " cells, " +
                    counted(subject.scenario.agents.size(), "agent") + ", " +
                    counted(subject.scenario.hazards.size(), "hazard");
  } else {
    film.verdict = result.verdict == Verdict::found        ? "found"
                   : result.verdict == Verdict::impossible ? "impossible"
                                                           : "undecided";
    film.headline = headline_of(subject);
    film.detail = detail_of(subject);
  }
}

}  // namespace sidestep::render
