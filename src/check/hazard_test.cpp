#include "check/hazard_test.hpp"

#include <utility>

#include "core/model/cell_text.hpp"
#include "core/model/pace.hpp"

namespace sidestep::checking {
namespace {

/// By claim, the first tick at which the agent rests on the key, or `forever`.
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
    context.trace.rests.for_each_near(rect, 0, context.meter, [&](const Rest& rest) {
      ticks[rest.where.claim] = std::min(ticks[rest.where.claim], rest.first);
    });
  }
  return context.trace.key_rests.emplace_back(&key, std::move(ticks)).second;
}

}  // namespace

HazardTest::HazardTest(const Context& context, std::string name, Rule rule, const Cells& key)
    : context_(context),
      name_(std::move(name)),
      rule_(rule),
      key_rests_(key.empty() ? std::span<const Tick>{} : first_rests_on(key, context)) {}

Interval HazardTest::widened(Interval ticks, std::size_t claim) const {
  const Tick margin = context_.claims[claim].margin;
  if (ticks.first > ticks.last) {
    return ticks;
  }
  return {std::max<Tick>(ticks.first - margin, 0), saturated_sum(ticks.last, margin)};
}

Interval HazardTest::ticks_of(const Exposure& exposure) const {
  const Tick last_tested = last_without_key(exposure.where.claim) - (exposure.ahead ? 1 : 0);
  return widened({exposure.first, std::min(exposure.last, last_tested)}, exposure.where.claim);
}

Interval HazardTest::ticks_of(const Entry& entry) const {
  return widened({entry.first, std::min(entry.first, last_without_key(entry.where.claim))}, entry.where.claim);
}

std::optional<Leg> HazardTest::without_key(const Move& move) const {
  const Tick rests = last_without_key(move.where.claim);
  if (rests == forever) {
    return move.leg;
  }
  const std::vector<Time>& ends = context_.trace.step_ends[move.where.claim];
  const std::span<const Step> steps = context_.claims[move.where.claim].steps.first(ends.size());
  const auto taken = std::ranges::upper_bound(steps, rests, {}, &Step::tick) - steps.begin();
  return move.leg.between({}, std::max(ends[taken - 1] + just_before, Time{steps[0].tick}));
}

Tick HazardTest::horizon() const {
  return saturated_sum(std::min(context_.trace.end, context_.faults.horizon()), context_.trace.most_margin);
}

void HazardTest::report(const Exposure& exposure, Cell cell, Tick deadly) const {
  if (deadly == forever || deadly > ticks_of(exposure).last) {
    return;
  }
  const Tick tick = std::max(exposure.first, deadly - context_.claims[exposure.where.claim].margin);
  const auto deed = [&] {
    std::string words = "is caught on " + cell_text(exposure.cell) + " by " + name_;
    if (tick == deadly && cell == exposure.cell) {
      return rule_ == Rule::gate ? words + ", which is shut" : words;
    }
    words += rule_ == Rule::gate ? ", which is shut" : ", which makes " + cell_text(cell) + " deadly";
    const char* allowance = tick == deadly ? "clearance" : cell == exposure.cell ? "margin" : "margin and clearance";
    return words + " at tick " + std::to_string(deadly) + ", within the agent's " + allowance;
  };
  context_.faults.offer(tick + (exposure.ahead ? 1 : 0), rule_, exposure.where, exposure.cell, deed, name_);
}

}  // namespace sidestep::checking
