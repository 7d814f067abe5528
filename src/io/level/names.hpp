// What the names of a level's layers, classes and properties suggest.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace sidestep::foreign {

/// In lower case: "NoCollision_2" has the words no and collision.
[[nodiscard]] std::vector<std::string> words_in(std::string_view name);

/// How plainly a name says "walls". "NoCollision" denies it, and "Wall art" says it partly.
enum class WallHint { denied, none, partly, plainly };

[[nodiscard]] WallHint wall_hint(std::string_view name);

/// Whether it says that it stops movement, as "Collision" does. "Walls" may be only what is drawn.
[[nodiscard]] bool names_collision(std::string_view name);

/// Whether it says that it can be walked on, as "Walkable" does.
[[nodiscard]] bool names_walkable(std::string_view name);

/// As the option `roles` spells it, by the last word that suggests one, so that BossDoor is a gate. Empty if none does.
[[nodiscard]] std::string_view likely_role(std::string_view name);

/// The same, among the roles that tiles and IntGrid values can have.
[[nodiscard]] std::string_view likely_cell_role(std::string_view name);

/// The likely role of tiles that have a property or tag of this name. Empty unless it may bear on movement.
[[nodiscard]] std::string_view likely_property_role(std::string_view name);

/// What a level has that gives some names another meaning.
struct LevelRules {
  /// The most energy of any start; 0 if none has any.
  std::int64_t energy = 0;
  bool has_sight = false;
  /// Folded: the words in what gates need or spend.
  std::set<std::string> wanted{};
};

/// The role that a name suggests in such a level, if that is not `role`: spikes need not kill one who has energy.
/// Otherwise empty.
[[nodiscard]] std::string refined_role(std::string_view name, std::string_view role, const LevelRules& rules);

/// Whether a key of this name is one that its door uses up.
[[nodiscard]] bool names_small_key(std::string_view name);
/// Whether a switch of this name can be thrown back.
[[nodiscard]] bool names_lever(std::string_view name);
/// Whether a refill of this name is gone once it is used.
[[nodiscard]] bool names_potion(std::string_view name);
/// Whether a start's property may be its energy.
[[nodiscard]] bool names_energy(std::string_view name);

/// Whether an object's property may say how it moves, what it sees, or when it lets someone by.
[[nodiscard]] bool bears_on_behaviour(std::string_view name);

}  // namespace sidestep::foreign
