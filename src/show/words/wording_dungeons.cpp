// Being stuck, and what gates ask for, in words.
#include <fmt/format.h>

#include <algorithm>

#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::report {
namespace {

/// "gem (2) and key (1)". A user's name for an item has no plural that we could know.
std::string item_counts(const std::map<std::string, std::int64_t>& counts) {
  return listed(mapped(counts, [](const auto& entry) { return fmt::format("{} ({})", entry.first, entry.second); }));
}

}  // namespace

Paragraph Wording::stuck(const Answer& answer) const {
  const std::string name = styled(answer.name, Emphasis::name);
  if (answer.verdict == Verdict::impossible) {
    return {fmt::format("{} can {} be stuck.", name, styled("never", Emphasis::good))};
  }
  const Tick when = answer.tick.value_or(0);
  Paragraph text{fmt::format("{} can be stuck at {}{}.", name, tick(when, Emphasis::bad),
                             answer.reason.empty() ? "" : ", " + reason(answer))};
  if (answer.no_return.value_or(when) < when) {
    text.details.push_back(fmt::format("There is no way back after tick {}.", answer.no_return.value_or(when)));
  }
  std::vector<std::string> facts;
  if (!answer.holds.empty()) {
    facts.push_back("holds " + styled(item_counts(answer.holds)));
  }
  if (answer.energy) {
    facts.push_back(*answer.energy == 0 ? "has no energy left" : fmt::format("has {} energy left", *answer.energy));
  }
  if (!facts.empty()) {
    text.details.push_back(fmt::format("It then {}{}.", facts.front(), facts.size() > 1 ? ", and " + facts[1] : ""));
  }
  return text;
}

std::string Wording::way_through(const Gate& gate) const {
  const std::string name = styled(gate.name);
  if (!gate.spends.empty()) {
    return fmt::format("{} uses up one {}.", name, styled(gate.spends));
  }
  if (!gate.needs.empty()) {
    return fmt::format("{} needs {}.", name, styled(item_counts(gate.needs)));
  }
  if (!gate.key.empty()) {
    const std::optional<Cell> key = only_cell(gate.key, scenario_->grid);
    return key ? fmt::format("The key to {} is on {}.", name, cell(*key)) : "";
  }
  const bool opens_on = !gate.unless.empty();
  const auto lever = std::ranges::find(scenario_->levers, opens_on ? gate.unless : gate.while_, &Lever::name);
  if (lever == scenario_->levers.end()) {
    return fmt::format("{} is a gate that no key opens.", name);
  }
  return fmt::format("{} stands open while the lever {}{} is {}.", name, styled(lever->name), whereabouts(lever->cells),
                     opens_on ? "on" : "off");
}

}  // namespace sidestep::report
