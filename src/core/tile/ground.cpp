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

bool allows(Directions allowed, Direction straight) {
  const auto [x, y] = directions[straight];
  return x != 0 ? (x > 0 ? allowed.right : allowed.left) : (y > 0 ? allowed.down : allowed.up);
}

bool restricts(const Terrain& entry) {
  return entry.enter.value_or(Directions::all()) != Directions::all() ||
         entry.leave.value_or(Directions::all()) != Directions::all();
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
      terrain_(std::make_shared<const std::vector<Terrain>>(std::move(scenario.terrain))),
      links_(std::move(scenario.links)),
      items_(std::move(scenario.items)),
      levers_(std::move(scenario.levers)),
      costs_(terrain(), links_, layout_, memory, meter),
      effects_(terrain(), layout_, memory, meter) {
  memory.add(layout_.size() * sizeof(Tile));
  floor_ = floor_tiles(grid_, layout_);
  make_planes(!scenario.gates.empty(), memory);
  TileSet cells;
  for (const Gate& gate : scenario.gates) {
    to_tile_set(gate.cells, layout_, meter, cells);
    for (const Patch& patch : cells) {
      marks_[gated][patch.tile] |= patch.cells;
      marks_[opaque][patch.tile] |= gate.opaque ? patch.cells : Tile{};
    }
  }
  for (const Terrain& entry : terrain()) {
    if (entry.enter || entry.leave || entry.sight) {
      to_tile_set(entry.cells, layout_, meter, cells);
      std::ranges::for_each(cells, [&](const Patch& patch) { mark(patch, entry); });
    }
  }
  if (has_one_way() || visible_.width() != 0) {
    layout_.for_each_tile([&](TileIndex tile, Cell origin) {
      derive(tile, origin);
      derive_one_way(tile);
      meter.spend(8);
    });
  }
  if (!links_.empty()) {
    add_links(memory);
  }
}

Ground::Ground(const Ground& map, std::span<const Pixels> pixels, double radius, bool diagonal, Meter& meter)
    : Ground(map) {
  assert(map.map_floor_.empty());
  marks_ = {};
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
  marks_ = {};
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

void Ground::make_planes(bool has_gates, Reservation& memory) {
  const auto make = [&](std::span<std::vector<Tile>> planes) {
    memory.add(planes.size() * layout_.size() * sizeof(Tile));
    std::ranges::for_each(planes, [&](std::vector<Tile>& plane) { plane.resize(layout_.size()); });
  };
  const bool has_sight = std::ranges::any_of(terrain(), [](const Terrain& entry) { return entry.sight.has_value(); });
  if (has_gates) {
    make({&corner_floor_, 1});
    make({&clear_floor_, 1});
    make({&marks_[gated], 2});
  }
  if (has_sight) {
    make({&marks_[see_through], 2});
  }
  if (has_gates || has_sight) {
    memory.add(2 * layout_.size() * sizeof(Tile));
    visible_ = unobstructed_ = grid_;
  }
  if (std::ranges::any_of(terrain(), restricts)) {
    make(one_way_);
    make({&marks_[no_entering], 8});
  }
}

void Ground::mark(const Patch& patch, const Terrain& entry) {
  for (Direction direction = 0; has_one_way() && direction < 4; ++direction) {
    for (const auto& [first, allowed] : {std::pair{no_entering, entry.enter}, std::pair{no_leaving, entry.leave}}) {
      if (allowed) {
        marks_[first + direction][patch.tile].assign(patch.cells, !allows(*allowed, direction));
      }
    }
  }
  if (entry.sight) {
    marks_[see_through][patch.tile].assign(patch.cells, entry.sight == Visibility::clear);
    marks_[hidden][patch.tile].assign(patch.cells, entry.sight == Visibility::cover);
  }
}

void Ground::derive(TileIndex tile, Cell origin) {
  const auto marked = [&](Mark mark) { return marks_[mark].empty() ? Tile{} : marks_[mark][tile]; };
  if (has_room_for_gates()) {
    corner_floor_[tile] = floor_[tile] & ~marked(gated);
    clear_floor_[tile] = floor_[tile] & ~marked(opaque);
  }
  if (visible_.width() != 0) {
    set_floor(visible_, origin, floor_[tile] & ~marked(hidden));
    set_floor(unobstructed_, origin, clear_floor()[tile] | (marked(see_through) & ~floor_[tile] & on_floors(origin)));
  }
}

void Ground::derive_one_way(TileIndex tile) {
  for (Direction direction = 0; has_one_way() && direction < no_direction; ++direction) {
    Tile& open = one_way_[direction][tile] = floor_[tile] & stepped(floor(), layout_, tile, direction);
    // A diagonal step needs both of its parts.
    for (const Cell way : {Cell{directions[direction].x, 0}, Cell{0, directions[direction].y}}) {
      if (const Direction part = direction_between({}, way); way != Cell{}) {
        open &=
            ~marks_[no_entering + part][tile] & ~stepped(marks_[no_leaving + part].data(), layout_, tile, direction);
      }
    }
  }
}

bool Ground::has_room_for(const Terrain& settings) const {
  return costs_.has_room_for(settings.cost.value_or(Cost{})) && effects_.has_room_for(settings) &&
         (has_one_way() || !restricts(settings)) && (!settings.sight || !marks_[hidden].empty());
}

void Ground::set_tile(TileIndex tile, const Ground& original, const TileEdit& edit) {
  const Cell origin = layout_.origin(tile);
  floor_[tile] = original.floor_[tile] ^ edit.flipped;
  set_floor(grid_, origin, floor_[tile]);
  for (std::size_t each = 0; each < marks_.size(); ++each) {
    if (!marks_[each].empty()) {
      marks_[each][tile] = original.marks_[each][tile];
    }
  }
  if (edit.gates) {
    marks_[gated][tile] = edit.gates->all;
    marks_[opaque][tile] = edit.gates->opaque;
  }
  costs_.reset(tile, original.costs_);
  effects_.reset(tile, original.effects_);
  for (const auto& [cells, settings] : edit.paints) {
    if (settings.cost) {
      costs_.paint({tile, cells}, *settings.cost);
    }
    effects_.paint({tile, cells}, settings);
    mark({tile, cells}, settings);
  }
  costs_.finish(tile);
  update_link_costs(tile);
  derive(tile, origin);
  layout_.for_each_tile({origin.x - 1, origin.y - 1, tile_side + 2, tile_side + 2},
                        [this](TileIndex near, Cell) { derive_one_way(near); });
}

void Ground::update_link_costs(TileIndex tile) {
  for (const LinkStep& link : links_into(tile)) {
    const CostId cost = link.has_own_cost ? link.cost : costs_.at(tile, Layout::spot_of(link.to));
    into_.steps[&link - into_.steps.data()].cost = cost;
    const auto twins = links_from(link.from_tile, Layout::spot_of(link.from));
    from_.steps[&*std::ranges::find(twins, link.to, &LinkStep::to) - from_.steps.data()].cost = cost;
  }
}

Tile Ground::on_floors(Cell origin) const {
  Tile cells = floors().divide_map() ? Tile{} : rect_in_tile({0, 0, grid_.width(), grid_.height()}, origin);
  for (const Floor& storey : floors().in_columns(origin.x, tile_side)) {
    cells |= rect_in_tile(storey.area, origin);
  }
  return cells;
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
        steps.push_back({from, to, layout_.tile_of(from), to_tile, cost, 0, link.sealed, link.cost.has_value()});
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
