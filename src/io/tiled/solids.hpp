// Which of a Tiled map's tiles are walls: by their layer, a property or their collision shapes.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "io/level/ground.hpp"
#include "io/tiled/layers.hpp"
#include "io/tiled/objects.hpp"

namespace sidestep::foreign {

/// What a tile says of being solid.
struct TileMarks {
  std::optional<SolidFlag> flag{};
  /// The property that the option `solid` names.
  std::optional<bool> chosen{};
  bool has_shapes = false;
  bool has_directions = false;
};

enum class Solidity { floor, whole, shapes };

/// Without an option, a tile is a wall if its layer or its own mark says so, and its own mark does not deny it.
class SolidRule {
 public:
  /// Chooses the layers of walls. `level` must outlive it.
  SolidRule(const TilesetList& tilesets, std::span<TiledLayer> layers, LevelContext& level);

  /// Whether any tile has a class, a property or a shape, or may have, so that every layer must be read.
  [[nodiscard]] bool do_tiles_speak() const { return do_tiles_speak_; }

  /// Removes the properties that it reads.
  [[nodiscard]] TileMarks take_marks(Properties& properties, bool has_shapes) const;

  [[nodiscard]] Solidity judge(const TileMarks& marks, const TiledLayer& layer, bool is_wall_layer);

  /// Notes a tile that a tileset defines or an object shows, for `finish`.
  void meet(const Properties& properties, bool has_shapes);

  /// Notes that the option `roles` has made walls of some tiles, or that a tile has a solid side.
  void meet_walls() { has_walls_ = true; }

  /// Fails if no tile has what the option `solid` asks for. False if no option, layer or tile has said where walls are.
  [[nodiscard]] bool finish();

 private:
  enum class Kind { all, layers, property, shapes };

  [[nodiscard]] Solidity in_wall_layer(const TileMarks& marks, const TiledLayer& layer);

  LevelContext* level_;
  Kind kind_ = Kind::all;
  bool has_chosen_layers_ = false;
  bool has_walls_ = false;
  bool do_tiles_speak_ = false;
  std::string property_;
  bool is_met_ = false;
  std::set<std::string> flags_met_;
  /// The layers of walls that hold marked tiles, with one such mark, and those that hold other tiles.
  std::map<const TiledLayer*, TileMarks> marked_layers_;
  std::set<const TiledLayer*> unmarked_layers_;
};

/// A layer's objects, which have the roles of their classes, with the role `wall` given to those that the layer, a
/// property or their tile makes walls. A tile's collision shapes become an object each.
[[nodiscard]] std::vector<LevelObject> with_walls(std::vector<TiledObject> objects, const TiledLayer& layer,
                                                  SolidRule& rule);

/// For a tileset that the map draws with. Asks about it if its file is missing.
void ask_if_missing(const Tileset& tileset, LevelContext& level);

}  // namespace sidestep::foreign
