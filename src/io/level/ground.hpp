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

/// Removes `cost`, `one_way`, `enter`, `leave`, `drain`, `refill`, `slide` and `sight`. One with a value that cannot be
/// honoured is left, since it may be the game's own. The terrain has no cells.
[[nodiscard]] Terrain take_terrain(Properties& properties);

/// For a wall. Removes `sight` if it is `clear`, and says whether it was.
[[nodiscard]] bool take_clear_sight(Properties& properties);

/// The terrain in a name such as mud_cost_3, cost_1_5, spikes_drain_1, one_way_left, slide_ahead or sight_cover.
[[nodiscard]] Terrain terrain_in_name(std::string_view name);

[[nodiscard]] inline bool has_directions(const Terrain& terrain) { return terrain.enter || terrain.leave; }
[[nodiscard]] inline bool has_settings(const Terrain& terrain) {
  return terrain.cost || has_directions(terrain) || terrain.drain || terrain.refill || terrain.slide || terrain.sight;
}

/// The settings that `more` has replace those of `terrain`.
void add_settings(Terrain& terrain, const Terrain& more);

/// Whether it is a belt, whose direction turns with its tile.
[[nodiscard]] inline bool is_belt(const Terrain& terrain) {
  return terrain.slide > Slide::none && terrain.slide < Slide::ahead;
}

/// Removes the properties such as `collide_left` that are true or false, and returns the sides that no step crosses.
[[nodiscard]] Directions take_solid_sides(Properties& properties);

/// Of a word such as "down" or "north".
[[nodiscard]] std::optional<double> degrees_of(std::string_view way);

}  // namespace sidestep::foreign
