// The parts of the looping SVG. Those of the map are in units of cells.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "render/film.hpp"

namespace sidestep::render {

/// One turn of the loop: the reel, then a rest on its last frame. It writes SMIL, which plays inside an <img>.
class Loop {
 public:
  explicit Loop(int frames);

  /// `content`, hidden at first, then shown and hidden by turns at the ascending `frames`.
  [[nodiscard]] std::string blink(std::span<const int> frames, std::string_view content) const;

  /// A value that an attribute has at one time, which is counted in frames.
  struct Pose {
    double time = 0;
    std::string value{};
  };

  /// Moves an attribute, or with "transform" the position, evenly from pose to pose. Requires a pose.
  [[nodiscard]] std::string glide(std::string_view attribute, std::vector<Pose> poses) const;

 private:
  [[nodiscard]] std::string share(double time) const;

  double length_;
  double seconds_;
  int decimals_;
};

/// A figure's centre at one time.
struct Point {
  double time = 0;
  Cell cell{};
};

/// The points between which a figure moves evenly.
[[nodiscard]] std::vector<Point> points_of(const Figure& figure, const Reel& reel);

/// At most `count` frames, evenly spaced, the first and last among them.
[[nodiscard]] std::vector<int> sampled_frames(const Reel& reel, int count);

[[nodiscard]] std::string path_data(const Shape& shape);

/// Floor, heat map, waves, walls and spreads. Adds a note if the waves do not fit.
[[nodiscard]] std::string svg_layers(Film& film, const Loop& loop);

/// Hazards, agents and marks. A cell is `scale` pixels wide.
[[nodiscard]] std::string svg_figures(const Film& film, const Loop& loop, double scale);

}  // namespace sidestep::render
