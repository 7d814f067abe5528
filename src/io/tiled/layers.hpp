// A Tiled map's layers, and which of them hold walls.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "io/level/wall_layers.hpp"
#include "io/tiled/element.hpp"
#include "io/tiled/project.hpp"

namespace sidestep::foreign {

/// A layer of tiles or of objects.
struct TiledLayer {
  std::unique_ptr<Element> element{};
  LayerName name{};
  /// In the pixels that measure objects, with those of its groups.
  Point offset{};
  /// With those of its groups, and less any that says whether it is solid.
  Properties properties{};
  /// By its property, its class or its name, or else by those of its groups.
  WallHint hint = WallHint::none;
  /// What the option `roles` makes of it.
  std::optional<CellRole> role{};
  bool is_walls = false;
  /// An option has said so.
  bool is_confirmed = false;
  /// An option has said that all cells off its tiles are walls.
  bool is_walkable = false;
  /// If its name leaves its meaning in doubt, the role to suggest for its tiles, and whether `guess` takes that.
  std::string_view likely_role{};
  bool is_guessed = false;

  [[nodiscard]] bool has_tiles() const { return element->kind() == "tilelayer"; }
};

/// From the bottom up. Within a group, `group` has what its layers inherit, and its path ends with a slash.
[[nodiscard]] std::vector<TiledLayer> layers_of(const Element& parent, const TiledView& view, TiledProject& project,
                                                Loader& loader, const TiledLayer& group = {}, int depth = 0);

/// What, besides the layers' names, says which tiles are walls.
enum class TileEvidence { none, marks, option };

/// Marks the layers of walls and those in doubt. True if the option `walls` has chosen them.
bool choose_wall_layers(std::span<TiledLayer> layers, TileEvidence evidence, LevelContext& level);

/// How much of the map a layer's tiles cover.
struct Coverage {
  bool is_empty = true;
  bool is_full = false;
  bool holds_start = false;
};

/// For a map in which no layer or tile says that it is a wall: asks about it, unless it has no tiles that could be
/// walls.
void suggest_wall_layers(std::span<const TiledLayer> layers, std::span<const Coverage> coverage, bool has_wall_objects,
                         LevelContext& level);

}  // namespace sidestep::foreign
