// The records of a scenario file, read by their tables of keys.
#pragma once

#include "io/schema/cell_reader.hpp"

namespace sidestep::formats {

/// For Agent, Hazard, Terrain, Link, Gate and Rules. A key that is left out keeps its value, or is a robot's
/// default.
/// Names may be empty, and the rules that span keys are left to `validate`.
template <typename T>
void read_record(const Node& node, T& record, CellReader& cells, Loader& loader);

}  // namespace sidestep::formats
