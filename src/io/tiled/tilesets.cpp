#include "io/tiled/tilesets.hpp"

#include <cmath>
#include <numbers>

#include "io/import/readers.hpp"

namespace sidestep::foreign {
namespace {

std::optional<Point> anchor_of(const Element& tileset) {
  constexpr auto spots =
      word_list("topleft", "top", "topright", "left", "center", "right", "bottomleft", "bottom", "bottomright");
  const std::string_view alignment = tileset.text("objectalignment");
  if (alignment.empty() || same_word(alignment, "unspecified")) {
    return std::nullopt;
  }
  const auto spot = find_word(alignment, spots);
  if (!spot) {
    tileset.place().fail(concat("objectalignment is ", in_quotes(alignment), ", but must be ", one_of(spots)));
  }
  const std::size_t row = *spot / 3;
  return Point{static_cast<double>(*spot % 3) / 2, static_cast<double>(row) / 2};
}

/// A tile of a collection of images is its image, or the part of it that it names.
std::optional<Point> own_size_of(const Element& tile) {
  const auto image = tile.child("image");
  const Point whole = image ? image->point("width", "height") : tile.point("imagewidth", "imageheight");
  const Point size{tile.number("width").value_or(whole.x), tile.number("height").value_or(whole.y)};
  return size.x > 0 && size.y > 0 ? std::optional{size} : std::nullopt;
}

void read_tile(const Element& element, TiledTile& tile, Loader& loader) {
  loader.charge(2 * sizeof(TiledTile));
  tile.type = element.class_name().empty() ? tile.type : std::string(element.class_name());
  element.add_properties(tile.properties, loader);
  tile.size = tile.size ? tile.size : own_size_of(element);
  const auto group = element.child("objectgroup");
  for (const auto& object : group ? group->parts(Element::Part::objects, loader) : Element::List{}) {
    Shape shape = drawn_shape(object->outline(loader), object->point("width", "height"), object->place());
    // A point marks a spot, such as where to attach something, and stops no one.
    if (shape.kind != Shape::Kind::point) {
      loader.charge(2 * (sizeof(Shape) + sizeof(Point) * shape.points.size()));
      put_in_place(shape, object->number("rotation").value_or(0), *object);
      tile.shapes.push_back(std::move(shape));
    }
  }
}

Tileset read_tileset(const Element& element, TiledProject& project, Loader& loader) {
  const auto offset = element.child("tileoffset");
  Tileset tileset{.name = std::string(element.text("name")),
                  .anchor = anchor_of(element),
                  .tile_size = element.point("tilewidth", "tileheight"),
                  .drawing_offset = offset ? offset->point("x", "y") : Point{},
                  .fits_grid = same_word(element.text("tilerendersize"), "grid")};
  for (const auto& tile : element.parts(Element::Part::tiles, loader)) {
    read_tile(*tile, tileset.tiles[tile->integer("id", 0, tile_id_mask)], loader);
  }
  for (auto& [id, tile] : tileset.tiles) {
    project.complete(tile.properties, tile.type);
  }
  return tileset;
}

}  // namespace

std::vector<Shape> ShownTile::shapes_in(Point corner, Point box) const {
  const Point whole{std::max(size().x, 1.0), std::max(size().y, 1.0)};
  std::vector<Shape> shapes = tile->shapes;
  for (Shape& shape : shapes) {
    for (Point& point : shape.points) {
      Point share{point.x / whole.x, point.y / whole.y};
      share = flips.diagonal ? Point{share.y, share.x} : share;
      point = {corner.x + box.x * (flips.across ? 1 - share.x : share.x),
               corner.y + box.y * (flips.down ? 1 - share.y : share.y)};
    }
  }
  return shapes;
}

std::optional<ShownTile> find_tile(const TilesetList& tilesets, std::uint32_t id) {
  static const TiledTile plain;
  const auto next = tilesets.upper_bound(id & tile_id_mask);
  if (next == tilesets.begin()) {
    return std::nullopt;
  }
  const auto [first, tileset] = *std::prev(next);
  const auto tile = tileset->tiles.find((id & tile_id_mask) - first);
  return ShownTile{tileset, tile == tileset->tiles.end() ? &plain : &tile->second, Flips(id),
                   (id & tile_id_mask) - first};
}

TilesetList Tilesets::of(const Element& owner) {
  TilesetList list;
  for (const auto& element : owner.parts(Element::Part::tilesets, *loader_)) {
    loader_->charge(2 * sizeof(Tileset));
    list.insert_or_assign(element->integer("firstgid", 1, tile_id_mask, 1), &resolve(*element));
  }
  return list;
}

const Tileset& Tilesets::resolve(const Element& reference) {
  if (!reference.attribute("source")) {
    return tilesets_.emplace_back(read_tileset(reference, *project_, *loader_));
  }
  const auto file = file_named_by(reference, "source", *loader_);
  if (!file) {
    const std::string_view path = reference.text("source");
    const std::string_view name = path.substr(path.find_last_of("/\\") + 1);
    return tilesets_.emplace_back(
        Tileset{.name = std::string(name.substr(0, name.rfind('.'))), .missing_file = std::string(path)});
  }
  const Tileset*& known = files_[*file];
  if (known == nullptr) {
    with_tiled_file(*file, "tileset", *loader_, [&](const Element& root) {
      known = &tilesets_.emplace_back(read_tileset(root, *project_, *loader_));
    });
  }
  return *known;
}

void with_tiled_file(const std::filesystem::path& file, std::string_view kind, Loader& loader,
                     const std::function<void(const Element&)>& read) {
  const Source source = loader.read_text(file);
  std::optional<Document> document;
  const auto root =
      is_tmx(source.content()) ? open_xml(source, loader) : open_json(document.emplace(source, loader).root());
  // Tilesets older than Tiled 1.0 do not say what they are.
  if (root->kind() != kind && !(root->kind().empty() && kind == "tileset")) {
    source.fail(concat("this is not a Tiled ", kind));
  }
  read(*root);
}

std::optional<std::filesystem::path> file_named_by(const Element& element, const char* attribute,
                                                   const Loader& loader) {
  return loader.find(element.place().source().beside(element.text(attribute)));
}

Shape drawn_shape(const std::optional<Outline>& outline, Point size, Place place) {
  if (!outline || outline->kind == Outline::Kind::text) {
    return rectangle({}, size.x, size.y);
  }
  if (outline->kind == Outline::Kind::ellipse) {
    return ellipse({}, size.x, size.y);
  }
  if (outline->kind == Outline::Kind::point) {
    return {Shape::Kind::point, {Point{}}};
  }
  if (outline->points.empty()) {
    place.fail("the object's line has no points");
  }
  return {outline->kind == Outline::Kind::polygon ? Shape::Kind::polygon : Shape::Kind::line, outline->points};
}

void put_in_place(Shape& shape, double degrees, const Element& object, const TiledView& view) {
  const Point position = object.point("x", "y");
  const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
  const double cos = std::cos(angle);
  const double sin = std::sin(angle);
  for (Point& point : shape.points) {
    const Point drawn = view.to_screen(point);
    const Point turned = view.from_screen({drawn.x * cos - drawn.y * sin, drawn.x * sin + drawn.y * cos});
    point = {position.x + turned.x, position.y + turned.y};
  }
}

}  // namespace sidestep::foreign
