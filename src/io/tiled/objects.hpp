// Tiled's objects, filled in from their templates, the tiles that they show and their classes.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "io/level/object.hpp"
#include "io/tiled/tilesets.hpp"

namespace sidestep::foreign {

/// Coordinates are in pixels, within its layer.
struct TiledObject {
  LevelObject object;
  /// Of the tile that it shows, if it shows one.
  const Tileset* tileset = nullptr;
  /// The collision shapes of that tile, where they are drawn.
  std::vector<Shape> shapes{};
};

/// Reads each template once, and only if an object needs it.
class TiledObjects {
 public:
  /// All but the view must outlive it.
  TiledObjects(Tilesets& tilesets, const TilesetList& of_map, TiledProject& project, TiledView view, Loader& loader)
      : tilesets_(&tilesets), of_map_(&of_map), project_(&project), view_(view), loader_(&loader) {}

  /// Nothing for a mere caption.
  [[nodiscard]] std::optional<TiledObject> read(const Element& object);

 private:
  /// What an object or a template says. An object's own values override its template's, and those its tile's.
  struct Stencil {
    std::string type{};
    Properties properties{};
    std::string name{};
    Point size{};
    double rotation = 0;
    std::optional<Outline> outline{};
    std::optional<ShownTile> tile{};

    [[nodiscard]] std::size_t bytes() const;
  };

  const Stencil& template_of(const Element& object);
  void apply(const Element& object, const TilesetList& tilesets, Stencil& stencil);
  void show_tile(const ShownTile& shown, Point size, TiledObject& result) const;
  void charge(std::size_t bytes, const Element& object);

  Tilesets* tilesets_;
  const TilesetList* of_map_;
  TiledProject* project_;
  TiledView view_;
  Loader* loader_;
  std::map<std::filesystem::path, Stencil> templates_;
  std::map<std::string, const Stencil*, std::less<>> template_names_;
  Allowance bytes_{bounds::object_bytes, "bytes in the level's objects, with their templates filled in"};
};

}  // namespace sidestep::foreign
