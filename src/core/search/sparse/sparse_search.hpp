// A* over cells and effort. Where steps differ in cost few cells share a tick, and a wave moves a whole tile for each.
#pragma once

#include <memory>
#include <vector>

#include "core/search/heuristic/step_heuristic.hpp"
#include "core/search/sparse/radix_heap.hpp"
#include "core/search/sparse/sparse_result.hpp"
#include "core/search/wave/hazard_view.hpp"

namespace sidestep {

/// In a tile without dangers only the first arrival at a cell counts. Among dangers each tick's does, and waiting is a
/// move. Reusable: starting again costs only the tiles that were reached.
class SparseSearch {
 public:
  explicit SparseSearch(InstructionSet set) : heuristic_(set) {}

  /// One layer and no turning; an agent that may wait; the order `together` if there are dangers; modest costs.
  [[nodiscard]] static bool suits(const Motion& motion);

  /// Gives up after some work, in proportion to its progress, in the places where a wave would do better.
  [[nodiscard]] SparseResult run(const Motion& motion, Tick last_tick, bool keeps_plan, Meter& meter);

  /// Refunds what it has been charged.
  void release();

 private:
  /// The agent is on `place`, and owes nothing from `effort` after it was first free.
  struct State {
    std::int64_t effort = 0;
    Place place = 0;
    std::uint32_t parent = 0;
    StepHeuristic::Steps to_go;
    Direction direction = no_direction;
  };

  struct TileStates {
    /// Without dangers, the least effort found for each cell. With them, the least that is still of use.
    std::array<std::int64_t, no_spot> bound;
    TileSteps steps;
    std::array<std::uint8_t, no_spot> costs;
    TileIndex tile;
    bool has_dangers;
    bool suits_wave;
  };

  void start(const Motion& motion, Meter& meter);
  TileStates& tile_of(Place place) {
    TileStates* states = by_tile_[place / no_spot];
    return states != nullptr ? *states : add_tile(place / no_spot);
  }
  TileStates& add_tile(TileIndex tile);

  [[nodiscard]] Tick resting_tick(std::int64_t effort) const;
  [[nodiscard]] Tick stepping_tick(std::int64_t effort) const {
    return motion_->tick_reaching(first_free_ + effort + 1);
  }
  [[nodiscard]] bool is_safe(Place place, Tick first, Tick last);
  /// Whether a state's cell is safe from the tick that led to it through `last`.
  [[nodiscard]] bool lasts_through(std::uint32_t index, Tick last);

  [[nodiscard]] bool pay_for_states();
  void push(const State& state);
  [[nodiscard]] std::optional<Tick> visit(std::uint32_t index, Tick last_tick);
  template <Direction count>
  void expand(std::uint32_t index, TileStates& here);
  [[nodiscard]] std::vector<Step> plan_to(std::uint32_t index) const;

  const Motion* motion_ = nullptr;
  Meter* meter_ = nullptr;
  Effort first_free_ = 0;
  /// What is left of the work that it may do where a wave would do better.
  std::int64_t allowance_ = 0;
  /// It earns so much more for each step by which it gets nearer to the goal, so it soon stops where it is held up.
  std::int64_t work_for_a_step_ = 0;
  std::uint32_t nearest_ = 0;
  StepHeuristic heuristic_;
  RadixHeap open_;
  std::vector<State> states_;
  /// By cost and by whether a step is diagonal.
  std::vector<std::array<std::int64_t, 2>> step_efforts_;

  Layout layout_;
  ZeroedArray<TileStates*> by_tile_;
  std::vector<std::unique_ptr<TileStates>> tiles_;
  std::size_t tiles_in_use_ = 0;
  HazardView hazards_;
  Inventory held_;
  Relaxation true_world_;
  ScratchCharge charge_;
};

}  // namespace sidestep
