// A fleet's plans against one another. At speed 1 under `together`, an exposure is exactly a stay on a cell.
#include <algorithm>

#include "check/trace.hpp"
#include "model/cell_text.hpp"

namespace sidestep::checking {
namespace {

void test_shared_cells(const Inquiry& inquiry) {
  const Exposure* occupant = nullptr;
  for (const Exposure& stay : inquiry.trace.exposures.all()) {
    inquiry.meter.spend(1);
    const bool same_cell = occupant != nullptr && occupant->cell == stay.cell;
    if (same_cell && stay.first <= occupant->last && stay.mark.claim != occupant->mark.claim) {
      const std::string& other = inquiry.faults.name(occupant->mark);
      const auto deed = [&] { return "collides with " + other + " on " + cell_text(stay.cell); };
      inquiry.faults.offer(stay.first, Rule::collision, stay.mark, stay.cell, deed, other);
    }
    if (!same_cell || stay.last > occupant->last) {
      occupant = &stay;
    }
  }
}

void test_swaps(const Inquiry& inquiry, const Entry& entry) {
  for_each_opposing_step(entry.from, entry.cell, [&](Cell from, Cell to) {
    const auto others = inquiry.trace.entries.at(to);
    auto other =
        std::partition_point(others.begin(), others.end(), [&](const Entry& e) { return e.first < entry.first; });
    for (inquiry.meter.spend(8); other != others.end() && other->first == entry.first; ++other) {
      inquiry.meter.spend(1);
      if (other->from == from) {
        report_swap(inquiry, entry, inquiry.faults.name(other->mark));
      }
    }
  });
}

}  // namespace

void test_collisions(const Inquiry& inquiry) {
  test_shared_cells(inquiry);
  if (inquiry.scenario.rules.swaps == Swaps::deadly) {
    for (const Entry& entry : inquiry.trace.entries.all()) {
      if (entry.first <= inquiry.faults.horizon()) {
        test_swaps(inquiry, entry);
      }
    }
  }
}

}  // namespace sidestep::checking
