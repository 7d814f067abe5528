// A* over cells and effort. Where steps differ in cost few cells share a tick, and a wave moves a whole tile for each.
#pragma once

#include <memory>
#include <vector>

#include "core/search/heuristic/step_heuristic.hpp"
#include "core/search/sparse/radix_heap.hpp"
#include "core/search/sparse/sparse_result.hpp"
#include "core/search/wave/hazard_view.hpp"

namespace sidestep {

/// On a cell that no danger threatens, only the first arrival counts. Elsewhere each tick's does, and waiting is a
/// move. Reusable: starting again costs only the tiles that were reached.
class SparseSearch {
 public:
  explicit SparseSearch(InstructionSet set) : heuristic_(set) {}

  /// One layer, an agent that may wait and modest costs. With dangers, the order `together` and no turning.
  [[nodiscard]] static bool suits(const Motion& motion);

  /// Gives up after some work, in proportion to its progress, in the places where a wave would do better.
  /// `is_exact` has it guided by GoalEfforts, which must suit.
  [[nodiscard]] SparseResult run(const Motion& motion, Tick last_tick, bool keeps_plan, bool is_exact,
                                 Shortcuts& shortcuts, Meter& meter);

  /// Refunds what it has been charged.
  void release();

 private:
  /// A step or a wait, which is kept for the plan. Efforts count from when the agent was first free.
  struct Move {
    std::int64_t begins = 0;
    Place place = 0;
    /// In `moves_`, whose first is the start.
    std::uint32_t parent = 0;
  };

  /// The agent has made a move, and owes nothing from `effort` on.
  struct State {
    Move move;
    std::int64_t effort = 0;
    StepHeuristic::Steps to_go;
    /// Of its last step, and so its heading.
    Direction direction = any_heading;
    bool waits = false;
  };

  struct TileStates {
    /// The least effort found in which the agent can be on each cell, facing any way. For one that is threatened, the
    /// least that is still of use.
    std::array<std::int64_t, no_spot> bound;
    TileSteps steps;
    std::array<std::uint8_t, no_spot> costs;
    Tile threatened;
    TileIndex tile;
    bool suits_wave;
  };

  /// What `descend` knows of a tile.
  struct Descended {
    Tile threatened{};
    Tile left{};
    bool is_read = false;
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
  /// Whether a move's cell is safe from its tick through `last`.
  [[nodiscard]] bool lasts_through(const Move& move, Tick last);

  [[nodiscard]] std::optional<Move> descend(Place first, GoalEfforts& efforts, Tick arrival);
  [[nodiscard]] bool pay_for_states();
  void push(const State& state);
  template <Direction count>
  [[nodiscard]] SIDESTEP_FLATTEN SparseResult search(Tick last_tick, bool keeps_plan);
  template <Direction count>
  [[nodiscard]] std::optional<Tick> visit(const State& state, Tick last_tick);
  template <Direction count>
  void expand(const State& state, TileStates& here);
  [[nodiscard]] std::vector<Step> plan_to(const Move& last);

  const Motion* motion_ = nullptr;
  Meter* meter_ = nullptr;
  Effort first_free_ = 0;
  std::int64_t half_turn_ = 0;
  /// What is left of the work that it may do where a wave would do better.
  std::int64_t allowance_ = 0;
  /// It earns so much more for each step by which it gets nearer to the goal, so it soon stops where it is held up.
  std::int64_t work_for_a_step_ = 0;
  std::uint32_t nearest_ = 0;
  StepHeuristic heuristic_;
  RadixHeap<State> open_;
  /// Of the states that have been expanded.
  std::vector<Move> moves_;
  StepEfforts step_efforts_;

  /// For `descend`: the steps that it has yet to try, and its tiles.
  std::vector<std::pair<Move, Direction>> untried_;
  std::vector<Descended> descended_;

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
