// What the parts of a drawing's map share. Their lengths are in cells.
#pragma once

#include <map>
#include <vector>

#include "show/pictures/drawing.hpp"

namespace sidestep::render {

/// A scene as one format shows it: through all its frames in a loop, or at its opening in a still.
struct MapView {
  Scene& scene;
  const Format& format;
  /// The points between the map's sides and the picture's.
  double side_room = 0;

  /// The element, hidden at first, then shown and hidden by turns at the ascending `frames`, and hidden for good from
  /// `end` on, which may be past the last frame. Empty if it is never seen.
  [[nodiscard]] Element during(std::vector<int> frames, int end, Element element) const;
  [[nodiscard]] Element from(int frame, Element element) const {
    return during({frame}, scene.axis.frames(), std::move(element));
  }
  [[nodiscard]] Element until(int end, Element element) const { return during({0}, end, std::move(element)); }

  /// The same for `frames` without an end, but hidden while a trigger is met.
  [[nodiscard]] Element unless_met(int trigger, Element element, const std::vector<int>& frames = {0}) const;
  [[nodiscard]] Element when_met(int trigger, Element element) const {
    return during(frames_met(scene, trigger), scene.axis.frames(), std::move(element));
  }

  /// For each value that is seen, the frames in which it comes and goes.
  [[nodiscard]] std::map<int, std::vector<int>> frames_by_value(const std::vector<Change>& changes) const;

  /// Empty for a figure that does not move. In a still there is one: at the opening, or else as the figure appears.
  [[nodiscard]] std::vector<Pose> poses_of(const Figure& figure) const;
};

/// At most `count` frames, evenly spaced, the first and last among them.
[[nodiscard]] std::vector<int> sampled_frames(const TimeAxis& axis, int count);

[[nodiscard]] inline Element icon_element(std::string_view icon, Place centre, double size, Ink ink) {
  return {.geometry = lines_of(icon), .stroke = ink, .width = icon_stroke, .at = centre, .scale = size / icon_units};
}

/// Floor, terrain, heat map, waves, walls and spreads.
void add_cell_layers(const MapView& view, Element& map);

/// Figures and callouts.
void add_figures(const MapView& view, Element& map);

}  // namespace sidestep::render
