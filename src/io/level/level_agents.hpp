// A level's starts, with their goals and stops.
#pragma once

#include <functional>
#include <span>

#include "io/level/ties.hpp"

namespace sidestep::foreign {

/// The cells that an object covers. Fails if there are none.
using CellsOfObject = std::function<Cells(const LevelObject&)>;

/// Adds an agent for each start. Without a start, the goal becomes the place `goal`.
void take_agents(std::span<LevelObject> objects, const CellsOfObject& cells_of_object, Ties& ties, Scenario& scenario,
                 Remarks& remarks, Loader& loader);

}  // namespace sidestep::foreign
