// Just enough drawing for the PNG: rectangles, and smooth lines and discs.
#pragma once

#include <string>
#include <vector>

#include "show/scene/palette.hpp"
#include "sidestep/grid.hpp"

namespace sidestep::render {

/// In pixels.
struct Pixel {
  double x = 0;
  double y = 0;
};

/// Whatever falls outside it is clipped.
class Bitmap {
 public:
  Bitmap(int width, int height, Colour background);

  [[nodiscard]] int width() const { return width_; }

  void fill(Rect rect, Colour colour, double opacity = 1);
  /// With round ends, so a line of no length is a disc.
  void line(Pixel from, Pixel to, double width, Colour colour);
  void ring(Pixel centre, double radius, double width, Colour colour);
  void diamond(Pixel centre, double radius, Colour colour);

  [[nodiscard]] std::string to_png() const;

 private:
  /// Paints the pixels within `reach` of `centre`, on both axes, at which `distance` is below 0.
  template <typename Distance>
  void paint(Pixel centre, double reach, Colour colour, const Distance& distance);

  int width_;
  int height_;
  std::vector<Colour> pixels_;
};

}  // namespace sidestep::render
