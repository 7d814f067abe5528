// One view of Tiled's files, whether they are XML or JSON.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/import/common.hpp"
#include "io/level/properties.hpp"
#include "io/level/shape.hpp"

namespace sidestep::foreign {

/// White space is skipped, and the padding is optional. This and `decompress` throw InputError without a place.
[[nodiscard]] std::string from_base64(std::string_view text);

/// Hands the data to `take` in small pieces, so that it can stop a stream that is too long by throwing.
/// `compression` is "", "zlib", "gzip" or "zstd".
void decompress(std::string_view packed, std::string_view compression,
                const std::function<void(std::string_view)>& take);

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

/// An isometric map is a square grid that is drawn as diamonds. Tiled measures its objects along the grid's axes, with
/// the height of a tile for the side of a cell, but offsets and rotations on the screen.
struct TiledView {
  /// In pixels of the screen.
  Point tile_size{};
  bool is_isometric = false;

  /// In the pixels that measure objects.
  [[nodiscard]] Point cell_size() const { return is_isometric ? Point{tile_size.y, tile_size.y} : tile_size; }

  [[nodiscard]] Point from_screen(Point shift) const {
    const double across = shift.x * tile_size.y / tile_size.x;
    return is_isometric ? Point{shift.y + across, shift.y - across} : shift;
  }

  [[nodiscard]] Point to_screen(Point shift) const {
    return is_isometric ? Point{(shift.x - shift.y) * tile_size.x / tile_size.y / 2, (shift.x + shift.y) / 2} : shift;
  }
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
  /// Two numbers, each 0 if it is absent.
  [[nodiscard]] Point point(const char* x, const char* y) const {
    return {number(x).value_or(0), number(y).value_or(0)};
  }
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
