// One view of Tiled's files, whether they are XML or JSON.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "io/import/common.hpp"
#include "io/level/properties.hpp"
#include "io/level/shape.hpp"

namespace sidestep::foreign {

/// Passes on the tiles of a layer or chunk as they are decoded. Fails as soon as there are more than it declared.
class TileSink {
 public:
  /// Is given each run of like tiles in a row, but for empty ones, with their global id and flip flags.
  using Visit = std::function<void(Rect run, std::uint32_t tile)>;

  TileSink(Rect declared, Visit visit, Place place, Loader& loader);

  /// A global tile id with its flip flags.
  void add(std::int64_t tile);
  void add_csv(std::string_view text);
  void add_base64(std::string_view text, std::string_view compression);
  /// Fails if tiles are missing.
  void finish() const;

 private:
  void add_valid(std::uint32_t tile);

  Rect rect_;
  std::size_t declared_;
  Visit visit_;
  Place place_;
  Loader* loader_;
  std::size_t count_ = 0;
  /// The tiles not yet passed on.
  Rect run_;
  std::uint32_t run_tile_ = 0;
};

/// A global tile id without the four flags that flip and turn the tile.
inline constexpr std::uint32_t tile_id_mask = 0x0FFF'FFFF;

/// The flags of a global tile id. The diagonal flip, which swaps x and y, comes first.
struct Flips {
  explicit Flips(std::uint32_t tile = 0)
      : across((tile >> 31U & 1U) != 0), down((tile >> 30U & 1U) != 0), diagonal((tile >> 29U & 1U) != 0) {}

  bool across;
  bool down;
  bool diagonal;
};

/// How an object is drawn, if not as a rectangle. `points` are in pixels from the object's own position.
struct Outline {
  enum class Kind { point, ellipse, polyline, polygon, text };

  Kind kind = Kind::point;
  std::vector<Point> points{};
};

/// A map, layer, chunk, object, tileset, tile or template. Its file's Source must outlive it.
class Element {
 public:
  using List = std::vector<std::unique_ptr<Element>>;
  enum class Part { layers, chunks, objects, tilesets, tiles };

  Element() = default;
  Element(const Element&) = delete;
  Element& operator=(const Element&) = delete;
  virtual ~Element() = default;

  [[nodiscard]] virtual Place place() const = 0;
  /// As JSON spells it: "map", "tilelayer", "objectgroup", "group", "tileset", …
  [[nodiscard]] virtual std::string_view kind() const = 0;
  [[nodiscard]] virtual std::optional<std::string_view> attribute(const char* name) const = 0;
  [[nodiscard]] virtual List parts(Part part, Loader& loader) const = 0;
  /// Such as a tile's "objectgroup"; null if there is none.
  [[nodiscard]] virtual std::unique_ptr<Element> child(const char* name) const = 0;
  [[nodiscard]] virtual std::optional<Outline> outline(Loader& loader) const = 0;
  /// A member of a property that is a class is named "property.member".
  virtual void add_properties(Properties& properties, Loader& loader) const = 0;
  /// For a chunk, or a tile layer without chunks.
  [[nodiscard]] virtual bool has_tiles() const = 0;
  virtual void add_tiles(TileSink& sink) const = 0;

  /// These fail on an attribute of the wrong kind. Without a fallback it is required.
  [[nodiscard]] std::string_view text(const char* name) const { return attribute(name).value_or(""); }
  [[nodiscard]] std::optional<double> number(const char* name) const;
  [[nodiscard]] std::int64_t integer(const char* name, std::int64_t least, std::int64_t most,
                                     std::optional<std::int64_t> fallback = std::nullopt) const;
  /// Tiled 1.9 calls it `class`; other versions call it `type`.
  [[nodiscard]] std::string_view class_name() const { return text("class").empty() ? text("type") : text("class"); }
};

/// The root of a file.
[[nodiscard]] std::unique_ptr<Element> open_xml(const Source& source, Loader& loader);
[[nodiscard]] std::unique_ptr<Element> open_json(Node root);

/// From a JSON list of {name, type, value}.
void add_json_properties(Node list, Properties& properties, Loader& loader);

/// Notes the project's own type of a property that is a class, or an enum that is saved as a number.
void set_custom_type(Properties& properties, std::string_view name, std::string_view type,
                     std::string_view custom_type);

/// Sets a property that refers to objects. The id 0 refers to none.
void set_references(Properties& properties, std::string_view name, std::vector<std::string> ids);

/// Names a member of a property. Fails at `place` if it is nested or named past the limits.
[[nodiscard]] std::string member_name(std::string_view parent, std::string_view member, int depth, Place place,
                                      Loader& loader);

}  // namespace sidestep::foreign
