// The steps by which `build_level` turns a level's objects into guards, agents and links, each in a file of its own.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "io/level/passes.hpp"
#include "io/level/ties.hpp"

namespace sidestep::foreign {

/// An object that is drawn wider than this is large.
inline constexpr double two_cells = 1.99;

/// Gives each guard the line or the points that it refers to, and gives those the role `ignore`. So too for an object
/// without a role, which may turn out to be a guard.
void adopt_patrols(std::span<LevelObject> objects, LevelContext& level);

/// Takes the object's properties. Throws InputError without a place.
[[nodiscard]] Mover guard_of(LevelObject& object, const Grid& grid, Loader& loader);

/// Removes the property `size`, if it is one, and gives the cells of that size round the object's middle. Throws
/// InputError without a place.
[[nodiscard]] std::optional<Rect> take_size(LevelObject& object, const Grid& grid);

/// A guard's cells: those of its `size`, or else those that it is drawn on if it is two cells or more across. Otherwise
/// none. Throws InputError without a place.
[[nodiscard]] Cells body_of(LevelObject& object, const Grid& grid, Allowance& steps);

/// Gives a guard the size of its `body` if it can, and otherwise returns hazards without names that make the body
/// deadly. Where one of those would leave the map, the guard gets a radius that holds all of the body instead.
[[nodiscard]] std::vector<Hazard> rest_of_body(Mover& guard, const Cells& body, const Grid& grid, Allowance& steps);

/// Renames, converts or drops the properties that the option `roles` names, and asks about those that are left and
/// whose unit or value is unclear. Requires the object's role.
void settle_properties(LevelObject& object, double cell_pixels, LevelContext& level);

/// For when the object has been built: asks about the properties that are left and may matter, and names the others.
void remark_on_unused_properties(const LevelObject& object, LevelContext& level);

/// For a start without energy, in a level whose ground drains it.
void ask_about_energy(const LevelObject& start, LevelContext& level);

/// Asks once for each class, or for each layer whose objects have no class.
void ask_about_roles(std::span<const LevelObject> objects, LevelContext& level);

/// The cells that an object covers. Fails if there are none.
using CellsOfObject = std::function<Cells(const LevelObject&)>;

/// Adds an agent for each start. Without a start, the goal becomes the place `goal`.
void take_agents(std::span<LevelObject> objects, const CellsOfObject& cells_of_object, Ties& ties, Scenario& scenario,
                 LevelContext& level);

/// The links that the objects with that role make on a map that has all its walls. One that cannot be made is left
/// out, and puts the level in doubt.
[[nodiscard]] std::vector<Link> take_links(std::span<LevelObject> objects, const Grid& grid, Ties& ties,
                                           Remarks& remarks);

/// The cell of an agent or of a link's end: the middle of the object, or the nearest to that of those that it covers.
[[nodiscard]] Cell standing_cell(const LevelObject& object, const Grid& grid);

}  // namespace sidestep::foreign
