#include "core/tile/ground.hpp"

#include <cassert>
#include <cmath>
#include <numeric>
#include <tuple>

#include "core/model/size.hpp"
#include "core/tile/free_space.hpp"
#include "core/tile/shift.hpp"

namespace sidestep {
namespace {

/// Whether a step in `direction` keeps to `allowed`: a diagonal needs both of its parts.
bool allows(Directions allowed, Direction direction) {
  const auto [x, y] = directions[direction];
  return (x == 0 || (x > 0 ? allowed.right : allowed.left)) && (y == 0 || (y > 0 ? allowed.down : allowed.up));
}

/// The cells of a plane from which a rectangle of this size lies wholly within it.
std::vector<Tile> eroded(const Tile* plane, Size size, const Layout& layout, Meter& meter) {
  std::vector<Tile> cells(plane, plane + layout.size());
  for (const auto& [back, side] : {std::pair{Cell{-1, 0}, size.width}, std::pair{Cell{0, -1}, size.height}}) {
    const Direction direction = direction_between({}, back);
    for (int pass = 1; pass < side; ++pass) {
      // A tile reads only those that come later.
      layout.for_each_tile(
          [&](TileIndex tile, Cell) { cells[tile] &= stepped(cells.data(), layout, tile, direction); });
      meter.spend(layout.size());
    }
  }
  return cells;
}

Tile rounded_rect(Rect rect, double radius, Cell origin) {
  Tile::Rows rows{};
  for (int row = 0; row < tile_side; ++row) {
    const int dy = std::max({rect.y - origin.y - row, origin.y + row - (rect.y + rect.height - 1), 0});
    if (within_reach(0, dy, radius)) {
      auto half = static_cast<int>(std::sqrt(std::max(radius * radius - double{1} * dy * dy, 0.0))) + 1;
      while (!within_reach(half, dy, radius)) {
        --half;
      }
      rows[row] = Tile::run(rect.x - half - origin.x, rect.x + rect.width - 1 + half - origin.x);
    }
  }
  return Tile::of_rows(rows);
}

}  // namespace

Ground::Ground(Scenario& scenario, Reservation& memory, Meter& meter)
    : grid_(std::move(scenario.grid)),
      layout_(grid_),
      rules_(scenario.rules),
      floor_list_(std::move(scenario.floors)),
      terrain_(std::move(scenario.terrain)),
      links_(std::move(scenario.links)),
      items_(std::move(scenario.items)),
      levers_(std::move(scenario.levers)),
      costs_(terrain_, links_, layout_, memory, meter),
      effects_(terrain_, layout_, memory, meter) {
  memory.add(layout_.size() * sizeof(Tile));
  floor_ = floor_tiles(grid_, layout_);
  if (!scenario.gates.empty()) {
    add_gates(scenario.gates, memory, meter);
  }
  if (!scenario.gates.empty() ||
      std::ranges::any_of(terrain_, [](const Terrain& entry) { return entry.sight.has_value(); })) {
    memory.add(2 * layout_.size() * sizeof(Tile));
    sight_ = std::make_shared<const SightGrids>(grid_, floor_list_, scenario.gates, terrain_, meter);
  }
  const auto restricts = [](const Terrain& entry) {
    return entry.enter.value_or(Directions::all()) != Directions::all() ||
           entry.leave.value_or(Directions::all()) != Directions::all();
  };
  if (std::any_of(terrain_.begin(), terrain_.end(), restricts)) {
    add_one_way(memory, meter);
  }
  if (!links_.empty()) {
    add_links(memory);
  }
}

Ground::Ground(const Ground& map, std::span<const Pixels> pixels, double radius, bool diagonal, Meter& meter)
    : Ground(map) {
  assert(map.map_floor_.empty());
  FreeSpace space = free_space(map, pixels, radius, diagonal, meter);
  map_floor_ = std::exchange(floor_, std::move(space.cells));
  if (!has_one_way() && std::ranges::any_of(space.scraping, [](const auto& cells) { return !cells.empty(); })) {
    one_way_.fill(floor_);
  }
  for (Direction direction = 0; direction < no_direction; ++direction) {
    for (std::size_t tile = 0; tile < space.scraping[direction].size(); ++tile) {
      one_way_[direction][tile] &= ~space.scraping[direction][tile];
    }
  }
  keep_one_way_on_floor(meter);
}

Ground::Ground(const Ground& map, Size size, Meter& meter) : Ground(map) {
  assert(map.map_floor_.empty());
  agent_size_ = size;
  map_floor_ = std::exchange(floor_, eroded(map.floor(), size, layout_, meter));
  corner_floor_ = corner_floor_.empty() ? floor_ : eroded(map.corner_floor(), size, layout_, meter);
  keep_one_way_on_floor(meter);
}

void Ground::keep_one_way_on_floor(Meter& meter) {
  for (Direction direction = 0; has_one_way() && direction < no_direction; ++direction) {
    layout_.for_each_tile([&](TileIndex tile, Cell) {
      one_way_[direction][tile] &= floor_[tile] & stepped(floor(), layout_, tile, direction);
    });
    meter.spend(layout_.size());
  }
}

void Ground::add_gates(std::span<const Gate> gates, Reservation& memory, Meter& meter) {
  memory.add(2 * layout_.size() * sizeof(Tile));
  corner_floor_ = floor_;
  TileSet cells;
  for (const Gate& gate : gates) {
    to_tile_set(gate.cells, layout_, meter, cells);
    for (const Patch& patch : cells) {
      corner_floor_[patch.tile] &= ~patch.cells;
    }
  }
  clear_floor_ = floor_tiles(with_opaque_gates(grid_, gates), layout_);
}

void Ground::add_one_way(Reservation& memory, Meter& meter) {
  const std::size_t bytes = one_way_.size() * layout_.size() * sizeof(Tile);
  memory.add(bytes);
  Reservation scratch(meter.budget());
  scratch.add(bytes);
  one_way_.fill(floor_);
  auto leaving = one_way_;
  TileSet cells;
  const auto paint = [&](auto& planes, const std::optional<Directions>& allowed) {
    for (Direction direction = 0; allowed && direction < planes.size(); ++direction) {
      for (const auto& [tile, painted] : cells) {
        Tile& open = planes[direction][tile];
        open = allows(*allowed, direction) ? open | painted : open & ~painted;
      }
    }
  };
  for (const Terrain& entry : terrain_) {
    if (entry.enter || entry.leave) {
      to_tile_set(entry.cells, layout_, meter, cells);
      paint(one_way_, entry.enter);
      paint(leaving, entry.leave);
    }
  }
  layout_.for_each_tile([&](TileIndex tile, Cell) {
    for (Direction direction = 0; direction < no_direction; ++direction) {
      one_way_[direction][tile] &= floor_[tile] & stepped(leaving[direction].data(), layout_, tile, direction);
    }
    meter.spend(8);
  });
}

void Ground::LinksByCell::assign(std::vector<LinkStep> all, Cell LinkStep::*end, const Layout& layout) {
  steps = std::move(all);
  std::ranges::stable_sort(steps, {}, [&](const LinkStep& step) { return layout.place_of(step.*end); });
  cells.resize(layout.size());
  cells_before.assign(layout.size() + 1, 0);
  for (std::uint32_t i = 0; i < steps.size(); ++i) {
    if (const Place place = layout.place_of(steps[i].*end); !has(cells.data(), place)) {
      set(cells.data(), place);
      ++cells_before[place / no_spot + 1];
      firsts.push_back(i);
    }
  }
  firsts.push_back(static_cast<std::uint32_t>(steps.size()));
  std::partial_sum(cells_before.begin(), cells_before.end(), cells_before.begin());
}

void Ground::add_links(Reservation& memory) {
  memory.add(4 * links_.size() * (sizeof(LinkStep) + sizeof(std::uint32_t)) +
             2 * layout_.size() * (sizeof(Tile) + sizeof(std::uint32_t)));
  std::vector<LinkStep> steps;
  for (const Link& link : links_) {
    for (const auto& [from, to] : {std::pair{link.from, link.to}, std::pair{link.to, link.from}}) {
      const TileIndex to_tile = layout_.tile_of(to);
      const CostId cost = link.cost ? costs_.id_of(*link.cost) : costs_.at(to_tile, Layout::spot_of(to));
      if (link.both_ways || from == link.from) {
        steps.push_back({from, to, layout_.tile_of(from), to_tile, cost, 0, link.sealed});
      }
    }
  }
  std::stable_sort(steps.begin(), steps.end(), [](const LinkStep& a, const LinkStep& b) {
    return std::tie(a.to.y, a.to.x) < std::tie(b.to.y, b.to.x);
  });
  for (std::size_t i = 1; i < steps.size(); ++i) {
    steps[i].rank = steps[i].to == steps[i - 1].to ? steps[i - 1].rank + 1 : 0;
  }
  into_.assign(steps, &LinkStep::to, layout_);
  from_.assign(std::move(steps), &LinkStep::from, layout_);
}

Tile Ground::disc(Cell centre, double radius, Cell origin, Size size) const {
  const Rect covered = floors().covered(centre, size);
  if (!floors().divide_map()) {
    return rounded_rect(covered, radius, origin);
  }
  if (!floors().is_between(centre) || size == Size{}) {
    return rounded_rect(covered, radius, origin) & rect_in_tile(floors().area_in_reach(centre), origin);
  }
  // From between the floors it may cover several, and each cell's radius keeps to its own.
  Tile cells{};
  for (int i = 0; i < covered.width * covered.height; ++i) {
    cells |= disc({centre.x + i % covered.width, centre.y + i / covered.width}, radius, origin);
  }
  return cells;
}

TileSet Ground::floor_covering(const Cells& cells, Meter& meter) const {
  TileSet set;
  agent_size_ == Size{} ? to_tile_set(cells, layout_, meter, set)
                        : to_tile_set(cells_covering(cells, agent_size_), layout_, meter, set);
  for (Patch& patch : set) {
    patch.cells &= floor_[patch.tile];
  }
  std::erase_if(set, [](const Patch& patch) { return !patch.cells.any(); });
  return set;
}

Tile Ground::entering(TileIndex tile, Direction direction, Corners corners) const {
  Tile cells = (has_one_way() ? one_way(direction) : floor())[tile] & stepped(floor(), layout_, tile, direction);
  if (const auto [x, y] = directions[direction]; x != 0 && y != 0 && corners != Corners::always) {
    const Tile in_row = stepped(corner_floor(), layout_, tile, direction_between({}, {x, 0}));
    const Tile in_column = stepped(corner_floor(), layout_, tile, direction_between({}, {0, y}));
    cells &= corners == Corners::never ? in_row & in_column : in_row | in_column;
  }
  return cells;
}

Tile Ground::leaving(TileIndex tile, Direction direction) const {
  assert(direction < 4);
  return floor_[tile] & stepped(has_one_way() ? one_way(direction) : floor(), layout_, tile, opposite(direction));
}

}  // namespace sidestep
