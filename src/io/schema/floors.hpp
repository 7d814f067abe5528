// Maps laid side by side, with one column of wall between them and wall below the shorter ones.
#pragma once

#include <string>
#include <vector>

#include "io/document/loader.hpp"

namespace sidestep::formats {

struct FloorMap {
  std::string name;
  Scenario content;
};

/// Throws InputError, naming no file, if a joined map of this size is past the limits.
void require_joined_size(int width, int height);

/// One scenario with all that the floors hold, but for their frames. A name that several floors give to cells means
/// all of them, and the robot radius is the largest. Requires at least one floor, and a size within the limits. Throws
/// likewise for a bad name.
[[nodiscard]] Scenario join_floors(std::vector<FloorMap> floors, Loader& loader);

/// Throws InputError unless the scenario has no floors, or has them as `join_floors` lays them.
void require_joined(const Scenario& scenario);

}  // namespace sidestep::formats
