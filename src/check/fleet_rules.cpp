// A fleet's plans against one another and against its totals.
#include <algorithm>

#include "check/trace.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/pace.hpp"

namespace sidestep::checking {
namespace {

/// At speeds up to 1 under `together`, an exposure is exactly a stay on a cell.
using Stay = Exposure;
using Stays = CellIndex<Stay>;

bool is_parked(const Claim& claim) { return claim.agent->parked && claim.agent->start_tick > 0; }

Stays with_parking(const Context& context) {
  Stays stays;
  stays.reserve(context.trace.exposures.all().size() + context.claims.size(), context.memory);
  for (const Stay& stay : context.trace.exposures.all()) {
    stays.add(stay);
  }
  for (std::size_t i = 0; i < context.claims.size(); ++i) {
    if (const Agent& agent = *context.claims[i].agent; is_parked(context.claims[i])) {
      stays.add({agent.start, 0, agent.start_tick - 1, {i, 0}});
    }
  }
  stays.sort(context.scenario.grid.height(), context.meter);
  return stays;
}

/// For two stays within a clearance of each other, of which `later` begins no earlier. The fault is at its beginning.
void test_pair(const Context& context, const Stay& earlier, const Stay& later) {
  const Claim& other = context.claims[earlier.where.claim];
  const Tick margin = std::max(other.margin, context.claims[later.where.claim].margin);
  if (earlier.where.claim == later.where.claim || later.first - margin > earlier.last) {
    return;
  }
  const auto deed = [&] {
    const bool at_once = later.first <= earlier.last;
    const bool on_one_cell = earlier.cell == later.cell;
    const std::string who = other.name + (earlier.first < other.agent->start_tick ? " (parked)" : "");
    if (at_once && on_one_cell) {
      return "collides with " + who + " on " + cell_text(later.cell);
    }
    return "is on " + cell_text(later.cell) + ", and " + who + (at_once ? " is " : " was ") +
           (on_one_cell ? "there" : "on " + cell_text(earlier.cell)) +
           (at_once ? "" : " at tick " + std::to_string(earlier.last)) + ": within their " +
           (at_once ? "clearance" : (on_one_cell ? "margin" : "clearance and margin"));
  };
  context.faults.offer(later.first, Rule::collision, later.where, later.cell, deed, other.name);
}

/// Against the other cells within the clearance of the stay's own agent.
void test_clearance(const Context& context, const Stays& stays, const Stay& stay) {
  const double clearance = context.claims[stay.where.claim].agent->clearance;
  const int span = static_cast<int>(clearance);
  const auto [x, y] = stay.cell;
  const int bottom = std::min(y + span, context.scenario.grid.height() - 1);
  for (int row = std::max(y - span, 0); row <= bottom; ++row) {
    context.meter.spend(4);
    for (std::span<const Stay> rest = stays.at({x - span, row}, 2 * span + 1); !rest.empty();) {
      context.meter.spend(4);
      const Cell cell = rest.front().cell;
      const auto end = std::ranges::partition_point(rest, [&](const Stay& s) { return s.cell == cell; });
      if (cell != stay.cell && context.ground.floors().within_reach(stay.cell, cell, clearance)) {
        const auto next = std::partition_point(rest.begin(), end, [&](const Stay& s) { return s.first < stay.first; });
        if (next != rest.begin()) {
          test_pair(context, *std::prev(next), stay);
        }
        if (next != end) {
          test_pair(context, stay, *next);
        }
      }
      rest = {end, rest.end()};
    }
  }
}

/// Of the stays on any one cell, only the two that begin just before and after a given stay need a test against it:
/// where one beyond them is too near, that also makes a fault with the one between, and no later.
void test_distances(const Context& context, const Stays& stays) {
  const Stay* before = nullptr;
  for (const Stay& stay : stays.all()) {
    context.meter.spend(1);
    if (before != nullptr && before->cell == stay.cell) {
      test_pair(context, *before, stay);
    }
    if (context.claims[stay.where.claim].agent->clearance >= 1 && stay.first <= context.faults.horizon()) {
      test_clearance(context, stays, stay);
    }
    before = &stay;
  }
}

void test_swaps(const Context& context, const Entry& entry) {
  for_each_opposing_step(entry.from, entry.cell, [&](Cell from, Cell to) {
    const auto others = context.trace.entries.at(to);
    auto other = std::ranges::partition_point(others, [&](const Entry& e) { return e.first < entry.first; });
    for (context.meter.spend(8); other != others.end() && other->first == entry.first; ++other) {
      context.meter.spend(1);
      if (other->from == from) {
        report_swap(context, entry, context.faults.name(other->where), entry.first);
      }
    }
  });
}

}  // namespace

void test_collisions(const Context& context) {
  if (std::ranges::any_of(context.claims, is_parked)) {
    test_distances(context, with_parking(context));
  } else {
    test_distances(context, context.trace.exposures);
  }
  if (context.scenario.rules.swaps == Swaps::deadly) {
    for (const Entry& entry : context.trace.entries.all()) {
      if (entry.first <= context.faults.horizon()) {
        test_swaps(context, entry);
      }
    }
  }
}

void test_totals(const Context& context, const FleetCosts& claimed) {
  const std::span<const Claim> claims = context.claims;
  Tick sum_of_costs = 0;
  std::size_t last = 0;
  for (std::size_t i = 0; i < claims.size(); ++i) {
    sum_of_costs = saturated_sum(sum_of_costs, claims[i].end - claims[i].agent->start_tick);
    last = claims[i].end > claims[last].end ? i : last;
  }
  const auto compare = [&](const char* total, Tick actual, Tick stated) {
    if (actual != stated) {
      context.faults.offer(claims[last].end, Rule::goal, {last, 0}, claims[last].steps.back().cell, [&] {
        return std::string("is the last to arrive, and the ") + total + " is " + std::to_string(actual) +
               ", but the result claims " + std::to_string(stated);
      });
    }
  };
  compare("makespan", claims[last].end, claimed.makespan);
  compare("sum of costs", sum_of_costs, claimed.sum_of_costs);
}

}  // namespace sidestep::checking
