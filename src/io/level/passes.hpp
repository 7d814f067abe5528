// Reads a level, and finds all that puts it in doubt.
#pragma once

#include <functional>

#include "io/level/remarks.hpp"
#include "io/level/roles.hpp"

namespace sidestep::foreign {

/// What the parts of one reading share. The first two must outlive it.
struct LevelContext {
  const Source* source;
  Loader* loader;
  Roles roles{*source, loader->options()};
  Remarks remarks{*source, *loader};
  /// Tiles and values that are read as `wall` or `ignore` without a question, by the names that the option `roles` has
  /// for them. The level's objects may yet raise one: a window matters only where guards see.
  std::map<std::string, std::string_view> presumed{};
};

/// Calls `read`, and passes its warnings and the ambiguities that matter to the loader. A suggested option can raise
/// new ambiguities, such as the unit of a new guard's speed, so it reads again with those options until none is left.
[[nodiscard]] Scenario read_level(const Source& source, Loader& loader,
                                  const std::function<Scenario(LevelContext&)>& read);

/// Adds the objects, which have the roles of their classes, to a scenario that holds what the level's tiles give.
/// `cell_pixels` is the width of a cell.
[[nodiscard]] Scenario build_level(Scenario map, std::vector<LevelObject> objects, double cell_pixels,
                                   LevelContext& level);

}  // namespace sidestep::foreign
