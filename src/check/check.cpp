#include "sidestep/check.hpp"

#include <new>
#include <variant>

#include "check/trace.hpp"
#include "model/cell_text.hpp"
#include "model/validate.hpp"

namespace sidestep {
namespace checking {

void report_danger(const Inquiry& inquiry, const Exposure& exposure, Tick deadly, const std::string& hazard) {
  if (deadly == forever || deadly > exposure.last) {
    return;
  }
  const auto deed = [&] { return "is caught on " + cell_text(exposure.cell) + " by " + hazard; };
  inquiry.faults.offer(deadly + (exposure.ahead ? 1 : 0), Rule::hazard, exposure.mark, exposure.cell, deed, hazard);
}

void report_swap(const Inquiry& inquiry, const Entry& entry, const std::string& other) {
  const auto deed = [&] {
    return "steps from " + cell_text(entry.from) + " to " + cell_text(entry.cell) + " through " + other +
           ", which swaps with it or crosses its way between ticks " + std::to_string(entry.first - 1) + " and " +
           std::to_string(entry.first);
  };
  inquiry.faults.offer(entry.first, Rule::swap, entry.mark, entry.cell, deed, other);
}

namespace {

void trace_plans(const Inquiry& inquiry, const std::vector<Claim>& claims) {
  std::size_t steps = 0;
  for (const Claim& claim : claims) {
    steps += claim.steps.size();
  }
  const std::size_t exposures_a_step = inquiry.scenario.rules.order == Order::agents_first ? 2 : 1;
  inquiry.trace.exposures.reserve(exposures_a_step * steps, inquiry.meter.budget());
  inquiry.trace.entries.reserve(steps, inquiry.meter.budget());
  for (std::size_t i = 0; i < claims.size(); ++i) {
    replay(inquiry, claims[i], i);
  }
  inquiry.trace.exposures.sort(inquiry.scenario.grid.height(), inquiry.meter);
  inquiry.trace.entries.sort(inquiry.scenario.grid.height(), inquiry.meter);
}

std::optional<Fault> first_fault(const Scenario& scenario, const Result& result, Budget& budget) {
  Meter meter(budget);
  for (const Agent& agent : scenario.agents) {
    validate(agent, scenario.grid);
  }
  const std::vector<Claim> claims = claims_of(scenario, result);
  budget.poll();
  Faults faults(claims);
  Trace trace;
  const Inquiry inquiry{scenario, meter, faults, trace};
  trace_plans(inquiry, claims);
  if (result.question == Question::fleet) {
    test_collisions(inquiry);
  }
  for (std::size_t i = 0; i < scenario.hazards.size(); ++i) {
    const Hazard& hazard = scenario.hazards[i];
    meter.spend(16);
    validate(hazard, scenario.grid);
    const std::string name = name_of(hazard).empty() ? "hazard" + std::to_string(i) : name_of(hazard);
    std::visit([&](const auto& kind) { test_hazard(inquiry, kind, name); }, hazard);
  }
  return faults.first();
}

}  // namespace
}  // namespace checking

std::optional<Fault> check(const Scenario& scenario, const Result& result, const Options& options) {
  Budget budget(options);
  try {
    return checking::first_fault(scenario, result, budget);
  } catch (const std::bad_alloc&) {
    throw LimitReached(Limit::memory);
  }
}

}  // namespace sidestep
