#include "check/ground.hpp"

#include <tuple>
#include <utility>

#include "check/floor_walls.hpp"
#include "core/model/validate.hpp"

namespace sidestep::checking {
namespace {

bool comes_before(Cell a, Cell b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }

/// The records whose `key` is one of `width` cells of a row, from `left`.
template <typename Record>
std::span<Record> records_on(std::span<Record> sorted, Cell std::remove_const_t<Record>::*key, Cell left,
                             int width = 1) {
  const auto first_from = [&](Cell cell) {
    return std::ranges::partition_point(sorted, [&](const Record& record) { return comes_before(record.*key, cell); });
  };
  return {first_from(left), first_from({left.x + width, left.y})};
}

}  // namespace

void Surface::cover_with(const Terrain& entry) {
  cost = entry.cost.value_or(cost);
  enter = entry.enter.value_or(enter);
  leave = entry.leave.value_or(leave);
  drain = entry.drain.value_or(drain);
  refill = entry.refill.value_or(refill);
  slide = entry.slide.value_or(slide);
}

bool Ground::lets_disc_pass(Cell from, Cell to, double radius) const {
  return FloorWalls(*scenario_, floors_, from).let_pass({centre_of(from), centre_of(to)}, radius, *meter_);
}

Ground::Ground(const Scenario& scenario, std::span<const Claim> claims, Meter& meter)
    : meter_(&meter),
      memory_(meter.budget()),
      scenario_(&scenario),
      grid_(&scenario.grid),
      terrain_(scenario.terrain),
      has_slides_(std::ranges::any_of(terrain_, [](const Terrain& entry) { return entry.slide.has_value(); })),
      floors_(scenario),
      denominator_(common_denominator(scenario.terrain, scenario.links)) {
  if (!scenario.terrain.empty()) {
    find_surfaces(scenario.terrain, claims, meter);
  }
  index_links(scenario.links, meter);
  if (!scenario.gates.empty()) {
    wall_up_gates(scenario.gates, meter);
  }
  if (std::ranges::any_of(terrain_, [](const Terrain& entry) { return entry.sight.has_value(); })) {
    memory_.add(static_cast<std::size_t>(grid_->width()) * grid_->height() / 4);
    sight_.emplace(scenario.grid, scenario.floors, scenario.gates, scenario.terrain, meter);
  }
  index_marks(scenario);
}

void Ground::index_marks(const Scenario& scenario) {
  const auto index = [this](RowIndex& rows, const auto& records, const auto& counts) {
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (counts(records[i])) {
        rows.add(records[i].cells, i, memory_);
      }
    }
    rows.sort(*meter_);
  };
  index(items_, scenario.items, [](const Item&) { return true; });
  index(levers_, scenario.levers, [](const Lever&) { return true; });
  index(locks_, scenario.gates, [](const Gate& gate) { return !gate.spends.empty(); });
}

void Ground::find_surfaces(std::span<const Terrain> terrain, std::span<const Claim> claims, Meter& meter) {
  memory_.add(steps_in(claims) * sizeof(Surface));
  surfaces_.reserve(steps_in(claims));
  for (const Claim& claim : claims) {
    for (const Step step : claim.steps) {
      surfaces_.push_back({step.cell});
    }
  }
  std::ranges::sort(surfaces_, [&](const Surface& a, const Surface& b) {
    meter.spend(1);
    return comes_before(a.cell, b.cell);
  });
  const auto same_cell = [](const Surface& a, const Surface& b) { return a.cell == b.cell; };
  surfaces_.erase(std::unique(surfaces_.begin(), surfaces_.end(), same_cell), surfaces_.end());
  for (const Terrain& entry : terrain) {
    for (const Rect rect : entry.cells.rects()) {
      for (int y = rect.y; y < rect.y + rect.height; ++y) {
        const std::span<Surface> row = records_on(std::span(surfaces_), &Surface::cell, {rect.x, y}, rect.width);
        meter.spend(4 + row.size());
        for (Surface& surface : row) {
          surface.cover_with(entry);
        }
      }
    }
  }
}

void Ground::index_links(std::span<const Link> links, Meter& meter) {
  memory_.add(2 * links.size_bytes());
  links_.reserve(2 * links.size());
  for (Link link : links) {
    links_.push_back(link);
    if (link.both_ways) {
      std::swap(link.from, link.to);
      links_.push_back(link);
    }
  }
  std::ranges::sort(links_, [&](const Link& a, const Link& b) {
    meter.spend(1);
    return a.from == b.from ? comes_before(a.to, b.to) : comes_before(a.from, b.from);
  });
}

void Ground::wall_up_gates(std::span<const Gate> gates, Meter& meter) {
  memory_.add(static_cast<std::size_t>(grid_->width()) * grid_->height() / 4);
  gated_ = opaque_ = *grid_;
  for (const Gate& gate : gates) {
    for_each_cell(gate.cells, meter, [&](Cell cell) {
      gated_->set_wall(cell);
      if (gate.opaque) {
        opaque_->set_wall(cell);
      }
    });
  }
}

Surface Ground::surface(Cell cell) const {
  if (const auto found = records_on(std::span(surfaces_), &Surface::cell, cell); !found.empty()) {
    return found.front();
  }
  Surface surface{cell};
  for (const Terrain& entry : terrain_) {
    meter_->spend(1 + entry.cells.rects().size() / 8);
    if (entry.cells.contains(cell)) {
      surface.cover_with(entry);
    }
  }
  return surface;
}

std::span<const Link> Ground::links_from(Cell cell) const { return records_on(std::span(links_), &Link::from, cell); }

const Link* Ground::link(Cell from, Cell to) const {
  const auto found = records_on(links_from(from), &Link::to, to);
  return found.empty() ? nullptr : found.data();
}

}  // namespace sidestep::checking
