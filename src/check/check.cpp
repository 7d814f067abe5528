#include "sidestep/check.hpp"

#include <algorithm>
#include <new>
#include <variant>

#include "check/bodies.hpp"
#include "check/hazard_test.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/validate.hpp"

namespace sidestep {
namespace checking {

void report_swap(const Context& context, const Entry& entry, const std::string& other, Tick tick) {
  const auto deed = [&] {
    return "steps from " + cell_text(entry.from) + " to " + cell_text(entry.cell) + " through " + other +
           ", which swaps with it or crosses its way between ticks " + std::to_string(tick - 1) + " and " +
           std::to_string(tick) + (tick == entry.first ? "" : ", within the agent's margin");
  };
  context.faults.offer(entry.first, Rule::swap, entry.where, entry.cell, deed, other);
}

namespace {

void validate_parts(const Scenario& scenario, Meter& meter) {
  const auto validate_each = [&](const auto& records) {
    for (const auto& record : records) {
      meter.spend(16);
      validate(record, scenario.grid);
    }
  };
  for (const Agent& agent : scenario.agents) {
    meter.spend(16);
    validate(agent, scenario.grid, scenario.robot_radius, {.start = true, .goal = true});
  }
  for (const Job& job : scenario.jobs) {
    meter.spend(16);
    validate(job, scenario.grid);
  }
  if (std::ranges::any_of(scenario.gates, [](const Gate& gate) { return gate.name.empty(); })) {
    Scenario named = scenario;
    name_and_validate_world(named);
    return;
  }
  validate_each(scenario.hazards);
  validate_each(scenario.terrain);
  validate_each(scenario.links);
  validate_each(scenario.gates);
  validate_each(scenario.items);
  validate_each(scenario.levers);
  validate_together(scenario);
}

bool has_keys(const Scenario& scenario) {
  return !scenario.gates.empty() ||
         std::ranges::any_of(scenario.hazards, [](const Hazard& hazard) { return !until_of(hazard).empty(); });
}

void trace_plans(const Context& context) {
  Trace& trace = context.trace;
  const std::size_t steps = steps_in(context.claims);
  for (const Claim& claim : context.claims) {
    if (!claim.agent->state.rested_on.empty()) {
      trace.resumed.push_back(static_cast<std::size_t>(&claim - context.claims.data()));
    }
    trace.most_margin = std::max(trace.most_margin, claim.margin);
    trace.most_clearance = std::max(trace.most_clearance, claim.agent->clearance);
    trace.most_size = {std::max(trace.most_size.width, claim.agent->size.width),
                       std::max(trace.most_size.height, claim.agent->size.height)};
  }
  if (!context.scenario.items.empty() || !context.scenario.levers.empty()) {
    context.memory.add(context.claims.size() * sizeof(Holdings));
    trace.holdings.resize(context.claims.size());
  }
  trace.has_keys = has_keys(context.scenario);
  const std::size_t exposures_a_step = context.scenario.rules.order == Order::agents_first ? 2 : 1;
  trace.exposures.reserve(exposures_a_step * steps, context.memory);
  trace.entries.reserve(steps, context.memory);
  trace.rests.reserve(trace.has_keys ? steps : 0, context.memory);
  for (std::size_t i = 0; i < context.claims.size(); ++i) {
    replay(context, i);
  }
  const int height = context.scenario.grid.height();
  trace.exposures.sort(height, context.meter);
  trace.entries.sort(height, context.meter);
  trace.rests.sort(height, context.meter);
}

void test_hazards(const Context& context) {
  for (std::size_t i = 0; i < context.scenario.hazards.size(); ++i) {
    const auto test = [&](const auto& kind) {
      test_hazard(HazardTest(context, name_or(kind.name, "hazard", i), {kind.until, kind.while_, kind.unless}), kind);
    };
    std::visit(test, context.scenario.hazards[i]);
  }
  for (std::size_t i = 0; i < context.scenario.gates.size(); ++i) {
    const Gate& gate = context.scenario.gates[i];
    test_gate(HazardTest(context, name_or(gate.name, "gate", i), {gate.key, gate.while_, gate.unless, &gate}), gate);
  }
}

void test_plans(const Scenario& scenario, const Result& result, std::span<const Claim> claims, Faults& faults,
                Meter& meter) {
  Reservation memory(meter.budget());
  const Ground ground(scenario, claims, meter);
  Trace trace;
  const Context context{scenario, claims, ground, meter, memory, faults, trace};
  faults.turn_to(claims);
  trace_plans(context);
  const bool fleet = is_of_fleet(result);
  trace_motion(context, fleet);
  if (fleet) {
    test_collisions(context);
    test_discs_on_one_another(context);
  }
  test_discs_on_walls(context);
  test_hazards(context);
  test_stays(context);
  if (fleet && result.costs && !faults.first()) {
    test_totals(context, *result.costs);
  }
  if (fleet && result.waits_for && !faults.first()) {
    test_waits(context, *result.waits_for);
  }
  if (result.question == Question::dispatch && !faults.first()) {
    test_jobs(context, result);
  }
}

/// Plans that cannot meet are traced in batches, since a trace is several times their size. Each batch goes through
/// all the hazards again, so there are few.
std::optional<Fault> first_fault(const Scenario& scenario, const Result& result, Budget& budget) {
  constexpr std::size_t most_batches = 8;
  constexpr std::size_t least_batch = 1U << 16U;
  Meter meter(budget);
  validate_parts(scenario, meter);
  const std::vector<Claim> claims = claims_of(scenario, result);
  budget.poll();
  const std::size_t batch = is_of_fleet(result) ? SIZE_MAX : std::max(steps_in(claims) / most_batches, least_batch);
  Faults faults;
  for (std::span<const Claim> rest = claims; !rest.empty();) {
    std::size_t count = 0;
    for (std::size_t steps = 0; count < rest.size() && steps <= batch; ++count) {
      steps += rest[count].steps.size();
    }
    test_plans(scenario, result, rest.first(count), faults, meter);
    rest = rest.subspan(count);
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
