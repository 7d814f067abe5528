// A scenario's `map`. Its floors are laid side by side, with a column of wall between them and wall below short ones.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "io/schema/cell_reader.hpp"

namespace sidestep::formats {

struct FloorMap {
  std::string name;
  Scenario content;
};

/// Loads the value of `map` when it is {file: PATH}.
using MapFileReader = std::function<Scenario(const Node& map)>;

/// From rows, a file or floors: the map with whatever its files bring. Sets `frames` for floors whose files have one.
[[nodiscard]] Scenario read_map(const Node& map, const MapFileReader& read_map_file, FloorFrames& frames,
                                Loader& loader);

/// Throws InputError, naming no file, if a joined map of this size is past the limits.
void require_joined_size(int width, int height);

/// One scenario with all that the floors hold, but for their frames. A name that several floors give to cells means
/// all of them, and the robot radius is the largest. Requires at least one floor, and a size within the limits. Throws
/// likewise for a bad name.
[[nodiscard]] Scenario join_floors(std::vector<FloorMap> floors, Loader& loader);

/// Throws InputError unless the scenario has no floors, or has them as `join_floors` lays them.
void require_joined(const Scenario& scenario);

}  // namespace sidestep::formats
