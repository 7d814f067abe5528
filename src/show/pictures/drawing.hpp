// A picture as a tree of plain shapes. `draw` makes it from a scene; the SVG and the PNG know nothing else of the map.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "show/scene/scene.hpp"

namespace sidestep::render {

/// Nothing, a colour that follows the reader's theme, or one that does not.
using Paint = std::variant<std::monostate, Ink, Colour>;

/// About the origin.
struct Circle {
  double radius = 0;
  /// Draws the square that has its corners on the axes instead.
  bool diamond = false;
};

/// One line, whose baseline passes through the origin.
struct Text {
  /// A label has a halo, which keeps it legible on any ground.
  enum class Style { note, heading, floor, label };

  std::string text{};
  Style style = Style::note;
  /// The share of it that lies left of the origin: 0, 0.5 or 1.
  double anchor = 0;

  [[nodiscard]] double font_size() const { return style == Style::heading ? 16 : style == Style::label ? 11 : 12; }
};

/// Moves a property evenly from keyframe to keyframe. Requires a keyframe.
struct Animation {
  /// `length` is how much of a line is drawn.
  enum class Property { position, angle, opacity, length };
  /// Its time is in frames. Only a position has `y`.
  struct Keyframe {
    double time = 0;
    double value = 0;
    double y = 0;
  };

  Property property = Property::position;
  std::vector<Keyframe> keyframes{};
};

struct Element {
  /// A group has none, and hands its fill, tile and opacity down to its children.
  std::variant<std::monostate, Shape, Lines, Circle, Text> geometry{};
  Paint fill{};
  /// Of the fill or the tile.
  double opacity = 1;
  /// With round ends, and solid unless it has a `gap`.
  Paint stroke{};
  double width = 0;
  double dash = 0;
  double gap = 0;
  /// Its origin, its unit and its turn in degrees, within its parent.
  Place at{};
  double scale = 1;
  double angle = 0;
  /// Whether edges are moved to whole pixels, so that neighbouring rectangles show no seam.
  bool crisp = false;
  std::optional<Rect> clip{};
  /// Fills each unit square of its rectangles.
  std::vector<Element> tile{};
  std::vector<Element> children{};
  /// The frames at which it is shown and hidden by turns. Without any, it is always shown. A still has none of these.
  std::vector<int> toggles{};
  std::vector<Animation> animations{};

  [[nodiscard]] bool empty() const { return geometry.index() == 0 && children.empty(); }

  void add(Element child) {
    if (!child.empty()) {
      children.push_back(std::move(child));
    }
  }
};

/// What differs between the outputs. Lengths are in points.
struct Format {
  /// A still has whole routes, and all else as it stands at the opening time. Otherwise the picture is a loop.
  bool still = false;
  double pixels_per_point = 1;
  double points_per_cell = 1;
  /// A character's width, as a share of the font's size.
  double (*advance)(char32_t) = nullptr;

  /// The bytes of the characters that fit in `room`, and their width.
  [[nodiscard]] std::pair<std::size_t, double> measure(std::string_view text, Text::Style style,
                                                       double room = 1e18) const;
};

struct Drawing {
  double width = 0;
  double height = 0;
  Element root{};
};

/// The caption, the map, its scale and legend, a loop's clock, and the scene's notes, to which it adds what did not
/// fit.
[[nodiscard]] Drawing draw(Scene& scene, const Format& format);

}  // namespace sidestep::render
