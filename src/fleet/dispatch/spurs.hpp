// A spur is a part of the roads that has one way in, one lane wide, and next to no room to pass: a dead end of any
// length, or a small cluster of them, or a tiny room at the end of a corridor.
#pragma once

#include "fleet/dispatch/roads.hpp"

namespace sidestep::dispatch {

/// By node, the first node of its spur, or `none`. No spur lies within another.
[[nodiscard]] std::vector<Node> find_spurs(const Roads& roads);

}  // namespace sidestep::dispatch
