// Whether an agent can still succeed from a state. Each answer is remembered for the states that the search met, so
// that most later ones take a step or two.
#pragma once

#include <deque>
#include <map>

#include "core/questions/state_arrival.hpp"

namespace sidestep {

/// The gates that an agent has unlocked, and the levers that are on. Only inventories of one group dominate one
/// another.
using LockGroup = std::pair<IndexSet, IndexSet>;

class Prospects {
 public:
  /// Both must outlive it.
  Prospects(const Search& search, StateWorld& world);

  /// For a state at the end of its tick.
  [[nodiscard]] bool wins(const State& state);
  /// Whether it is soon seen that the agent cannot get to the cell, whatever it holds.
  [[nodiscard]] bool is_out_of_reach(Place place);
  /// Tries the quicker ways to show either first.
  [[nodiscard]] bool wins_or_is_out_of_reach(const State& state) {
    return search_from(state, quick_work_).value_or(false) || is_out_of_reach(state.place) || wins(state);
  }
  /// The states of a way to success or to a winning cell, in order. None unless it takes only a little work.
  [[nodiscard]] std::vector<State> quick_way(const State& state);

  /// By tile, the cells on which an agent is known to win at any time if it rests there, safe for good, with this
  /// inventory or a better one. The caller adds to them. Requires that nothing drains the agent.
  [[nodiscard]] std::vector<Tile>& add_winning_cells(InventoryId held);
  [[nodiscard]] bool is_winning_cell(InventoryId held, Place place);

 private:
  struct WinningCells {
    InventoryId held = 0;
    std::vector<Tile> cells;
  };

  /// Nothing if it takes more work than that. With a `way` to fill in, it does not use the winners.
  [[nodiscard]] std::optional<bool> search_from(State state, std::uint64_t work, std::vector<State>* way = nullptr);
  /// If the label is known to win, the energy that it needs for that.
  [[nodiscard]] std::optional<std::int32_t> energy_to_win(const Label& label, bool uses_winners);
  [[nodiscard]] bool holds_as_much(InventoryId held, InventoryId other) const {
    return held == other || world_->transitions[held].dominates(world_->transitions[other]);
  }
  void remember_way_to(LabelId id, std::int32_t energy);
  void remember(const Label& winner);
  [[nodiscard]] std::uint32_t group_of(InventoryId held);

  const Search* search_;
  StateWorld* world_;
  std::uint64_t quick_work_;
  /// From this tick on the goal is deadly for good.
  Tick closing_;
  Reservation memory_;
  /// Between the searches, all its labels are known to lose.
  StateSearch losers_;
  /// By group and cell, in order of their ticks. Each has the least energy that its way needs.
  std::unordered_map<std::uint64_t, std::vector<Label>> winners_;
  /// By group.
  std::deque<std::deque<WinningCells>> winning_cells_;
  std::map<Place, bool> out_of_reach_;
  std::map<LockGroup, std::uint32_t> groups_;
  std::vector<std::uint32_t> group_by_inventory_;
};

}  // namespace sidestep
