// The layers that the option `walls` names.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/level/names.hpp"
#include "io/level/passes.hpp"
#include "io/schema/areas.hpp"

namespace sidestep::foreign {

struct LayerName {
  std::string name{};
  /// With the groups that hold it: "Ground floor/Walls".
  std::string path{};
};

/// The positions, rising, of the layers that the option `walls` names: a layer or a group, several with commas, or
/// none. Fails with a list of the layers if it names one that is not there, unless the options are shared. Nothing if
/// the option is not given, or is shared and names none of these layers.
[[nodiscard]] std::optional<std::vector<std::size_t>> named_walls(std::span<const LayerName> layers,
                                                                  LevelContext& level);

/// For a level in which nothing says where the walls are. `guess` takes the suggestion.
void ask_about_walls(std::span<const LayerName> layers, Ambiguity::Setting suggestion, LevelContext& level);

}  // namespace sidestep::foreign
