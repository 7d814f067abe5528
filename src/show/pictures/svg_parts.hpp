// The parts of the looping SVG. Those of the map are in units of cells.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "show/scene/scene.hpp"

namespace sidestep::render {

/// One turn of the loop: the frames, then a rest on the last. It writes SMIL, which plays inside an <img>.
class Animation {
 public:
  explicit Animation(const Scene& scene);

  /// `content`, hidden at first, then shown and hidden by turns at the ascending `frames`.
  [[nodiscard]] std::string toggled(std::span<const int> frames, std::string_view content) const;

  /// The same, and hidden for good from `end` on, which may be past the last frame.
  [[nodiscard]] std::string toggled(std::vector<int> frames, int end, std::string_view content) const;

  /// `content`, for as long as a figure that moves is there.
  [[nodiscard]] std::string while_present(const Figure& figure, const std::string& content) const;

  /// A value that an attribute has at one time, which is counted in frames.
  struct Keyframe {
    double time = 0;
    std::string value{};
  };

  /// Moves an attribute, or the transform "translate" or "rotate", evenly from keyframe to keyframe. Requires a
  /// keyframe.
  [[nodiscard]] std::string interpolated(std::string_view attribute, std::vector<Keyframe> keyframes) const;

 private:
  [[nodiscard]] std::string share(double time) const;

  int frames_;
  double length_;
  double seconds_;
  int decimals_;
  /// How many frames early a change is shown.
  double lead_;
};

/// The figure's own, or else those that its positions give.
[[nodiscard]] std::vector<Pose> poses_of(const Figure& figure, const Scene& scene);

/// At most `count` frames, evenly spaced, the first and last among them.
[[nodiscard]] std::vector<int> sampled_frames(const TimeAxis& axis, int count);

[[nodiscard]] std::string path_data(const Shape& shape);

/// `size` cells wide, about a point.
[[nodiscard]] std::string svg_icon(Icon icon, double x, double y, double size, Ink ink);

/// Floor, terrain, heat map, waves, walls and spreads. Adds a note for what does not fit. A cell is `scale` pixels
/// wide.
[[nodiscard]] std::string svg_layers(Scene& scene, const Animation& animation, double scale);

/// Figures and callouts.
[[nodiscard]] std::string svg_figures(const Scene& scene, const Animation& animation, double scale);

}  // namespace sidestep::render
