// LDtk's entities as a level's objects.
#include "io/ldtk/layers.hpp"

namespace sidestep::foreign {
namespace {

/// Nothing unless the value is a reference, or a list that holds one.
std::vector<std::string> ldtk_references(Node value) {
  std::vector<std::string> ids;
  for (const Node node : one_or_more(value)) {
    if (node.has("entityIid")) {
      ids.emplace_back(node.at("entityIid").text());
    }
  }
  return ids;
}

class EntityReader {
 public:
  EntityReader(LdtkGrid layer, LdtkGrid map, const FieldDisplays& displays, Loader& loader)
      : layer_(layer), map_(map), displays_(&displays), loader_(&loader) {}

  /// The spot comes from `__grid`: `px` is the pivot, which may lie on the edge of the next cell.
  [[nodiscard]] LevelObject read(Node entity) const {
    LevelObject object{.place = Place(entity),
                       .id = entity.has("iid") ? property_text(entity.at("iid")) : "",
                       .type = std::string(entity.at("__identifier").text()),
                       .spot = middle_of(read_ldtk_pair(entity.at("__grid")))};
    object.shape = entity.has("width") ? box_of(entity) : rectangle(object.spot, 0, 0);
    if (const auto fields = entity.find("fieldInstances")) {
      read_fields(*fields, object);
    }
    if (entity.has("width") && layer_.cell_pixels > map_.cell_pixels) {
      // The middle of a coarser cell may be off the entity. Its points keep their distance from it.
      const Shape box = object.shape;
      const Point middle = centre_of(box);
      object.move_by({middle.x - object.spot.x, middle.y - object.spot.y});
      object.shape = box;
    }
    object.tags = mapped(items_of(entity, "__tags", *loader_), [](Node tag) { return std::string(tag.text()); });
    // Two cells or more across, its middle may be in another cell than its pivot, from which a patrol sets out.
    if (const auto [low, high] = extent_of(object.shape); object.patrol.empty()) {
      const Point middle = centre_of(object.shape);
      object.spot = {high.x - low.x < 2 ? object.spot.x : middle.x, high.y - low.y < 2 ? object.spot.y : middle.y};
    }
    object.name = take_text(object.properties, "name").value_or("");
    loader_->charge(2 * (sizeof(LevelObject) + sizeof(Point) * object.patrol.size()) + bytes_of(object.properties));
    loader_->spend(100);
    return object;
  }

 private:
  [[nodiscard]] Point on_map(Point pixels) const {
    return map_.cells_at({pixels.x + layer_.offset.x, pixels.y + layer_.offset.y});
  }

  [[nodiscard]] Point middle_of(Point cell) const {
    return on_map({(cell.x + 0.5) * layer_.cell_pixels, (cell.y + 0.5) * layer_.cell_pixels});
  }

  [[nodiscard]] Point point_in(Node point) const {
    return middle_of({point.at("cx").number(), point.at("cy").number()});
  }

  [[nodiscard]] Shape box_of(Node entity) const {
    const Point position = read_ldtk_pair(entity.at("px"));
    const Point pivot = read_ldtk_pair(entity.at("__pivot"));
    const double width = entity.at("width").number();
    const double height = entity.at("height").number();
    return rectangle(on_map({position.x - pivot.x * width, position.y - pivot.y * height}), width / map_.cell_pixels,
                     height / map_.cell_pixels);
  }

  /// The field of points that is named like a patrol, or else the first list of points.
  static std::optional<Node> patrol_field(Node fields) {
    std::optional<Node> first;
    for (const Node field : fields) {
      const std::string_view type = field.at("__type").text();
      if ((type == "Point" || type == "Array<Point>") &&
          find_word(folded(field.at("__identifier").text()), patrol_keys)) {
        return field;
      }
      if (type == "Array<Point>" && !first) {
        first = field;
      }
    }
    return first;
  }

  [[nodiscard]] std::string_view display_of(const LevelObject& object, Node field) const {
    const auto found = displays_->find({object.type, field.at("__identifier").text()});
    return found == displays_->end() ? "" : found->second;
  }

  /// A field that the editor draws as a circle has a known unit.
  void set_field(LevelObject& object, Node field) const {
    const Node value = field.at("__value");
    Property& property =
        set_property(object.properties, field.at("__identifier").text(), property_text(value), ldtk_references(value));
    const std::string_view display = display_of(object, field);
    if (value.is_number() && (display == "RadiusPx" || display == "RadiusGrid")) {
      property.text = concat(value.number() * (display == "RadiusPx" ? 1 : layer_.cell_pixels) / map_.cell_pixels);
      property.is_in_cells = true;
    }
  }

  void read_fields(Node fields, LevelObject& object) const {
    for (const Node field : fields) {
      loader_->spend(50);
      const std::string_view name = field.at("__identifier").text();
      const Node value = field.at("__value");
      if (value.has("cx") && find_word(name, destination_keys)) {
        object.destination = point_in(value);
      } else {
        set_field(object, field);
      }
    }
    const auto patrol = patrol_field(fields);
    if (!patrol) {
      return;
    }
    object.properties.erase(folded(patrol->at("__identifier").text()));
    object.loops = display_of(object, *patrol) == "PointPathLoop";
    bool is_first = true;
    for (const Node point : one_or_more(patrol->at("__value"))) {
      // A first point on the guard's own cell is where it sets out, and not a pause.
      if (!point.is_null() && !(std::exchange(is_first, false) && point_in(point) == object.spot)) {
        object.patrol.push_back(point_in(point));
      }
    }
  }

  LdtkGrid layer_;
  LdtkGrid map_;
  const FieldDisplays* displays_;
  Loader* loader_;
};

}  // namespace

LdtkGrid grid_of_layer(Node layer) {
  const auto offset = [&](std::string_view key) { return layer.find(key) ? layer.at(key).number() : 0; };
  return {static_cast<double>(layer.at("__gridSize").integer(1, INT32_MAX)),
          {offset("__pxTotalOffsetX"), offset("__pxTotalOffsetY")}};
}

FieldDisplays field_displays(Node project, Loader& loader) {
  FieldDisplays displays;
  for (const Node entity : definitions_of(project, "entities", loader)) {
    for (const Node field : items_of(entity, "fieldDefs", loader)) {
      if (const auto display = field.find("editorDisplayMode")) {
        displays[{entity.at("identifier").text(), field.at("identifier").text()}] = display->text();
      }
    }
  }
  return displays;
}

void add_entities(const LdtkLevel& level, const FieldDisplays& displays, std::vector<LevelObject>& objects,
                  Loader& loader) {
  for (const Node layer : level.layers) {
    for (const Node entity : items_of(layer, "entityInstances", loader)) {
      LevelObject& object =
          objects.emplace_back(EntityReader(grid_of_layer(layer), level.grid, displays, loader).read(entity));
      object.layer =
          layer.has("__identifier") ? property_text(layer.at("__identifier")).substr(0, bounds::name_bytes) : "";
      object.move_by({static_cast<double>(level.area.x), static_cast<double>(level.area.y)});
    }
  }
}

}  // namespace sidestep::foreign
