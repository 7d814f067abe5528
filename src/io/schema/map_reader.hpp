// The value of a scenario's `map`: rows, a file, or floors.
#pragma once

#include "io/schema/cell_reader.hpp"
#include "io/schema/scenario_reader.hpp"

namespace sidestep::formats {

/// The map with whatever its files bring. Sets `frames` for the floors whose files have one.
[[nodiscard]] Scenario read_map(const Node& map, const MapFileReader& read_map_file, FloorFrames& frames,
                                Loader& loader);

}  // namespace sidestep::formats
