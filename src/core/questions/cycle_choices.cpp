#include "core/questions/cycle_choices.hpp"

#include <map>

namespace sidestep {
namespace {

using Next = CycleChoices::Next;

/// Visits the joint period of `joint` and each `count` of the periods, where that is at most `longest`.
Next for_each_subset(std::span<const Tick> periods, std::size_t count, Tick joint, Tick longest,
                     const std::function<Next(Tick, bool)>& visit) {
  if (count == 0 || joint > longest) {
    return visit(joint, joint <= longest);
  }
  Next next = Next::go_on;
  for (std::size_t i = 0; i + count <= periods.size() && next == Next::go_on; ++i) {
    // A period that is kept already makes no new choice.
    next = joint % periods[i] == 0
               ? visit(joint, false)
               : for_each_subset(periods.subspan(i + 1), count - 1, joint_period(joint, periods[i]), longest, visit);
  }
  return next;
}

}  // namespace

CycleChoices::CycleChoices(std::span<const Motion* const> motions, const std::function<Tile(TileIndex)>& open_cells,
                           Meter& meter)
    : motions_(motions), open_cells_(&open_cells), meter_(&meter) {
  std::set<Tick> periods;
  const Dangers* last = nullptr;
  for (const Motion* motion : motions) {
    if (std::exchange(last, &motion->dangers()) != &motion->dangers()) {
      for (const Dangers::Source& source : motion->dangers().sources()) {
        for (const auto& [period, count] : source.timeline.periods()) {
          periods.insert(period);
        }
      }
    }
  }
  periods_.assign(periods.begin(), periods.end());
}

std::vector<Tick> CycleChoices::periods_near_open_cells() const {
  std::map<Tick, std::int64_t> touched;
  const Layout& layout = motions_[0]->layout();
  for (TileIndex tile = 0; *open_cells_ && tile < layout.size(); ++tile) {
    const Tile cells = (*open_cells_)(tile);
    if (!cells.any()) {
      continue;
    }
    for (const Dangers::Source& source : motions_[0]->dangers().sources()) {
      for (const TileEvents& events : source.timeline.event_lists(tile)) {
        touched[events.clock().period] += events.clock().repeats() ? (events.footprint(*meter_) & cells).count() : 0;
      }
      for (const auto& live : source.timeline.live_movers()) {
        touched[live->clock().period] += live->clock().repeats() && live->comes_near(layout.origin(tile)) ? 1 : 0;
      }
    }
  }
  std::vector<Tick> near;
  std::ranges::copy_if(periods_, std::back_inserter(near), [&](Tick period) { return touched[period] > 0; });
  std::ranges::stable_sort(near, std::greater{}, [&](Tick period) { return touched[period]; });
  return near;
}

void CycleChoices::for_each(const std::set<Tick>& done, Tick longest, std::uint64_t work,
                            const std::function<Next(Tick)>& visit) {
  const std::uint64_t end = meter_->spent() + work;
  std::set<Tick> visited;
  const auto visit_new = [&](Tick period, bool fits) {
    meter_->spend(4);
    if (meter_->spent() >= end) {
      return Next::stop;
    }
    return fits && !done.contains(period) && visited.insert(period).second ? visit(period) : Next::go_on;
  };
  for (Next next = Next::choose_anew; next == Next::choose_anew;) {
    visited.erase(1);
    next = for_each_subset({}, 0, 1, longest, visit_new);
    const std::vector<Tick> near = longest > 1 ? periods_near_open_cells() : std::vector<Tick>{};
    for (std::size_t count = 1; longest > 1 && count <= periods_.size() + 1 && next == Next::go_on; ++count) {
      next = for_each_subset(near, count, 1, longest, visit_new);
      next = next == Next::go_on ? for_each_subset(periods_, count - 1, 1, longest, visit_new) : next;
    }
  }
}

}  // namespace sidestep
