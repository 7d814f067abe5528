// Robots cannot change their order in a lane or a ring that has no branch, however long it is.
#pragma once

#include "fleet/driver.hpp"

namespace sidestep {

/// Two robots that would have to do so in a lane, or three in a ring; none if there are no such. It looks at those that
/// are there from the outset and stay on a goal of one cell. Each robot must have a plan alone.
[[nodiscard]] std::vector<std::size_t> out_of_order_in_a_lane(std::span<const Driver> drivers, Meter& meter);

}  // namespace sidestep
