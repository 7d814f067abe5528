// Tiled's JSON files: .tmj, .tsj and .tj.
#include <array>

#include "io/tiled/element.hpp"

namespace sidestep::foreign {
namespace {

void add_json_property(const std::string& name, Node value, int depth, Properties& properties, Loader& loader) {
  if (!value.is_map()) {
    set_property(properties, name, property_text(value));
    return;
  }
  for (const Node::Member& member : value.members()) {
    add_json_property(member_name(name, member.key.text(), depth, Place(value), loader), member.value, depth + 1,
                      properties, loader);
  }
}

/// Nothing unless the property is a reference, or a list that holds one.
std::vector<std::string> json_references(Node property) {
  std::vector<std::string> ids;
  const auto add = [&](Node node) {
    if (node.has("type") && node.has("value") && same_word(property_text(node.at("type")), "object")) {
      ids.push_back(property_text(node.at("value")));
    }
  };
  add(property);
  if (const Node value = property.at("value"); value.is_list()) {
    for (const Node item : value) {
      add(item);
    }
  }
  return ids;
}

/// Before Tiled 1.2, a tileset has `tiles` and `tileproperties`, which are both maps from a tile's id.
struct OldTile {
  std::string_view id;
  bool is_properties;
};

class JsonElement final : public Element {
 public:
  /// A chunk is compressed as its layer is.
  JsonElement(Node node, std::string_view parents_compression, std::optional<OldTile> old = {})
      : node_(node), compression_(parents_compression), old_(old) {
    if (!node.is_map()) {
      node.fail_expecting("an object in braces");
    }
    if (const auto own = node.find("compression"); own && !old) {
      compression_ = own->text();
    }
  }

  [[nodiscard]] Place place() const override { return Place(node_); }

  [[nodiscard]] std::string_view kind() const override { return text("type"); }

  [[nodiscard]] std::optional<std::string_view> attribute(const char* name) const override {
    if (old_ && std::string_view(name) == "id") {
      return old_->id;
    }
    const auto found = member(name);
    return found ? std::optional{found->text()} : std::nullopt;
  }

  [[nodiscard]] List parts(Part part, Loader& loader) const override {
    constexpr std::array<std::string_view, 5> keys{"layers", "chunks", "objects", "tilesets", "tiles"};
    const std::string_view key = keys.at(static_cast<std::size_t>(part));
    List list;
    const auto add = [&](Node node, std::optional<OldTile> old = {}) {
      loader.charge(2 * sizeof(JsonElement));
      loader.spend(20);
      list.push_back(std::make_unique<JsonElement>(node, compression_, old));
    };
    if (kind() == "template") {
      // A template has one `object` and one `tileset`.
      if (const auto only = node_.find(key.substr(0, key.size() - 1))) {
        add(*only);
      }
    } else if (const auto items = node_.find(key); items && (part != Part::tiles || !items->is_map())) {
      for (const Node item : *items) {
        add(item);
      }
    }
    for (const std::string_view old_key : {"tiles", "tileproperties"}) {
      if (const auto tiles = part == Part::tiles ? node_.find(old_key) : std::nullopt; tiles && tiles->is_map()) {
        for (const auto& [id, tile] : tiles->members()) {
          add(tile, OldTile{id.text(), old_key != "tiles"});
        }
      }
    }
    return list;
  }

  [[nodiscard]] std::unique_ptr<Element> child(const char* name) const override {
    const auto found = member(name);
    return found && found->is_map() ? std::make_unique<JsonElement>(*found, "") : nullptr;
  }

  [[nodiscard]] std::optional<Outline> outline(Loader& loader) const override {
    if (const auto points = node_.find("polyline")) {
      return Outline{Outline::Kind::polyline, points_of(*points, loader)};
    }
    if (const auto points = node_.find("polygon")) {
      return Outline{Outline::Kind::polygon, points_of(*points, loader)};
    }
    if (is_set("ellipse") || is_set("point")) {
      return Outline{is_set("point") ? Outline::Kind::point : Outline::Kind::ellipse};
    }
    return node_.has("text") ? std::optional{Outline{Outline::Kind::text}} : std::nullopt;
  }

  void add_properties(Properties& properties, Loader& loader) const override {
    const auto all = is_old_properties() ? node_ : node_.find("properties");
    if (all && all->is_map()) {
      add_json_property("", *all, 0, properties, loader);
    } else if (all) {
      add_json_properties(*all, properties, loader);
    }
  }

  [[nodiscard]] bool has_tiles() const override { return node_.find("data").has_value(); }

  void add_tiles(TileSink& sink) const override {
    const Node data = node_.at("data");
    if (data.is_scalar()) {
      sink.add_base64(data.text(), folded(compression_));
      return;
    }
    for (const Node tile : data) {
      sink.add(tile.integer());
    }
  }

 private:
  [[nodiscard]] bool is_old_properties() const { return old_ && old_->is_properties; }

  [[nodiscard]] std::optional<Node> member(std::string_view name) const {
    return is_old_properties() ? std::nullopt : node_.find(name);
  }

  [[nodiscard]] bool is_set(std::string_view flag) const {
    const auto found = node_.find(flag);
    return found && found->boolean();
  }

  static std::vector<Point> points_of(Node list, Loader& loader) {
    loader.charge(2 * sizeof(Point) * list.size());
    loader.spend(10 * list.size());
    return mapped(list, [](Node point) { return Point{point.at("x").number(), point.at("y").number()}; });
  }

  Node node_;
  std::string_view compression_;
  std::optional<OldTile> old_;
};

}  // namespace

void add_json_properties(Node list, Properties& properties, Loader& loader) {
  for (const Node property : list) {
    const std::string name = member_name("", property.at("name").text(), 0, Place(property), loader);
    if (std::vector<std::string> ids = json_references(property); !ids.empty()) {
      set_references(properties, name, std::move(ids));
    } else {
      add_json_property(name, property.at("value"), 1, properties, loader);
    }
    const auto type = property.find("type");
    if (const auto custom_type = property.find("propertytype"); type && custom_type) {
      set_custom_type(properties, name, type->text(), custom_type->text());
    }
  }
}

std::unique_ptr<Element> open_json(Node root) { return std::make_unique<JsonElement>(root, ""); }

}  // namespace sidestep::foreign
