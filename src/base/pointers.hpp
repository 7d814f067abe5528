#pragma once

namespace sidestep {

/// For shared and weak pointers. Unlike an address, this is never true of an object that has taken a freed one's place.
[[nodiscard]] bool have_one_owner(const auto& a, const auto& b) { return !a.owner_before(b) && !b.owner_before(a); }

}  // namespace sidestep
