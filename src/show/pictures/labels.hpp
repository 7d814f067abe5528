// Finds each name a place beside its own figure and off the others. Lengths may be in any one unit.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "show/scene/motion.hpp"

namespace sidestep::render {

class Labels {
 public:
  /// Labels are `height` high, and stay between `left` and `right`.
  Labels(double height, double left, double right) : height_(height), left_(left), right_(right) {}

  void keep_off(Place centre, double radius) { taken_.push_back({centre, 0.8 * radius, 0.8 * radius}); }

  /// From a figure's centre to that of a label above it.
  [[nodiscard]] Place above(double radius) const { return {0, -radius - 0.7 * height_}; }

  /// The same for the side on which the label covers least, which is then taken. Costs a pass over all that is taken.
  Place take(Place centre, double radius, double width) {
    const double half = (width + height_ / 3) / 2;
    const double shift = radius + half + height_ / 4;
    Box best{};
    std::ptrdiff_t least = std::ssize(taken_) + 1;
    for (const Place way : std::array<Place, 4>{above(radius), {0, -above(radius).y}, {shift, 0}, {-shift, 0}}) {
      const double x = std::max(std::min(centre.x + way.x, right_ - half), left_ + half);
      const Box box{{x, centre.y + way.y}, half, height_ / 2};
      const auto clashes = std::ranges::count_if(taken_, [&](const Box& other) {
        return std::abs(box.centre.x - other.centre.x) < box.half_width + other.half_width &&
               std::abs(box.centre.y - other.centre.y) < box.half_height + other.half_height;
      });
      best = clashes < least ? box : best;
      least = std::min(least, clashes);
    }
    taken_.push_back(best);
    return {best.centre.x - centre.x, best.centre.y - centre.y};
  }

 private:
  struct Box {
    Place centre;
    double half_width;
    double half_height;
  };

  double height_;
  double left_;
  double right_;
  std::vector<Box> taken_;
};

}  // namespace sidestep::render
