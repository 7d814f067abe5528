// What the bindings need of an edited world to work out headings and a robot's times.
#pragma once

#include <span>

#include "sidestep/world.hpp"

namespace sidestep {

/// The size, frame and warnings of `origin`, which the world came from, with the world's links and its costs on the
/// cells of these plans. Unlike World::scenario, it does not go through the terrain of the whole map.
[[nodiscard]] Scenario scenario_along(std::span<const Answer> answers, const World& world, const Scenario& origin);

}  // namespace sidestep
