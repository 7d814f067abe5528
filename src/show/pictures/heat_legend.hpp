// The colours of a heat map, its key, and the scale bar.
#pragma once

#include <string>
#include <vector>

#include "show/scene/scene.hpp"

namespace sidestep::render {

/// One for each of the table's values, on a linear scale of 60 shades, which keeps an SVG small.
[[nodiscard]] std::vector<Colour> heat_colours(const HeatMap& map);

/// A heat map's key: a bar of shades, and what to write under it.
struct Legend {
  struct Label {
    /// From 0 to 1 along the bar.
    double at = 0;
    std::string text{};

    /// The share of the text that lies before `at`.
    [[nodiscard]] double anchor() const { return at == 0 || at == 1 ? at : 0.5; }
  };
  /// The quantity and its unit.
  std::string title{};
  std::vector<Colour> bar{};
  /// Round values. 0 is among them unless all the map's values lie close together, far above it.
  std::vector<Label> labels{};
  /// The values that are off the bar: for ever, and not settled.
  std::vector<std::pair<std::string, Colour>> swatches{};
};

[[nodiscard]] Legend legend_of(const HeatMap& map);

/// The same for a still, with a swatch for the floor cells that have no value.
[[nodiscard]] Legend legend_with_blanks(const Scene& scene, const HeatMap& map);

struct ScaleBar {
  double cells = 0;
  /// "5 m" or, without a frame, "10 cells".
  std::string text{};
};

/// A round length of at most a quarter of the map's width, or else of one cell.
[[nodiscard]] ScaleBar scale_bar_of(const Scene& scene);

}  // namespace sidestep::render
