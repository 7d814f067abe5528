// Which few cycles to keep in a world that is made easier by dropping the rest.
#pragma once

#include <functional>
#include <set>
#include <span>
#include <vector>

#include "core/motion/motion.hpp"

namespace sidestep {

/// A choice is a period: it keeps the cycles whose periods divide it.
class CycleChoices {
 public:
  enum class Next { go_on, choose_anew, stop };

  /// All must outlive it. If there is `open_cells`, it gives the cells of a tile that are to be settled next.
  CycleChoices(std::span<const Motion* const> motions, const std::function<Tile(TileIndex)>& open_cells, Meter& meter);

  /// Every period, the short ones first.
  [[nodiscard]] std::span<const Tick> periods() const { return periods_; }

  /// Visits the choices up to `longest` that are not in `done`: fewer cycles first, and those that touch the open_cells
  /// cells before others. Ends once it has spent `work`.
  void for_each(const std::set<Tick>& done, Tick longest, std::uint64_t work, const std::function<Next(Tick)>& visit);

 private:
  /// Those that touch the most first.
  [[nodiscard]] std::vector<Tick> periods_near_open_cells() const;

  std::span<const Motion* const> motions_;
  const std::function<Tile(TileIndex)>* open_cells_;
  Meter* meter_;
  std::vector<Tick> periods_;
};

}  // namespace sidestep
