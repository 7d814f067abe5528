// Whole results in words: meetings, maps and checks.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "base/lists.hpp"
#include "core/model/cell_text.hpp"
#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::report {
namespace {

/// The cell that `text` begins with, written as messages do.
std::optional<Cell> leading_cell(std::string_view text) {
  Cell cell;
  const char* const end = text.data() + text.size();
  const char* const comma = std::from_chars(text.data() + 1, end, cell.x).ptr;
  std::from_chars(comma + std::min<std::ptrdiff_t>(2, end - comma), end, cell.y);
  return text.starts_with(cell_text(cell)) ? std::optional{cell} : std::nullopt;
}

}  // namespace

bool has_reason(const Result& result) {
  return std::ranges::any_of(result.agents, [](const Answer& answer) { return !answer.reason.empty(); });
}

/// The first few that differ.
std::string Wording::reasons() const {
  constexpr std::size_t most_told = 4;
  std::set<std::string_view> distinct;
  std::string text;
  for (const Answer& answer : result_->agents) {
    if (!answer.reason.empty() && distinct.insert(answer.reason).second && distinct.size() <= most_told) {
      text += (text.empty() ? "" : " ") + reason(answer);
    }
  }
  return distinct.size() > most_told ? fmt::format("{} The result has {} more.", text, distinct.size() - most_told)
                                     : text;
}

std::string Wording::everyone() const {
  constexpr std::size_t most_named = 8;
  return result_->agents.size() > most_named ? counted(std::ssize(result_->agents), "agent")
                                             : styled(listed(mapped(result_->agents, &Answer::name)), Emphasis::name);
}

std::string Wording::tally() const {
  std::vector<std::string> counts;
  // In the order of Verdict.
  const auto words = result_->question == Question::stuck ? std::array{"can be stuck", "cannot be stuck", "undecided"}
                                                          : std::array{"found", "impossible", "undecided"};
  for (const Verdict verdict : worst_first(result_->question)) {
    if (const auto count = std::ranges::count(result_->agents, verdict, &Answer::verdict); count > 0) {
      counts.push_back(fmt::format("{} {}", count, words.at(static_cast<std::size_t>(verdict))));
    }
  }
  return fmt::format("Of {}: {}.", counted(std::ssize(result_->agents), "agent"), listed(counts));
}

Paragraph Wording::summary() const {
  const Question question = result_->question;
  const TickMap* const cells = map_of(*result_);
  if (is_of_fleet(question)) {
    return question == Question::fleet ? fleet() : dispatch();
  }
  if (result_->verdict == Verdict::undecided && (is_joint(question) || result_->agents.empty())) {
    Paragraph text{undecided("", why_undecided(*result_, names_options_))};
    if (cells != nullptr) {
      text.details.push_back(map(question, *cells));
    }
    return text;
  }
  if (cells != nullptr) {
    return {map(question, *cells)};
  }
  if (question != Question::meet) {
    return {tally()};
  }
  if (!result_->cell) {
    return {fmt::format("It is {} for {} to meet.", styled("impossible", Emphasis::bad), everyone()),
            has_reason(*result_) ? std::vector{reasons()} : std::vector<std::string>{}};
  }
  return {fmt::format("{} meet{} on {} at {}.", everyone(), result_->agents.size() == 1 ? "s" : "",
                      cell(*result_->cell), tick(result_->tick.value_or(0)))};
}

std::string Wording::map(Question kind, const TickMap& map, std::string_view whose) const {
  std::int64_t floor = 0;
  for (const Cell cell : CellsIn{{0, 0, map.width, map.height}}) {
    floor += scenario_->grid.is_floor(cell) ? 1 : 0;
  }
  const auto counting = std::ranges::count_if(map.ticks, [](Tick value) { return value >= 0; });
  const auto open = std::ranges::count(map.ticks, TickMap::undecided);
  const auto [name, quantity, subject, predicate] = map_words(kind);
  return fmt::format(
      "{}{}: {} {}{}.",
      fmt::format(fmt::runtime(subject), map_unit_.tick_seconds ? "time, in seconds," : "tick", map_unit_.name()),
      whose.empty() || kind == Question::danger ? "" : ", for " + styled(whose),
      styled(fmt::format("{} of {}", counting, counted(floor, "floor cell")), Emphasis::good), predicate,
      open == 0 ? "" : fmt::format(", and {} {} not settled", open, open == 1 ? "is" : "are"));
}

/// A message, which has the joined map's cells, in each floor's own. The `names` in it stay as they are.
std::string Wording::by_floor(std::string_view message, std::span<const std::string> names) const {
  std::string text;
  for (std::string_view rest = message; !rest.empty();) {
    std::size_t length = 1;
    for (const std::string& name : names) {
      length = name.find('[') != std::string::npos && rest.starts_with(name) ? name.size() : length;
    }
    const std::optional<Cell> named = length == 1 ? leading_cell(rest) : std::nullopt;
    text += named ? cell_name(scenario_->floors, *named) : rest.substr(0, length);
    rest.remove_prefix(named ? cell_text(*named).size() : length);
  }
  return styled(text);
}

Paragraph Wording::checked(const std::optional<Fault>& fault) const {
  if (fault) {
    return {fmt::format("The plan is {}. {}", styled("invalid", Emphasis::bad),
                        by_floor(fault->message, std::array{fault->agent, fault->hazard}))};
  }
  const std::vector<Answer>& answers = result_->agents;
  const auto plans = std::ranges::count_if(answers, [](const Answer& a) { return !a.steps.empty(); });
  const std::string valid = styled("valid", Emphasis::good);
  if (plans == 0) {
    return {fmt::format("The result is {}, but holds no plan to replay.", valid)};
  }
  Paragraph text{fmt::format("{} {}{}.", plans == 1 ? "The plan is" : fmt::format("All {} plans are", plans), valid,
                             plans > 1 && is_of_fleet(result_->question) ? ", and no two collide" : "")};
  if (const auto others = std::ssize(answers) - plans; others > 0) {
    text.details.push_back(fmt::format("Not checked, for want of a plan: {}.", counted(others, "answer")));
  }
  return text;
}

Paragraph Wording::checked(const Answer& answer) const {
  return {styled(answer.name, Emphasis::name) +
          (answer.steps.empty()
               ? " has no plan to check."
               : fmt::format(" has a valid plan of {}.", counted(std::ssize(answer.steps) - 1, "step")))};
}

}  // namespace sidestep::report
