// The steps that a flood has taken to each cell, kept as bits: a tile's first step, and the binary digits of how much
// later each cell was reached. Writing a number for each cell would take longer than the flood.
#pragma once

#include <vector>

#include "core/search/layered/arena.hpp"
#include "core/tile/flood.hpp"

namespace sidestep {

inline constexpr std::uint32_t no_steps = UINT32_MAX;

class StepPage {
 public:
  /// For a cell that was reached very much later than the tile's first, it is less than the true number.
  [[nodiscard]] std::uint32_t at(Spot spot) const {
    std::uint32_t later = 0;
    for (std::uint32_t digit = 0; digit < digit_count_; ++digit) {
      later |= std::uint32_t{digits_[digit].has(spot)} << digit;
    }
    return reached_.has(spot) ? first_ + later : no_steps;
  }

  /// Requires cells that are new, and steps that never fall.
  void add(const Tile& cells, std::uint32_t steps) {
    first_ = std::min(first_, steps);
    reached_ |= cells;
    std::uint32_t later = std::min(steps - first_, (1U << most_digits) - 1);
    for (; later >> digit_count_ != 0; ++digit_count_) {
      digits_[digit_count_] = {};
    }
    for (; later != 0; later &= later - 1) {
      digits_[static_cast<std::size_t>(std::countr_zero(later))] |= cells;
    }
  }

 private:
  static constexpr unsigned most_digits = 14;

  std::uint32_t first_ = no_steps;
  std::uint32_t digit_count_ = 0;
  Tile reached_{};
  std::array<Tile, most_digits> digits_;
};

class StepTable {
 public:
  /// Its pages come from the arena, and last as long as that does.
  StepTable(const Layout& layout, Arena<StepPage>& arena) : arena_(&arena), pages_(layout.size()) {}

  [[nodiscard]] std::uint32_t at(Place place) const {
    const StepPage* page = pages_[place / no_spot];
    return page == nullptr ? no_steps : page->at(place % no_spot);
  }
  [[nodiscard]] const StepPage* page(TileIndex tile) const { return pages_[tile]; }

  void add(TileIndex tile, const Tile& cells, std::uint32_t steps) {
    StepPage*& page = pages_[tile];
    page = page != nullptr ? page : arena_->take();
    page->add(cells, steps);
  }

  /// Runs a flood that has just started to its end.
  void fill(Flood& flood) {
    for (; !flood.finished(); flood.step()) {
      flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) { add(tile, fresh, flood.steps()); });
    }
  }

 private:
  Arena<StepPage>* arena_;
  std::vector<StepPage*> pages_;
};

}  // namespace sidestep
