#include "check/ground.hpp"

#include <tuple>
#include <utility>

#include "core/model/validate.hpp"

namespace sidestep::checking {
namespace {

bool comes_before(Cell a, Cell b) { return std::tie(a.y, a.x) < std::tie(b.y, b.x); }

/// The items whose `key` is one of `width` cells of a row, from `left`.
template <typename Item>
std::span<Item> items_on(std::span<Item> sorted, Cell std::remove_const_t<Item>::*key, Cell left, int width = 1) {
  const auto first_from = [&](Cell cell) {
    return std::ranges::partition_point(sorted, [&](const Item& item) { return comes_before(item.*key, cell); });
  };
  return {first_from(left), first_from({left.x + width, left.y})};
}

}  // namespace

Ground::Ground(const Scenario& scenario, std::span<const Claim> claims, Meter& meter)
    : memory_(meter.budget()),
      grid_(&scenario.grid),
      floors_(scenario),
      denominator_(common_denominator(scenario.terrain, scenario.links)) {
  if (!scenario.terrain.empty()) {
    find_surfaces(scenario.terrain, claims, meter);
  }
  index_links(scenario.links, meter);
  if (!scenario.gates.empty()) {
    wall_up_gates(scenario.gates, meter);
  }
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
        const std::span<Surface> row = items_on(std::span(surfaces_), &Surface::cell, {rect.x, y}, rect.width);
        meter.spend(4 + row.size());
        for (Surface& surface : row) {
          surface = {surface.cell, entry.cost.value_or(surface.cost), entry.enter.value_or(surface.enter),
                     entry.leave.value_or(surface.leave)};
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
  const auto found = items_on(std::span(surfaces_), &Surface::cell, cell);
  return found.empty() ? Surface{cell} : found.front();
}

std::span<const Link> Ground::links_from(Cell cell) const { return items_on(std::span(links_), &Link::from, cell); }

const Link* Ground::link(Cell from, Cell to) const {
  const auto found = items_on(links_from(from), &Link::to, to);
  return found.empty() ? nullptr : found.data();
}

}  // namespace sidestep::checking
