// Whether there is room for all the robots that stay on their goals.
#pragma once

#include "core/questions/search.hpp"
#include "fleet/roadmap.hpp"
#include "fleet/robot.hpp"

namespace sidestep {

struct BayShortage {
  /// Robots that cannot all stay on goals within their reach; none if that is not known of any.
  std::vector<std::size_t> robots{};
  /// Whether there would be enough cells, if the robots could stand as near as points.
  bool are_too_near = false;
  /// Those that are left without a cell when each cell goes to one robot. Robots that begin on their only goal are not.
  std::vector<std::size_t> left_over{};
};

/// Gives a `bay` to each robot that may stay on several cells. Each robot must have its plan alone.
[[nodiscard]] BayShortage assign_bays(std::span<Robot> robots, Roadmap& roadmap, const Search& search);

}  // namespace sidestep
