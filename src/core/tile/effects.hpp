// What terrain does to an agent besides slowing it: it drains, refills or forces a step.
#pragma once

#include <span>
#include <vector>

#include "core/tile/tile_set.hpp"
#include "sidestep/terrain.hpp"

namespace sidestep {

class Effects {
 public:
  struct OfCell {
    std::int32_t drain = 0;
    std::int32_t refill = 0;
    Slide slide = Slide::none;
  };

  /// Only tiles that have any effect take memory.
  Effects(std::span<const Terrain> terrain, const Layout& layout, Reservation& memory, Meter& meter);

  [[nodiscard]] const OfCell& at(Place place) const {
    const std::uint32_t page = page_of_.empty() ? 0 : page_of_[place / no_spot];
    return page == 0 ? kinds_[0] : kinds_[pages_[page - 1][place % no_spot]];
  }
  [[nodiscard]] bool has_slides() const { return has_slides_; }
  [[nodiscard]] bool has_drains() const { return has_drains_; }
  [[nodiscard]] bool has_refills() const { return has_refills_; }

 private:
  /// The first has no effect.
  std::vector<OfCell> kinds_{OfCell{}};
  /// By tile, 0 or one more than its place in `pages_`.
  std::vector<std::uint32_t> page_of_;
  /// Each cell's place in `kinds_`.
  std::vector<std::array<std::uint32_t, no_spot>> pages_;
  bool has_slides_ = false;
  bool has_drains_ = false;
  bool has_refills_ = false;
};

}  // namespace sidestep
