// Lays the tiles of Tiled's layers on the map, as walls, terrain and objects.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>

#include "io/tiled/solids.hpp"
#include "io/tiled/tilesets.hpp"

namespace sidestep::foreign {

class TilePainter {
 public:
  /// All but the view must outlive it.
  TilePainter(const TilesetList& tilesets, TiledView view, SolidRule& rule, LevelContext& level, Scenario& map)
      : tilesets_(&tilesets), view_(view), rule_(&rule), level_(&level), map_(&map) {}

  /// The runs that follow are of this layer. A later layer's terrain wins.
  void begin(const TiledLayer& layer);

  /// A run of like tiles, in the map's cells. Throws InputError without a place.
  void add(Rect run, std::uint32_t id);

  /// Adds the objects that tiles make: fences, and the cells of such roles as `deadly` and `item`.
  void finish(std::vector<LevelObject>& objects) &&;

 private:
  struct Kind {
    Solidity solidity = Solidity::floor;
    /// Its entry in the map's terrain, if it has one.
    std::optional<std::size_t> terrain{};
    /// What it blocks, in cells from its own cell's corner, if it is larger than that cell.
    std::vector<Shape> reach{};
    Directions solid_sides{};
    /// The objects and the ambiguities that its cells belong to.
    std::vector<Cells*> areas{};
  };

  [[nodiscard]] Kind kind_of(std::uint32_t id);
  /// By its tileset and number, its class, or its layer. Also gives the name that has the role.
  [[nodiscard]] std::optional<std::pair<std::string, CellRole>> role_of(const ShownTile& shown);
  void take_role(const std::string& name, const CellRole& role, Kind& kind, Terrain& terrain);
  /// Gives a floor tile the role that the option `roles` has for this name, or else asks about it. `own` is the value
  /// of the property of that name.
  void settle(const std::string& name, std::string_view own, std::string_view likely, const std::string& finding,
              Kind& kind, Terrain& terrain);
  void settle_rest(const TiledTile& tile, const Properties& properties, const TileMarks& marks, Kind& kind,
                   Terrain& terrain);
  /// For a floor tile of a layer whose name is in doubt.
  void ask_about_layer(Kind& kind);
  void note_marker(const ShownTile& shown);
  [[nodiscard]] std::vector<Shape> reach_of(const ShownTile& shown, Solidity solidity) const;
  void add_reach(Rect run, const Kind& kind);
  void add_fences(Rect run, Directions sides);

  const TilesetList* tilesets_;
  TiledView view_;
  SolidRule* rule_;
  LevelContext* level_;
  Scenario* map_;
  const TiledLayer* layer_ = nullptr;
  /// Of this layer, by global id with its flips.
  std::unordered_map<std::uint32_t, Kind> kinds_;
  /// The tiles of a tileset called Collision that this layer has taken for walls.
  std::set<std::string> markers_;
  std::map<std::pair<std::string, Role>, Cells> painted_;
  std::vector<Shape> fences_;
  /// All wall but for the tiles of the layers that hold all the floor, if there are any.
  std::optional<Grid> walkable_;
  Allowance steps_{bounds::outline_steps, "cells in the outlines of large tiles"};
  Allowance cells_{bounds::tiles, "cells under large tiles"};
};

}  // namespace sidestep::foreign
