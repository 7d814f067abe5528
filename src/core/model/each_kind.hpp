// Dispatch on a hazard's kind.
#pragma once

#include "sidestep/hazard.hpp"

namespace sidestep {

/// Calls the one of `cases` that takes the hazard's kind. It does not compile if a kind has none.
template <class... Cases>
decltype(auto) for_each_kind(const Hazard& hazard, Cases... cases) {
  struct Overloads : Cases... {
    using Cases::operator()...;
  };
  return std::visit(Overloads{cases...}, hazard);
}

}  // namespace sidestep
