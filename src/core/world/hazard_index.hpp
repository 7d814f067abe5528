// Finds the hazards that an edit concerns: those that are over, and those that the walls shape.
#pragma once

#include <string>
#include <vector>

#include "core/tile/ground.hpp"
#include "core/world/persistent_set.hpp"
#include "sidestep/hazard.hpp"

namespace sidestep {

/// Copies share storage.
class HazardIndex {
 public:
  /// It follows a spread that has a `range` or `lasts` to its end.
  void add(const Hazard& hazard, const Ground& ground, Meter& meter);
  void remove(const Hazard& hazard);

  /// The name of one that does nothing from `tick` on, or null. Valid until the index changes.
  [[nodiscard]] const std::string* first_over(Tick tick) const {
    const auto* first = by_end_.first();
    return first != nullptr && first->first <= tick ? &first->second : nullptr;
  }

  /// The spreads, and the movers with sight, that may do something else if the walls within `area` change.
  [[nodiscard]] std::vector<std::string> shaped_by(Rect area) const;

 private:
  struct Shaped {
    std::string name;
    /// Holds every cell that it can come to or see, and those beside them.
    Rect area{};
    Tick end = forever;

    friend bool operator<(const Shaped& a, const Shaped& b) { return a.name < b.name; }
  };

  /// Each hazard that ends, with the first tick at which it is over.
  PersistentSet<std::pair<Tick, std::string>> by_end_;
  PersistentSet<Shaped> shaped_;
};

/// The least rectangle that holds both. One without width is nothing.
[[nodiscard]] Rect bounding_box(Rect a, Rect b);

}  // namespace sidestep
