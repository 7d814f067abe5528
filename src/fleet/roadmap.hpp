// The map cell by cell, for the searches that follow many robots at once. Robots that move alike share its tables, each
// of which is made when first needed.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "core/motion/motion.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// A cell by its place in reading order.
using CellId = std::uint32_t;
inline constexpr CellId nowhere = UINT32_MAX;

enum class Measure {
  /// It errs on the low side: a quarter turn counts as at most one step, and costs are rounded down.
  effort,
  /// Turns are free, and there are tolls on the cells that close later and on those of `set_tolls`.
  guide,
};

/// For each floor cell, how far a robot has to go to a target, in plain steps.
class TargetDistances {
 public:
  static constexpr std::uint32_t no_way = UINT32_MAX >> 2U;

  [[nodiscard]] std::uint32_t at(CellId cell) const { return code(cell) >> 2U; }
  /// Whether a robot that has come by `step` must turn here to take the shortest way.
  [[nodiscard]] bool turns_after(Direction step, CellId cell) const {
    return step < 4 && (code(cell) >> (step / 2U) & 1U) == 0;
  }

 private:
  friend class Roadmap;

  /// The distance, and then a bit for each axis along which a shortest way leaves the cell.
  [[nodiscard]] std::uint32_t code(CellId cell) const {
    const std::uint32_t index = floor_index_[cell];
    const std::uint32_t low = low_[index];
    return !high_.empty() ? std::uint32_t{high_[index]} << 16U | low : low == UINT16_MAX ? UINT32_MAX : low;
  }

  const std::uint32_t* floor_index_ = nullptr;
  std::vector<std::uint16_t> low_;
  /// Empty if the low halves are enough.
  std::vector<std::uint16_t> high_;
};

class Roadmap {
 public:
  /// By cell, a bit for each direction in which it can be left, and entered.
  struct Ways {
    std::vector<std::uint8_t> leaving;
    std::vector<std::uint8_t> entering;
  };

  /// Cells by their distance, modulo the count.
  using Buckets = std::array<std::vector<CellId>, 64>;

  /// No robot appears before `first_tick`. Given `dangers`, the world has only those. All must outlive it.
  Roadmap(const World& world, Tick first_tick, Meter& meter, std::optional<std::vector<HazardOrGate>> dangers = {});

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] const Ground& ground() const { return *ground_; }
  [[nodiscard]] Tick first_tick() const { return first_tick_; }
  /// As the agent sees them.
  [[nodiscard]] const Dangers& dangers_for(const Agent& agent);

  [[nodiscard]] std::size_t cell_count() const { return std::size_t{width_} * ground_->grid().height(); }
  [[nodiscard]] std::size_t floor_count() const { return floor_count_; }
  [[nodiscard]] Cell cell_of(CellId id) const { return {static_cast<int>(id % width_), static_cast<int>(id / width_)}; }
  [[nodiscard]] CellId id_of(Cell cell) const { return static_cast<CellId>(cell.y) * width_ + cell.x; }
  [[nodiscard]] Place place_of(CellId id) const { return ground_->layout().place_of(cell_of(id)); }
  [[nodiscard]] CellId beside(CellId id, Direction direction) const { return id + offsets_[direction]; }
  /// The direction of a step; no_direction for a link.
  [[nodiscard]] Direction direction_of(CellId from, CellId to) const;

  [[nodiscard]] const Ways& ways(const Motion& motion);
  /// By cell, its number among the floor cells.
  [[nodiscard]] const std::uint32_t* floor_index();

  /// By cell, the tick from which it is deadly for good to one who holds the keys, or `forever`.
  [[nodiscard]] std::vector<Tick> closing_ticks(const Motion& motion, const IndexSet& keys);
  /// By tile, the floor that is not so from the outset.
  [[nodiscard]] const Tile* open_floor(const Motion& motion, const IndexSet& keys);
  /// Over the open floor. They last until `forget`.
  [[nodiscard]] const TargetDistances& distances(const Motion& motion, const IndexSet& keys, const TileSet& target,
                                                 Measure measure);
  void forget(Measure measure) { tables_.at(static_cast<std::size_t>(measure)).reset(); }
  /// The cells that guides lead round. It must come before the first guide.
  void set_tolls(std::vector<CellId> cells) { tolls_ = std::move(cells); }

 private:
  struct Floor {
    std::vector<Tile> open;
    /// By cell, the cost of entering it in plain steps; 0 unless it is open.
    std::vector<std::uint8_t> costs{};
    std::vector<std::uint8_t> costs_with_tolls{};
  };

  struct Tables {
    explicit Tables(Budget& budget) : memory(budget) {}

    Reservation memory;
    /// By the ways, the costs, whether turns count, and the target.
    std::map<std::tuple<const Ways*, const void*, bool, std::vector<CellId>>, TargetDistances> by_target;
  };

  template <class Visitor>
  void for_each_closing(const Motion& motion, const IndexSet& keys, Visitor visit);
  [[nodiscard]] Floor& floor_for(const Motion& motion, const IndexSet& keys);
  [[nodiscard]] const std::vector<std::uint8_t>& costs_for(const Motion& motion, const IndexSet& keys, bool with_tolls);

  const World* world_;
  const Ground* ground_;
  std::optional<std::vector<HazardOrGate>> only_;
  Meter* meter_;
  Reservation memory_;
  Tick first_tick_;
  CellId width_;
  std::array<CellId, 8> offsets_{};
  std::size_t floor_count_ = 0;
  std::deque<Dangers> views_;
  std::vector<std::uint32_t> floor_index_;
  std::vector<CellId> floor_cells_;
  std::map<std::tuple<const Ground*, int, Corners>, Ways> ways_;
  std::map<std::pair<const Dangers*, IndexSet>, Floor> floors_;
  std::array<std::optional<Tables>, 2> tables_;
  std::vector<CellId> tolls_;
  /// Scratch memory for measuring distances.
  std::vector<std::uint32_t> codes_;
  Buckets buckets_;
};

[[nodiscard]] inline bool has_any_danger(const Dangers& dangers) {
  return dangers.sources().size() > 1 || dangers.base().size() > 0;
}

}  // namespace sidestep
