// Tiled's maps. The map's cells are the tiles of its walls layer; every other layer is placed against that one.
#include <algorithm>
#include <utility>

#include "io/import/readers.hpp"
#include "io/level/passes.hpp"
#include "io/tiled/objects.hpp"
#include "io/tiled/tiles.hpp"

namespace sidestep::foreign {
namespace {

/// The tiles that a layer or chunk declares.
struct TiledBlock {
  const Element* element;
  std::size_t layer;
  Rect rect;

  void for_each_run(TileSink::Visit visit, Loader& loader) const {
    TileSink sink(rect, std::move(visit), element->place(), loader);
    element->add_tiles(sink);
    sink.finish();
  }
};

void require_square_grid(const Element& map) {
  if (!map.kind().empty() && map.kind() != "map") {
    map.place().fail(map.kind() == "tileset" || map.kind() == "template"
                         ? concat("this is a Tiled ", map.kind(), "; give the map that uses it")
                         : concat("a Tiled map begins with <map>, but this begins with ", in_quotes(map.kind())));
  }
  const std::string_view orientation = map.attribute("orientation").value_or("orthogonal");
  if (!same_word(orientation, "orthogonal") && !same_word(orientation, "isometric")) {
    map.place().fail(concat(in_quotes(orientation),
                            " maps are not read, since their cells are not squares in rows and columns. If the game "
                            "moves on a square grid, set the map's orientation to orthogonal or isometric in Tiled; if "
                            "not, state the level as a scenario, with links for its other steps"));
  }
}

class TiledReader {
 public:
  TiledReader(const Element& map, LevelContext& level)
      : map_(&map),
        level_(&level),
        view_{{static_cast<double>(map.integer("tilewidth", 1, INT32_MAX)),
               static_cast<double>(map.integer("tileheight", 1, INT32_MAX))},
              same_word(map.text("orientation"), "isometric")},
        infinite_(map.text("infinite") == "1" || same_word(map.text("infinite"), "true")) {}

  Scenario read() && {
    SolidRule rule(own_tilesets_, layers_, *level_);
    const auto walls =
        std::ranges::find_if(layers_, [](const TiledLayer& it) { return it.is_walls && it.has_tiles(); });
    origin_ = walls == layers_.end() ? Point{} : walls->offset;
    const std::optional<Rect> declared = infinite_ ? std::nullopt : std::optional{size_of(*map_)};
    declare_blocks(rule.do_tiles_speak() || !loader_->options().roles.empty() ||
                   std::ranges::none_of(layers_, &TiledLayer::is_walls));
    read_objects(rule);
    const Rect area = declared ? *declared : used_area();
    for (LevelObject& object : objects_) {
      settle(object, area);
    }
    Scenario scenario{.grid = blank_grid(area.width, area.height, map_->place(), *loader_)};
    lay_tiles(scenario, area, rule);
    if (!rule.finish()) {
      const auto is_wall = [](const LevelObject& it) {
        return it.role ? it.role == Role::wall : names_collision(it.class_name());
      };
      suggest_wall_layers(layers_, coverage_of(area), std::ranges::any_of(objects_, is_wall), *level_);
    }
    return build_level(std::move(scenario), std::move(objects_), view_.cell_size().x, *level_);
  }

 private:
  [[nodiscard]] Point in_tiles(Point pixels, const TiledLayer& layer) const {
    return {(pixels.x + layer.offset.x - origin_.x) / view_.cell_size().x,
            (pixels.y + layer.offset.y - origin_.y) / view_.cell_size().y};
  }

  void read_objects(SolidRule& rule) {
    TiledObjects reader(tilesets_, own_tilesets_, project_, view_, *loader_);
    for (const TiledLayer& layer : layers_) {
      std::vector<TiledObject> found;
      for (const auto& element : layer.element->parts(Element::Part::objects, *loader_)) {
        if (auto one = reader.read(*element)) {
          loader_->charge(layer.name.name.size());
          one->object.layer = layer.name.name;
          level_->roles.assign(one->object);
          if (one->tileset != nullptr) {
            ask_if_missing(*one->tileset, *level_);
          }
          found.push_back(std::move(*one));
        }
      }
      for (LevelObject& object : with_walls(std::move(found), layer, rule)) {
        for (Point& point : object.shape.points) {
          point = in_tiles(point, layer);
        }
        objects_.push_back(std::move(object));
      }
    }
  }

  static Rect size_of(const Element& element) {
    const std::int64_t width = element.integer("width", 1, limits::side);
    const std::int64_t height = element.integer("height", 1, limits::side);
    element.place().blame("", [&] { require_map_size(width, height, "it"); });
    return {0, 0, static_cast<int>(width), static_cast<int>(height)};
  }

  /// A layer that is offset against the walls moves by the nearest whole number of tiles.
  void declare_block(const Element& element, std::size_t layer) {
    Rect rect = size_of(element);
    const Point shift = in_tiles({}, layers_[layer]);
    element.place().blame("", [&] {
      rect.x = whole_cells(shift.x + 0.5);
      rect.y = whole_cells(shift.y + 0.5);
      tiles_.take(cell_count(rect));
    });
    rect.x += static_cast<int>(element.integer("x", -bounds::coordinate, bounds::coordinate, 0));
    rect.y += static_cast<int>(element.integer("y", -bounds::coordinate, bounds::coordinate, 0));
    loader_->charge(2 * sizeof(TiledBlock));
    blocks_.push_back({&element, layer, rect});
  }

  /// Every size is declared, and so tested against the limits, before any data is unpacked.
  void declare_blocks(bool in_every_layer) {
    for (std::size_t i = 0; i < layers_.size(); ++i) {
      const Element& layer = *layers_[i].element;
      const bool says_something =
          layers_[i].is_walls || !layers_[i].likely_role.empty() || !layers_[i].properties.empty();
      if (!layers_[i].has_tiles() || !(says_something || infinite_ || in_every_layer)) {
        continue;
      }
      Element::List chunks = layer.parts(Element::Part::chunks, *loader_);
      if (chunks.empty() && ((layers_[i].is_walls && !infinite_) || layer.has_tiles())) {
        declare_block(layer, i);
      }
      for (auto& chunk : chunks) {
        declare_block(*chunks_.emplace_back(std::move(chunk)), i);
      }
    }
  }

  void lay_tiles(Scenario& scenario, Rect area, SolidRule& rule) {
    TilePainter painter(own_tilesets_, view_, rule, *level_, scenario);
    std::optional<std::size_t> layer;
    for (const TiledBlock& block : blocks_) {
      if (std::exchange(layer, block.layer) != block.layer) {
        painter.begin(layers_[block.layer]);
      }
      const auto add = [&](Rect run, std::uint32_t id) {
        painter.add({run.x - area.x, run.y - area.y, run.width}, id);
      };
      block.for_each_run(add, *loader_);
    }
    std::move(painter).finish(objects_);
  }

  [[nodiscard]] std::vector<Coverage> coverage_of(Rect area) const {
    const auto start = std::ranges::find_if(objects_, [](const LevelObject& object) {
      return object.role ? object.role == Role::start : likely_role(object.class_name()) == "start";
    });
    const Point spot = start == objects_.end() ? Point{-1, -1} : start->spot;
    std::vector<Coverage> all(layers_.size());
    std::vector<std::int64_t> tiles(layers_.size());
    for (const TiledBlock& block : blocks_) {
      Coverage& coverage = all[block.layer];
      const auto add_run = [&](Rect run, std::uint32_t /*tile*/) {
        const Point from{spot.x + area.x - run.x, spot.y + area.y - run.y};
        tiles[block.layer] += run.width;
        coverage = {false, tiles[block.layer] >= cell_count(area),
                    coverage.holds_start || (from.x >= 0 && from.x < run.width && from.y >= 0 && from.y < 1)};
      };
      block.for_each_run(add_run, *loader_);
    }
    return all;
  }

  /// An infinite map ends where its tiles do, and the objects that have a role.
  [[nodiscard]] Rect used_area() const {
    Rect area{0, 0, 0, 0};
    for (const TiledBlock& block : blocks_) {
      block.for_each_run([&](Rect run, std::uint32_t /*tile*/) { enclose(area, run); }, *loader_);
    }
    for (const LevelObject& object : objects_) {
      if (object.role.value_or(Role::ignore) != Role::ignore) {
        object.place.blame("", [&] { enclose(area, box_of(object.shape)); });
      }
    }
    if (area.width == 0) {
      map_->place().fail("this infinite map is empty");
    }
    if (area.x != 0 || area.y != 0) {
      level_->remarks.add_at(
          map_->place(),
          concat("this infinite map is cut to what is drawn: the cell [0, 0] is its tile ", area.x, ", ", area.y));
    }
    return area;
  }

  static Rect box_of(const Shape& shape) {
    const auto [low, high] = extent_of(shape);
    const Cell first{whole_cells(low.x), whole_cells(low.y)};
    // An area that ends on a line of the grid does not reach the cell beyond.
    const auto end = [&](double at) {
      return shape.kind == Shape::Kind::area ? -whole_cells(-at) : whole_cells(at) + 1;
    };
    return {first.x, first.y, std::max(end(high.x) - first.x, 1), std::max(end(high.y) - first.y, 1)};
  }

  /// Moves the object into the map's cells, and says where it stands and walks.
  static void settle(LevelObject& object, Rect area) {
    object.move_by({static_cast<double>(-area.x), static_cast<double>(-area.y)});
    const std::vector<Point>& points = object.shape.points;
    if (object.shape.kind == Shape::Kind::area) {
      object.spot = centre_of(object.shape);
    } else {
      object.spot = points.front();
      object.patrol.assign(std::next(points.begin()), points.end());
    }
  }

  const Element* map_;
  LevelContext* level_;
  Loader* loader_ = level_->loader;
  TiledView view_;
  bool infinite_;
  TiledProject project_{*level_->source, *loader_};
  Tilesets tilesets_{project_, *loader_};
  TilesetList own_tilesets_ = tilesets_.of(*map_);
  /// The offset of the first layer of wall tiles.
  Point origin_{};
  std::vector<TiledLayer> layers_ = layers_of(*map_, view_, project_, *loader_);
  Element::List chunks_;
  std::vector<TiledBlock> blocks_;
  std::vector<LevelObject> objects_;
  Allowance tiles_{bounds::tiles, "tiles in the layers"};
};

bool is_tiled_world(Node root) {
  return (root.has("maps") || root.has("patterns")) &&
         (root.has("type") || root.has("onlyShowAdjacentMaps") || root.source().path().extension() == ".world");
}

Scenario read_tiled(const Element& map, Loader& loader) {
  require_square_grid(map);
  refuse_unused_options(map.place().source(), loader.options(), "a Tiled map", {"walls", "role", "solid"});
  return read_level(map.place().source(), loader, [&](LevelContext& level) { return TiledReader(map, level).read(); });
}

}  // namespace

bool is_tmx(std::string_view text) {
  text = trimmed(text);
  return text.starts_with('<') && !text.starts_with("<<");
}

Scenario read_tmx(const Source& source, Loader& loader) { return read_tiled(*open_xml(source, loader), loader); }

bool is_tmj(Node root) {
  return root.has("tiledversion") || (root.has("tilewidth") && (root.has("layers") || root.has("tilecount"))) ||
         (root.has("type") && root.has("object")) || is_tiled_world(root) ||
         (root.has("folders") && (root.has("extensionsPath") || root.has("propertyTypes")));
}

Scenario read_tmj(Node root, Loader& loader) {
  if (is_tiled_world(root)) {
    root.source().fail(
        "this is a Tiled world, and worlds are not read; give its maps, of which several can be checked at once");
  }
  if (!root.has("layers") && root.has("folders")) {
    root.source().fail("this is a Tiled project; give one of its maps");
  }
  return read_tiled(*open_json(root), loader);
}

}  // namespace sidestep::foreign
