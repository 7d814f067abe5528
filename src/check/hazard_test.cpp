#include "check/hazard_test.hpp"

#include <utility>

#include "core/model/cell_text.hpp"
#include "core/model/pace.hpp"

namespace sidestep::checking {
namespace {

/// By claim, the first tick at which the agent rests on the key, or `forever`; -1 if its state has the key.
std::span<const Tick> first_rests_on(const Cells& key, const Context& context) {
  for (const auto& [known, ticks] : context.trace.key_rests) {
    context.meter.spend(1);
    if (*known == key) {
      return ticks;
    }
  }
  context.memory.add(context.claims.size() * sizeof(Tick));
  std::vector<Tick> ticks(context.claims.size(), forever);
  for (const Rect rect : key.rects()) {
    for (const std::size_t claim : context.trace.resumed) {
      ticks[claim] = meets(rect, context.claims[claim].agent->state.rested_on, context.meter) ? -1 : ticks[claim];
    }
    context.trace.rests.for_each_near(context.trace.own_cells_for(rect), 0, context.meter, [&](const Rest& rest) {
      if (common_part(rect, cover_of(*context.claims[rest.where.claim].agent, rest.cell))) {
        ticks[rest.where.claim] = std::min(ticks[rest.where.claim], rest.first);
      }
    });
  }
  return context.trace.key_rests.emplace_back(&key, std::move(ticks)).second;
}

}  // namespace

HazardTest::HazardTest(const Context& context, std::string name, const Condition& condition)
    : context_(context),
      name_(std::move(name)),
      condition_(condition),
      rule_(condition.gate != nullptr ? Rule::gate : Rule::hazard),
      key_rests_(condition.key.empty() ? std::span<const Tick>{} : first_rests_on(condition.key, context)) {}

bool HazardTest::exists(std::size_t claim, Tick tick) const {
  if (context_.trace.holdings.empty()) {
    return true;
  }
  const Holdings& holdings = context_.trace.holdings[claim];
  return (condition_.while_.empty() || holdings.count(condition_.while_, tick) > 0) &&
         (condition_.unless.empty() || holdings.count(condition_.unless, tick) == 0) &&
         (condition_.gate == nullptr || !holdings.open(*condition_.gate, tick));
}

Interval HazardTest::widened(Interval ticks, std::size_t claim) const {
  const Tick margin = context_.claims[claim].margin;
  if (ticks.first > ticks.last) {
    return ticks;
  }
  return {std::max(ticks.first - margin, context_.scenario.since), saturated_sum(ticks.last, margin)};
}

Tick HazardTest::first_tested(const Exposure& exposure) const {
  const Agent& agent = *context_.claims[exposure.where.claim].agent;
  return exposure.first + (agent.state.unhurt && exposure.first == agent.start_tick && !exposure.ahead ? 1 : 0);
}

Interval HazardTest::ticks_of(const Exposure& exposure) const {
  const std::size_t claim = exposure.where.claim;
  const Tick ahead = exposure.ahead ? 1 : 0;
  const Tick first = first_tested(exposure);
  if (!exists(claim, first + ahead) || last_without_key(claim) < first + ahead) {
    return {first, first - 1};
  }
  return widened({first, exposure.what_if ? forever : std::min(exposure.last, last_without_key(claim) - ahead)}, claim);
}

Interval HazardTest::ticks_of(const Entry& entry) const {
  return ticks_of(Exposure{entry.cell, entry.first, entry.first, entry.where});
}

Time HazardTest::time_of_rest(std::size_t claim, Tick tick) const {
  const std::vector<Time>& ends = context_.trace.step_ends[claim];
  const std::span<const Step> steps = context_.claims[claim].steps.first(ends.size());
  const auto taken = std::ranges::upper_bound(steps, tick, {}, &Step::tick) - steps.begin();
  return taken == 0 ? Time{tick}
                    : std::max(ends[static_cast<std::size_t>(taken - 1)] + just_before, Time{steps[0].tick});
}

std::optional<Leg> HazardTest::exposed_part(const Move& move) const {
  const std::size_t claim = move.where.claim;
  Time first;
  Time last = last_without_key(claim) == forever ? Time{forever} : time_of_rest(claim, last_without_key(claim));
  if (context_.trace.holdings.empty()) {
    return last == Time{forever} ? move.leg : move.leg.between(first, last);
  }
  const std::span<const Tick> changes = context_.trace.holdings[claim].changes();
  const auto rest_of = [&](Tick change) { return std::min(time_of_rest(claim, change), Time{change}); };
  const auto next = std::ranges::upper_bound(changes, move.leg.begin, {}, rest_of);
  const Tick before = next == changes.begin() ? -1 : next[-1];
  const bool comes_after = next != changes.end() && exists(claim, *next + 1);
  if (!exists(claim, before + 1)) {
    first = comes_after ? Time{*next} + -just_before : Time{forever};
  } else {
    first = exists(claim, before) ? first : Time{before} + -just_before;
    last = comes_after || next == changes.end() ? last : std::min(last, rest_of(*next));
  }
  const std::optional<Leg> part = first == Time{forever} ? std::nullopt : move.leg.between(first, last);
  // What the robot lifts by appearing is there for that instant.
  const bool lifted_at_once = !part && exists(claim, before) && move.leg.begin == rest_of(before);
  return lifted_at_once ? move.leg.between({}, std::min(move.leg.begin, last)) : part;
}

Tick HazardTest::horizon() const {
  const Trace& trace = context_.trace;
  return trace.has_what_ifs ? forever
                            : saturated_sum(std::min(trace.end, context_.faults.horizon()), trace.most_margin);
}

void HazardTest::report(const Exposure& exposure, Cell cell, Tick deadly) const {
  if (deadly == forever || deadly > ticks_of(exposure).last) {
    return;
  }
  if (exposure.what_if) {
    context_.trace.unsafe_stays.emplace(exposure.first, exposure.where.claim);
    return;
  }
  const bool covered = is_in(cell, cover_of(*context_.claims[exposure.where.claim].agent, exposure.cell));
  const Tick tick = std::max(first_tested(exposure), deadly - context_.claims[exposure.where.claim].margin);
  const auto deed = [&] {
    std::string words = "is caught on " + cell_text(covered ? cell : exposure.cell) + " by " + name_;
    if (tick == deadly && covered) {
      return rule_ == Rule::gate ? words + ", which is shut" : words;
    }
    words += rule_ == Rule::gate ? ", which is shut" : ", which makes " + cell_text(cell) + " deadly";
    const char* allowance = tick == deadly ? "clearance" : covered ? "margin" : "margin and clearance";
    return words + " at tick " + std::to_string(deadly) + ", within the agent's " + allowance;
  };
  context_.faults.offer(tick + (exposure.ahead ? 1 : 0), rule_, exposure.where, exposure.cell, deed, name_);
}

}  // namespace sidestep::checking
