// A scenario's `map`. Its floors are laid side by side, with a column of wall between them and wall below short ones.
#pragma once

#include <functional>

#include "io/schema/cell_reader.hpp"

namespace sidestep::formats {

/// Loads the value of `map` when it is {file: PATH}.
using MapFileReader = std::function<Scenario(const Node& map)>;

/// From rows, a file or floors: the map with whatever its files bring. Sets `frames` for floors whose files have one.
[[nodiscard]] Scenario read_map(const Node& map, const MapFileReader& read_map_file, FloorFrames& frames,
                                Loader& loader);

/// Throws InputError unless the scenario has no floors, or has them as `read_map` lays them.
void require_joined(const Scenario& scenario);

}  // namespace sidestep::formats
