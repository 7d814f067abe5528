#include "core/world/hazard_index.hpp"

#include "base/cells.hpp"
#include "core/model/route.hpp"
#include "core/world/field.hpp"
#include "core/world/spreading.hpp"

namespace sidestep {
namespace {

// The first tick at which a hazard is over, or `forever`.

Tick end_of(const Mover& mover) {
  if (mover.ending != Ending::vanish) {
    return forever;
  }
  // A fast one may step onto its last place in the tick in which it vanishes. Robots heed it for one tick more.
  const Tick length = Route(mover).length();
  return std::max(tick_of_step(mover, length), tick_of_step(mover, length - 1) + 1) + 1;
}

Tick end_of(const Timed& timed) {
  Tick end = 0;
  for (const Interval interval : timed.during) {
    end = std::max(end, timed.every ? forever : saturated_sum(interval.last, 1));
  }
  return end;
}

Tick end_of(const Onset& onset) {
  Tick end = onset.clears.empty() ? forever : 0;
  for (std::size_t cell = 0; cell < onset.clears.size(); ++cell) {
    const Window deadly = deadly_during(onset, cell);
    end = std::max(end, deadly.first == forever ? 0 : deadly.end);
  }
  return end;
}

/// Only following it can tell.
Tick end_of(const Spread& /*spread*/) { return forever; }

Tick end_of(const Hazard& hazard) {
  return std::visit([](const auto& kind) { return end_of(kind); }, hazard);
}

Rect grown(Rect rect, int cells) {
  return {rect.x - cells, rect.y - cells, rect.width + 2 * cells, rect.height + 2 * cells};
}

Rect area_seen_by(const Mover& mover, const Sight& sight) {
  Rect area{0, 0, 0, 0};
  for (const Waypoint& waypoint : mover.route) {
    area = bounding_box(area, {waypoint.at.x, waypoint.at.y, 1, 1});
  }
  return grown(area, static_cast<int>(sight.range) + 1);
}

/// Round all that it comes to, and its end.
std::pair<Rect, Tick> area_and_end_of(const Spread& spread, const Ground& ground, Meter& meter) {
  const Rect everywhere = area_of(ground.grid());
  if (!spread.range && !spread.lasts) {
    return {everywhere, forever};
  }
  Rect area{0, 0, 0, 0};
  Tick last = spread.start;
  WideTick front = spread.since && !spread.sources.empty() ? first_step_of(spread) : -1;
  for_each_ring(spread, ground, meter, [&](const Ring& ring) {
    const Cell origin = ground.layout().origin(ring.patch.tile);
    ring.patch.cells.for_each_run([&](int row, int first, int end) {
      area = bounding_box(area, {origin.x + first, origin.y + row, end - first + 1, 1});
    });
    last = ring.tick;
    front = std::max(front, ring.step);
    return true;
  });
  // Until its next step is due, an edit may open a way for its front.
  const bool may_step = !spread.range || front < *spread.range;
  const Tick next_step = may_step ? saturated_sum(spread.start, ticks_for(spread.speed, front + 1)) : 0;
  return {ground.links().empty() ? grown(area, 1) : everywhere,
          spread.lasts ? std::max(saturated_sum(last, *spread.lasts), next_step) : forever};
}

}  // namespace

Rect bounding_box(Rect a, Rect b) {
  if (a.width == 0 || b.width == 0) {
    return a.width == 0 ? b : a;
  }
  const Cell first{std::min(a.x, b.x), std::min(a.y, b.y)};
  return {first.x, first.y, std::max(a.x + a.width, b.x + b.width) - first.x,
          std::max(a.y + a.height, b.y + b.height) - first.y};
}

void HazardIndex::add(const Hazard& hazard, const Ground& ground, Meter& meter) {
  Tick end = end_of(hazard);
  if (const auto* spread = std::get_if<Spread>(&hazard)) {
    Rect area;
    std::tie(area, end) = area_and_end_of(*spread, ground, meter);
    shaped_.insert({spread->name, area, end});
  } else if (const auto* mover = std::get_if<Mover>(&hazard); mover != nullptr && mover->sight) {
    shaped_.insert({mover->name, area_seen_by(*mover, *mover->sight), end});
  }
  if (end != forever) {
    by_end_.insert({end, name_of(hazard)});
  }
  meter.spend(32);
}

void HazardIndex::remove(const Hazard& hazard) {
  const Shaped named{name_of(hazard)};
  const Shaped* shaped = shaped_.find(named);
  if (const Tick end = shaped != nullptr ? shaped->end : end_of(hazard); end != forever) {
    by_end_.erase({end, named.name});
  }
  if (shaped != nullptr) {
    shaped_.erase(named);
  }
}

std::vector<std::string> HazardIndex::shaped_by(Rect area) const {
  std::vector<std::string> names;
  if (area.width > 0) {
    shaped_.for_each([&](const Shaped& hazard) {
      if (common_part(hazard.area, area)) {
        names.push_back(hazard.name);
      }
    });
  }
  return names;
}

}  // namespace sidestep
