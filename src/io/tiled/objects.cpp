#include "io/tiled/objects.hpp"

#include <cmath>

namespace sidestep::foreign {

const TiledObjects::Stencil& TiledObjects::template_of(const Element& object) {
  const std::string_view name = object.text("template");
  if (const auto known = template_names_.find(name); known != template_names_.end()) {
    return *known->second;
  }
  const auto file = file_named_by(object, "template", *loader_);
  if (!file) {
    object.place().fail(concat("the template ", in_quotes(name), " is missing"));
  }
  const auto [entry, is_new] = templates_.try_emplace(*file);
  Stencil& stencil = entry->second;
  if (is_new) {
    with_tiled_file(*file, "template", *loader_, [&](const Element& root) {
      const Element::List objects = root.parts(Element::Part::objects, *loader_);
      if (objects.size() != 1 || objects.front()->attribute("template")) {
        root.place().fail("a template must hold one object, which has no template of its own");
      }
      apply(*objects.front(), tilesets_->of(root), stencil);
    });
  }
  template_names_.emplace(name, &stencil);
  return stencil;
}

void TiledObjects::apply(const Element& object, const TilesetList& tilesets, Stencil& stencil) {
  if (const std::string_view type = object.class_name(); !type.empty()) {
    stencil.type = type;
  }
  stencil.name = std::string(object.attribute("name").value_or(stencil.name));
  stencil.size = {object.number("width").value_or(stencil.size.x), object.number("height").value_or(stencil.size.y)};
  stencil.rotation = object.number("rotation").value_or(stencil.rotation);
  if (auto outline = object.outline(*loader_)) {
    stencil.outline = std::move(outline);
  }
  object.add_properties(stencil.properties, *loader_);
  const auto id = static_cast<std::uint32_t>(object.integer("gid", INT32_MIN, UINT32_MAX, 0));
  if ((id & tile_id_mask) == 0) {
    return;
  }
  stencil.tile = find_tile(tilesets, id);
  if (!stencil.tile) {
    object.place().fail(concat("the object shows tile ", id & tile_id_mask, ", which no tileset has"));
  }
}

std::size_t TiledObjects::Stencil::bytes() const {
  return type.size() + name.size() + bytes_of(properties) + (outline ? sizeof(Point) * outline->points.size() : 0);
}

void TiledObjects::charge(std::size_t bytes, const Element& object) {
  object.place().blame("", [&] { bytes_.take(static_cast<std::int64_t>(bytes)); });
  loader_->charge(bytes);
  loader_->spend(bytes / 8);
}

void TiledObjects::show_tile(const ShownTile& shown, Point size, TiledObject& result) const {
  LevelObject& made = result.object;
  result.tileset = shown.tileset;
  made.is_turned = made.is_turned || shown.flips.across || shown.flips.down || shown.flips.diagonal;
  made.facing = std::fmod(made.facing + (shown.flips.across ? 180 : 0), 360);
  // As in Tiled, a side of 0 stands for the tile's own, and the drawing offset is scaled with the tile.
  const Point own = shown.size();
  size = {size.x == 0 ? own.x : size.x, size.y == 0 ? own.y : size.y};
  const Point anchor = shown.tileset->anchor.value_or(Point{view_.is_isometric ? 0.5 : 0, 1});
  if (view_.is_isometric) {
    // The picture rises from the one cell whose bottom corner is at the middle of its foot.
    const Point foot = view_.from_screen({(0.5 - anchor.x) * size.x, (1 - anchor.y) * size.y});
    const double side = view_.tile_size.y;
    made.shape = rectangle({foot.x - side, foot.y - side}, side, side);
    result.shapes.assign(shown.tile->shapes.empty() ? 0 : 1, made.shape);
    return;
  }
  const Point offset = shown.tileset->drawing_offset;
  const Point corner{offset.x * (own.x > 0 ? size.x / own.x : 1) - anchor.x * size.x,
                     offset.y * (own.y > 0 ? size.y / own.y : 1) - anchor.y * size.y};
  made.shape = rectangle(corner, size.x, size.y);
  result.shapes = shown.shapes_in(corner, size);
}

std::optional<TiledObject> TiledObjects::read(const Element& object) {
  Stencil stencil;
  if (object.attribute("template")) {
    const Stencil& original = template_of(object);
    charge(original.bytes(), object);
    stencil = original;
  }
  apply(object, *of_map_, stencil);
  TiledObject result{.object = {.place = object.place(), .id = std::string(trimmed(object.text("id")))}};
  LevelObject& made = result.object;
  made.is_turned = stencil.rotation != 0;
  made.facing = std::fmod(stencil.rotation, 360);
  if (const std::optional<ShownTile>& shown = stencil.tile) {
    stencil.type = stencil.type.empty() ? shown->tile->type : stencil.type;
    stencil.properties.insert(shown->tile->properties.begin(), shown->tile->properties.end());
    show_tile(*shown, stencil.size, result);
  } else {
    made.shape = drawn_shape(stencil.outline, stencil.size, object.place());
  }
  charge(sizeof(LevelObject) + stencil.bytes() + sizeof(Point) * made.shape.points.size(), object);
  if (stencil.outline && stencil.outline->kind == Outline::Kind::text && stencil.type.empty()) {
    return std::nullopt;
  }
  put_in_place(made.shape, stencil.rotation, object, view_);
  for (Shape& shape : result.shapes) {
    charge(sizeof(LevelObject) + stencil.type.size() + sizeof(Point) * shape.points.size(), object);
    put_in_place(shape, stencil.rotation, object, view_);
  }
  made.type = std::move(stencil.type);
  made.name = trimmed(stencil.name);
  made.properties = std::move(stencil.properties);
  project_->complete(made.properties, made.type);
  return result;
}

}  // namespace sidestep::foreign
