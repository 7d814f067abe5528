// The map as tiles: which steps there are, and what they cost.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "core/model/floors.hpp"
#include "core/model/sight.hpp"
#include "core/tile/costs.hpp"
#include "core/tile/effects.hpp"
#include "core/tile/gait.hpp"
#include "core/tile/tile_set.hpp"

namespace sidestep {

/// One direction of a link.
struct LinkStep {
  Cell from;
  Cell to;
  TileIndex from_tile = 0;
  TileIndex to_tile = 0;
  CostId cost = 0;
  /// Tells apart the steps that enter one cell: 0, 1, …
  std::uint32_t rank = 0;
  bool sealed = false;
  /// If not, it costs what the cell that it enters does.
  bool has_own_cost = false;
};

/// The cells of a tile that gates lie on.
struct GateCells {
  Tile all{};
  Tile opaque{};
};

/// Cells of a tile that have the same settings of terrain. The entry's own `cells` are empty.
struct Paint {
  Tile cells{};
  Terrain settings{};
};

/// How a tile differs from that of a Ground.
struct TileEdit {
  /// The cells that have changed from wall to floor, or the other way.
  Tile flipped{};
  std::optional<GateCells> gates{};
  /// They do not overlap.
  std::vector<Paint> paints{};
};

class Ground {
 public:
  /// Takes the grid, floors, rules, terrain, links, items and levers of a valid scenario, and reads its gates' cells.
  Ground(Scenario& scenario, Reservation& memory, Meter& meter);
  /// The map as a robot's centre sees it: its floor is where the disc fits, and no step scrapes a wall.
  Ground(const Ground& map, std::span<const Pixels> pixels, double radius, bool diagonal, Meter& meter);
  /// The map as the own cell of a large agent sees it: its floor is where the agent covers only floor.
  Ground(const Ground& map, Size size, Meter& meter);
  Ground(const Ground&) = default;
  Ground& operator=(const Ground&) = delete;

  /// Whether an edit may have these settings, or gates.
  [[nodiscard]] bool has_room_for(const Terrain& settings) const;
  [[nodiscard]] bool has_room_for_gates() const { return !corner_floor_.empty(); }
  /// For a copy of `original`: makes one tile that of the original with this edit. `terrain` stays the original's.
  void set_tile(TileIndex tile, const Ground& original, const TileEdit& edit);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] Rules rules() const { return rules_; }
  [[nodiscard]] const std::vector<Terrain>& terrain() const { return *terrain_; }
  [[nodiscard]] const std::vector<Link>& links() const { return links_; }
  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] const std::vector<Lever>& levers() const { return levers_; }
  [[nodiscard]] const Costs& costs() const { return costs_; }
  [[nodiscard]] const Effects& effects() const { return effects_; }

  /// A building's storeys, which bound every reach.
  [[nodiscard]] Floors floors() const { return {floor_list_, grid_}; }
  [[nodiscard]] const std::vector<Floor>& floor_list() const { return floor_list_; }
  /// The cells of the tile at `origin`, but for the walls between floors.
  [[nodiscard]] Tile on_floors(Cell origin) const;
  /// The cells of the tile at `origin`, walls too, that a `radius` reaches round all that is covered from `centre`.
  [[nodiscard]] Tile disc(Cell centre, double radius, Cell origin, Size size = {}) const;

  /// That of the agent whose ground it is.
  [[nodiscard]] Size agent_size() const { return agent_size_; }
  /// The floor on which that agent covers one of `cells`.
  [[nodiscard]] TileSet floor_covering(const Cells& cells, Meter& meter) const;

  [[nodiscard]] const Tile* floor() const { return floor_.data(); }
  /// For the ground of a robot or a large agent, the floor of the map that it was made from.
  [[nodiscard]] const Tile* map_floor() const { return map_floor_.empty() ? floor() : map_floor_.data(); }
  /// The floor that a diagonal step may pass: a gate is a wall here, and a large agent must cover neither.
  [[nodiscard]] const Tile* corner_floor() const { return corner_floor_.empty() ? map_floor() : corner_floor_.data(); }
  /// The floor that spreads pass.
  [[nodiscard]] const Tile* clear_floor() const { return clear_floor_.empty() ? map_floor() : clear_floor_.data(); }
  [[nodiscard]] SightMap sight_map() const { return visible_.width() == 0 ? grid_ : SightMap{visible_, unobstructed_}; }

  [[nodiscard]] bool has_one_way() const { return !one_way_[0].empty(); }
  /// The plane of the cells that `enter` and `leave` let a step in this direction enter. Requires `has_one_way`.
  [[nodiscard]] const Tile* one_way(Direction direction) const { return one_way_[direction].data(); }

  /// The step rule: the cells of a tile that can be entered in a direction, hazards aside.
  [[nodiscard]] Tile entering(TileIndex tile, Direction direction, Corners corners) const;
  /// Its plane for straight steps from floor cells.
  [[nodiscard]] const Tile* straight_entries(Direction direction) const {
    return has_one_way() ? one_way(direction) : floor();
  }
  /// The same rule for one step from a floor cell.
  [[nodiscard]] bool may_step(Place from, Direction direction, Corners corners) const {
    return has(straight_entries(direction), layout_.step(from, direction)) && may_pass_corner(from, direction, corners);
  }
  /// The part of it that is about corners.
  [[nodiscard]] bool may_pass_corner(Place from, Direction direction, Corners corners) const {
    const auto is_clear = [&](Cell way) { return has(corner_floor(), layout_.step(from, direction_between({}, way))); };
    const auto [x, y] = directions[direction];
    return direction < 4 || corners == Corners::always ||
           (corners == Corners::never ? is_clear({x, 0}) && is_clear({0, y}) : is_clear({x, 0}) || is_clear({0, y}));
  }
  /// The cells that can be left in a straight direction.
  [[nodiscard]] Tile leaving(TileIndex tile, Direction direction) const;

  [[nodiscard]] std::span<const LinkStep> links_into(TileIndex tile) const { return into_.of(tile); }
  [[nodiscard]] std::span<const LinkStep> links_from(TileIndex tile) const { return from_.of(tile); }
  /// The same for one cell.
  [[nodiscard]] std::span<const LinkStep> links_into(TileIndex tile, Spot spot) const { return into_.of(tile, spot); }
  [[nodiscard]] std::span<const LinkStep> links_from(TileIndex tile, Spot spot) const { return from_.of(tile, spot); }
  /// The cells of a tile that a link enters, and that one leaves. These three require links.
  [[nodiscard]] const Tile& link_ends(TileIndex tile) const { return into_.cells[tile]; }
  [[nodiscard]] const Tile& link_starts(TileIndex tile) const { return from_.cells[tile]; }
  [[nodiscard]] bool has_links_in(TileIndex tile) const {
    return into_.cells_before[tile + 1] + from_.cells_before[tile + 1] !=
           into_.cells_before[tile] + from_.cells_before[tile];
  }
  [[nodiscard]] bool has_one_way_links() const { return from_.steps.size() != 2 * links_.size(); }

  /// Whether every step costs 1, joins cells that touch, and can be taken back.
  [[nodiscard]] bool is_plain() const { return costs_.all_one() && links_.empty() && !has_one_way(); }

 private:
  /// Steps in order of the tile and spot of one end.
  struct LinksByCell {
    std::vector<LinkStep> steps;
    /// By tile, the cells that have any. Like the rest, it is empty without steps.
    std::vector<Tile> cells;
    /// By tile, how many such cells the tiles before it have.
    std::vector<std::uint32_t> cells_before;
    /// Where each such cell's steps begin.
    std::vector<std::uint32_t> firsts;

    void assign(std::vector<LinkStep> all, Cell LinkStep::*end, const Layout& layout);
    [[nodiscard]] std::span<const LinkStep> of_cells(std::uint32_t first, std::uint32_t end) const {
      return std::span{steps}.subspan(firsts[first], firsts[end] - firsts[first]);
    }
    [[nodiscard]] std::span<const LinkStep> of(TileIndex tile) const {
      return steps.empty() ? steps : of_cells(cells_before[tile], cells_before[tile + 1]);
    }
    [[nodiscard]] std::span<const LinkStep> of(TileIndex tile, Spot spot) const {
      if (steps.empty() || !cells[tile].has(spot)) {
        return {};
      }
      const std::uint32_t cell = cells_before[tile] + cells[tile].count_before(spot);
      return of_cells(cell, cell + 1);
    }
  };

  /// What terrain and gates say of a cell, whether it is floor or not. The first two have a plane for each straight
  /// direction.
  enum Mark : std::uint8_t { no_entering = 0, no_leaving = 4, see_through = 8, hidden, gated, opaque, mark_count };

  void make_planes(bool has_gates, Reservation& memory);
  /// Sets the marks of an entry's `enter`, `leave` and `sight`.
  void mark(const Patch& patch, const Terrain& entry);
  /// Works out the planes that follow from the floor and the marks. The second also reads the tiles round it.
  void derive(TileIndex tile, Cell origin);
  void derive_one_way(TileIndex tile);
  void update_link_costs(TileIndex tile);
  void keep_one_way_on_floor(Meter& meter);
  void add_links(Reservation& memory);

  Grid grid_;
  Layout layout_;
  Rules rules_;
  std::vector<Floor> floor_list_;
  std::shared_ptr<const std::vector<Terrain>> terrain_;
  std::vector<Link> links_;
  std::vector<Item> items_;
  std::vector<Lever> levers_;
  Costs costs_;
  Effects effects_;
  Size agent_size_;
  std::vector<Tile> floor_;
  // Each of these is empty where it would be the floor, or allow everything.
  std::vector<Tile> map_floor_;
  std::vector<Tile> corner_floor_;
  std::vector<Tile> clear_floor_;
  Grid visible_;
  Grid unobstructed_;
  std::array<std::vector<Tile>, mark_count> marks_;
  std::array<std::vector<Tile>, 8> one_way_;
  LinksByCell into_;
  LinksByCell from_;
};

}  // namespace sidestep
