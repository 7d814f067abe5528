// Tiled's XML files: .tmx, .tsx and .tx.
#include <algorithm>
#include <array>
#include <pugixml.hpp>

#include "io/tiled/element.hpp"

namespace sidestep::foreign {
namespace {

bool is_tag(pugi::xml_node node, std::string_view tag) { return node.name() == tag; }

/// A text of several lines is the element's content, and a list has items.
std::string xml_property_text(pugi::xml_node property) {
  std::string items;
  for (const pugi::xml_node item : property.children("item")) {
    append(items, items.empty() ? "" : ", ", item.attribute("value").as_string("{…}"));
  }
  return items.empty() ? property.attribute("value").as_string(property.child_value()) : concat('[', items, ']');
}

/// Nothing unless the property is a reference, or a list that holds one.
std::vector<std::string> xml_references(pugi::xml_node property) {
  std::vector<std::string> ids;
  const auto add = [&](pugi::xml_node node) {
    if (same_word(node.attribute("type").value(), "object")) {
      ids.emplace_back(trimmed(node.attribute("value").value()));
    }
  };
  add(property);
  for (const pugi::xml_node item : property.children("item")) {
    add(item);
  }
  return ids;
}

class XmlElement final : public Element {
 public:
  XmlElement(std::shared_ptr<const pugi::xml_document> document, pugi::xml_node node, const Source& source)
      : document_(std::move(document)), node_(node), source_(&source) {}

  [[nodiscard]] Place place() const override { return place_of(node_); }

  [[nodiscard]] std::string_view kind() const override { return is_tag(node_, "layer") ? "tilelayer" : node_.name(); }

  [[nodiscard]] std::optional<std::string_view> attribute(const char* name) const override {
    const pugi::xml_attribute found = node_.attribute(name);
    return found.empty() ? std::nullopt : std::optional<std::string_view>{found.value()};
  }

  [[nodiscard]] List parts(Part part, Loader& loader) const override {
    constexpr std::array tags{"layer", "chunk", "object", "tileset", "tile"};  // In the order of Part.
    List list;
    for (const pugi::xml_node child : part == Part::chunks ? node_.child("data") : node_) {
      loader.spend(5);
      if (is_tag(child, tags.at(static_cast<std::size_t>(part))) ||
          (part == Part::layers && (is_tag(child, "objectgroup") || is_tag(child, "group")))) {
        loader.charge(2 * sizeof(XmlElement));
        list.push_back(std::make_unique<XmlElement>(document_, child, *source_));
      }
    }
    return list;
  }

  [[nodiscard]] std::unique_ptr<Element> child(const char* name) const override {
    const pugi::xml_node found = node_.child(name);
    return found.empty() ? nullptr : std::make_unique<XmlElement>(document_, found, *source_);
  }

  [[nodiscard]] std::optional<Outline> outline(Loader& loader) const override {
    for (const pugi::xml_node child : node_) {
      if (is_tag(child, "polyline") || is_tag(child, "polygon")) {
        return Outline{is_tag(child, "polygon") ? Outline::Kind::polygon : Outline::Kind::polyline,
                       points_of(child, loader)};
      }
      if (is_tag(child, "ellipse") || is_tag(child, "point")) {
        return Outline{is_tag(child, "point") ? Outline::Kind::point : Outline::Kind::ellipse};
      }
      if (is_tag(child, "text")) {
        return Outline{Outline::Kind::text};
      }
    }
    return std::nullopt;
  }

  void add_properties(Properties& properties, Loader& loader) const override {
    add_members(node_, "", 0, properties, loader);
  }

  [[nodiscard]] bool has_tiles() const override { return !tile_holder().first_child().empty(); }

  void add_tiles(TileSink& sink) const override {
    const pugi::xml_node holder = tile_holder();
    const pugi::xml_node data = is_tag(node_, "chunk") ? node_.parent() : holder;
    const std::string_view encoding = data.attribute("encoding").value();
    if (same_word(encoding, "csv")) {
      sink.add_csv(holder.child_value());
    } else if (same_word(encoding, "base64")) {
      sink.add_base64(holder.child_value(), folded(data.attribute("compression").value()));
    } else if (encoding.empty()) {
      for (const pugi::xml_node tile : holder.children("tile")) {
        const auto id = to_integer(tile.attribute("gid").as_string("0"));
        if (!id) {
          place_of(tile).fail("gid must be a whole number");
        }
        sink.add(*id);
      }
    } else {
      place_of(data).fail(concat("the encoding is ", in_quotes(encoding), ", but must be csv or base64"));
    }
  }

 private:
  [[nodiscard]] pugi::xml_node tile_holder() const { return is_tag(node_, "chunk") ? node_ : node_.child("data"); }

  [[nodiscard]] Place place_of(pugi::xml_node node) const {
    return {*source_, static_cast<std::size_t>(node.offset_debug())};
  }

  /// "x,y x,y …".
  [[nodiscard]] std::vector<Point> points_of(pugi::xml_node node, Loader& loader) const {
    std::vector<Point> points;
    for (std::string_view text = trimmed(node.attribute("points").value()); !text.empty();) {
      std::string_view pair = take_word(text);
      const auto x = to_number(take_until(pair, ','));
      const auto y = to_number(pair);
      if (!x || !y) {
        place_of(node).fail(concat("point ", points.size() + 1, " is not two numbers with a comma between them"));
      }
      loader.charge(2 * sizeof(Point));
      loader.spend(10);
      points.push_back({*x, *y});
    }
    return points;
  }

  void add_members(pugi::xml_node owner, std::string_view parent, int depth, Properties& properties,
                   Loader& loader) const {
    for (const pugi::xml_node property : owner.child("properties").children("property")) {
      const std::string name = member_name(parent, property.attribute("name").value(), depth, place(), loader);
      if (std::vector<std::string> ids = xml_references(property); !ids.empty()) {
        set_references(properties, name, std::move(ids));
      } else if (property.child("properties").empty()) {
        set_property(properties, name, xml_property_text(property));
      } else {
        add_members(property, name, depth + 1, properties, loader);
      }
      set_custom_type(properties, name, property.attribute("type").value(), property.attribute("propertytype").value());
    }
  }

  std::shared_ptr<const pugi::xml_document> document_;
  pugi::xml_node node_;
  const Source* source_;
};

}  // namespace

std::unique_ptr<Element> open_xml(const Source& source, Loader& loader) {
  // pugixml copies the text, and takes up to these many bytes for a tag with its text and for an attribute.
  constexpr std::size_t tag_bytes = 128;
  constexpr std::size_t attribute_bytes = 40;
  const std::string_view text = source.content();
  loader.charge(text.size() + tag_bytes * std::ranges::count(text, '<') +
                attribute_bytes * std::ranges::count(text, '='));
  const auto document = std::make_shared<pugi::xml_document>();
  const pugi::xml_parse_result parsed =
      document->load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    Place(source, static_cast<std::size_t>(parsed.offset))
        .fail(concat("this is not valid XML: ", parsed.description()));
  }
  return std::make_unique<XmlElement>(document, document->document_element(), source);
}

}  // namespace sidestep::foreign
