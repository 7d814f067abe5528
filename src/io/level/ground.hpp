// What the properties of tiles and objects, and the names of IntGrid values, say about moving over them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/level/properties.hpp"

namespace sidestep::foreign {

/// A property such as `collides` or `walkable`, and what its value means.
struct SolidFlag {
  std::string name;
  bool is_solid;
};

/// Removes all such properties that are true or false. If they disagree, one that says "solid" counts.
[[nodiscard]] std::optional<SolidFlag> take_solid_flag(Properties& properties);

/// Removes `cost`, `one_way`, `enter` and `leave`. One with a value that cannot be honoured is left, since it may be
/// the game's own. The terrain has no cells.
[[nodiscard]] Terrain take_terrain(Properties& properties);

/// The same from a name such as mud_cost_3, cost_1_5 or one_way_left.
[[nodiscard]] Terrain terrain_in_name(std::string_view name);

[[nodiscard]] inline bool has_directions(const Terrain& terrain) { return terrain.enter || terrain.leave; }
[[nodiscard]] inline bool has_settings(const Terrain& terrain) { return terrain.cost || has_directions(terrain); }

/// Removes the properties such as `collide_left` that are true or false, and returns the sides that no step crosses.
[[nodiscard]] Directions take_solid_sides(Properties& properties);

/// Of a word such as "down" or "north".
[[nodiscard]] std::optional<double> degrees_of(std::string_view way);

}  // namespace sidestep::foreign
