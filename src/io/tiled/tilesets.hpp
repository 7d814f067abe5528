// Tiled's tilesets: each tile's size, class, properties and collision shapes.
#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "io/tiled/element.hpp"
#include "io/tiled/project.hpp"

namespace sidestep::foreign {

struct TiledTile {
  std::string type{};
  Properties properties{};
  /// In pixels, if it has an image of its own.
  std::optional<Point> size{};
  /// In pixels from its top left corner.
  std::vector<Shape> shapes{};
};

struct Tileset {
  std::string name{};
  /// The file that it should have been in, if that was not found.
  std::string missing_file{};
  /// The spot of a tile's image that an object's position gives, as shares of its width and height, if it says so.
  std::optional<Point> anchor{};
  Point tile_size{};
  Point drawing_offset{};
  /// In a tile layer, its tiles are drawn at the size of the map's cells.
  bool fits_grid = false;
  /// Only those that say anything.
  std::map<std::int64_t, TiledTile> tiles{};
};

/// What a global tile id stands for.
struct ShownTile {
  const Tileset* tileset;
  const TiledTile* tile;
  Flips flips;
  /// Within its tileset, from 0.
  std::int64_t id;

  /// In pixels, before any flip.
  [[nodiscard]] Point size() const { return tile->size.value_or(tileset->tile_size); }
  /// Its collision shapes, flipped, as it is drawn into a box.
  [[nodiscard]] std::vector<Shape> shapes_in(Point corner, Point box) const;
};

/// The tilesets of a map or a template, by their first global tile ids.
using TilesetList = std::map<std::int64_t, const Tileset*>;

/// Nothing for an id below every tileset's.
[[nodiscard]] std::optional<ShownTile> find_tile(const TilesetList& tilesets, std::uint32_t id);

/// Owns the tilesets, and reads each file once. A missing one counts as saying nothing.
class Tilesets {
 public:
  Tilesets(TiledProject& project, Loader& loader) : project_(&project), loader_(&loader) {}

  [[nodiscard]] TilesetList of(const Element& owner);

 private:
  const Tileset& resolve(const Element& reference);

  TiledProject* project_;
  Loader* loader_;
  std::deque<Tileset> tilesets_;
  std::map<std::filesystem::path, const Tileset*> files_;
};

/// Calls `read` with the root of a tileset or template file, which may be XML or JSON whatever the map is.
void with_tiled_file(const std::filesystem::path& file, std::string_view kind, Loader& loader,
                     const std::function<void(const Element&)>& read);

/// The same for every spelling of one file; nothing if there is no such file.
[[nodiscard]] std::optional<std::filesystem::path> file_named_by(const Element& element, const char* attribute,
                                                                 const Loader& loader);

/// The shape of an object that shows no tile, in pixels from its position. Fails at `place` for a line without points.
[[nodiscard]] Shape drawn_shape(const std::optional<Outline>& outline, Point size, Place place);

/// Turns the shape clockwise on the screen about the object's position, and moves it there.
void put_in_place(Shape& shape, double degrees, const Element& object, const TiledView& view = {{1, 1}});

}  // namespace sidestep::foreign
