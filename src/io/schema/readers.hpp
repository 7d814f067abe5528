// Reads Sidestep's own scenario and result files, and edits.
#pragma once

#include "io/schema/floors.hpp"
#include "sidestep/world.hpp"

namespace sidestep::formats {

/// From a document with the key `sidestep`. The result is valid and named. Leaves the loader's options to the caller.
[[nodiscard]] Scenario read_own_scenario(const Node& root, Loader& loader, const MapFileReader& read_map_file);

/// Ignores keys that it does not know. Whether the plans fit a scenario is for `check` to say.
[[nodiscard]] Result read_own_result(const Node& root, Loader& loader);

/// From a tree with any of the keys `walls`, `floor`, `terrain`, `add` and `remove`; the caller reads the `others`.
/// `origin` is the scenario that the world was first made of, for its places, floors and frame. Nothing costs in
/// proportion to the map. What the change needs of the world is left to World::edit.
[[nodiscard]] Edit read_edit(const Node& root, const Scenario& origin, const World& world, Loader& loader,
                             Words others = {});

/// For Agent, Hazard, Terrain, Link, Gate, Item, Lever, Job, Rules and an entry of an edit's `add`. A key that is left
/// out keeps its value, or is a robot's default. Names may be empty, and the rules that span keys are left to
/// `validate`.
template <typename T>
void read_record(const Node& node, T& record, CellReader& cells, Loader& loader);

/// Refuses any format but 1.
void require_format(const Node& version);

}  // namespace sidestep::formats
