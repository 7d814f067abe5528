// Every state that an agent can be in, and what effort can make of it, whatever the hazards.
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "reference/ground.hpp"

namespace sidestep::reference {

struct State {
  Cell cell{};
  Heading heading = Heading::any;
  /// The debt is for a turn.
  bool turning = false;
  Effort debt = 0;
  Keys keys = 0;
  /// The stops of `via` behind it, and the ticks in a row that it has rested on the next.
  std::size_t served = 0;
  Tick rested = 0;
  /// A bit for each stop of `collect`.
  std::uint64_t collected = 0;
  Bits taken = 0;
  /// The gates that it has unlocked, and those that it will have as this tick ends.
  Bits unlocked = 0;
  Bits unlocking = 0;
  /// The levers that are on, and those that it has not been off since its last rest.
  Bits on = 0;
  Bits underfoot = 0;
  /// 0 for an agent without energy.
  std::int64_t energy = 0;
  /// The way of its forced step; `any` for none.
  Heading forced = Heading::any;

  [[nodiscard]] bool rests() const { return debt == 0 || turning; }
  /// It must step as soon as it has effort to spare.
  [[nodiscard]] bool slides() const { return forced != Heading::any && unlocking == 0; }

  friend bool operator==(const State&, const State&) = default;
};

[[nodiscard]] inline bool turns(const Agent& agent) { return agent.turn_cost != Cost::zero(); }

/// As it appears on a cell where it fits, facing any way, with what its state holds and before it has rested.
[[nodiscard]] State appearing_on(const Ground& ground, const Agent& agent, Cell cell);

/// What it owes before it rests on its start: its state's debt, or a whole if it is a robot that appears between two.
[[nodiscard]] Cost first_debt(const Agent& agent);

/// As it appears on its start, with its heading and in the middle of what its state says.
[[nodiscard]] State first_state(const Ground& ground, const Agent& agent);

/// Pays what it can of the debt, and returns the effort that is left.
[[nodiscard]] Effort pay(State& state, Effort effort);

/// These require that nothing is owed.
[[nodiscard]] State after_step(const Ground& ground, const Agent& agent, State state, Cell to, Effort cost);
[[nodiscard]] State after_turn(const Ground& ground, const Agent& agent, State state, int quarters);

/// Whether the agent's heading lets it take the step.
[[nodiscard]] inline bool faces(const State& state, Cell to) {
  return state.heading == Heading::any || !touch(state.cell, to) || state.heading == heading_of(state.cell, to);
}

/// Whether its forced step, its energy and its items let it take a step that the map allows.
[[nodiscard]] bool may_step(const Ground& ground, const Agent& agent, const State& state, Cell to);

/// With the keys, stops, items, levers and energy that ending a tick in this state gives.
[[nodiscard]] State after_tick(const Ground& ground, const Agent& agent, State state);

/// For a state after a tick: it rests on its goal, with every stop behind it, and can stay there if it must.
[[nodiscard]] bool has_arrived(const Agent& agent, const State& state);

/// For a state after a tick: it may spend nothing in the next.
[[nodiscard]] inline bool may_idle(const Agent& agent, const State& state) { return agent.wait || state.rested > 0; }

/// One way to use one whole of effort. No step costs less, so it holds one step at most.
struct Move {
  int to = 0;
  bool steps = false;
  /// Some of the effort is left unused, so the agent does no more in this tick.
  bool stops = false;
  /// All of it is.
  bool idle = false;
  /// It stops short of a forced step, as only an agent that stands for `latest` may.
  bool resists = false;
  std::uint16_t swap_bit = 0;
  /// Of a step, the index of the cell that it leaves.
  int from_cell = 0;
};

/// Numbers the states as they are met, and remembers what follows each.
class StateGraph {
 public:
  struct Node {
    State state;
    int cell_index = 0;
    bool arrived = false;
    std::optional<int> after_tick{};
    std::size_t first_move = 0;
    std::size_t move_count = 0;
  };

  /// An agent that `fidgets` also turns further than it needs to face any way, which can only waste its time.
  StateGraph(const Ground& ground, Agent agent, bool fidgets = false)
      : ground_(&ground), agent_(std::move(agent)), most_turns_(fidgets ? INT_MAX : 2) {}

  [[nodiscard]] const Agent& agent() const { return agent_; }
  [[nodiscard]] const Ground& ground() const { return *ground_; }
  [[nodiscard]] int size() const { return static_cast<int>(nodes_.size()); }
  /// Valid until a state is added.
  [[nodiscard]] const Node& operator[](int id) const { return nodes_[id]; }

  // Each of these may add states.
  int id_of(const State& state);

  int after_tick(int id) {
    if (!nodes_[id].after_tick) {
      const int after = id_of(reference::after_tick(*ground_, agent_, nodes_[id].state));
      nodes_[id].after_tick = after;
    }
    return *nodes_[id].after_tick;
  }

  /// The first does no more than pay. Valid until the next call.
  std::span<const Move> moves(int id) {
    if (nodes_[id].move_count == 0) {
      find_moves(id);
    }
    return {&moves_[nodes_[id].first_move], nodes_[id].move_count};
  }

 private:
  struct Hash {
    std::size_t operator()(const State& state) const;
  };

  void find_moves(int id);
  void add_moves(State state, Effort effort, Move move, int turns_left);

  const Ground* ground_;
  Agent agent_;
  /// In one whole of effort.
  int most_turns_;
  std::unordered_map<State, int, Hash> ids_;
  std::vector<Node> nodes_;
  std::vector<Move> moves_;
};

}  // namespace sidestep::reference
