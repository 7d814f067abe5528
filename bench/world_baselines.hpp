// Usual planners for worlds with costs or energy. All require whole costs, no links, the default rules, an agent of
// speed 1 and 4 moves that may wait and face any way, and single cells as goals, stops and keys. All trace the plan
// back.
#pragma once

#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "board.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::bench {

/// A board with its terrain.
class CostBoard : public Board {
 public:
  explicit CostBoard(const Scenario& scenario);

  [[nodiscard]] int cost(int cell) const { return costs_[cell]; }
  /// `way` is an index into `offsets`.
  [[nodiscard]] bool may_step(int from, int way) const { return ((ways_[from] >> way) & 1U) != 0; }

 private:
  std::vector<int> costs_;
  std::vector<std::uint8_t> ways_;
};

/// Dijkstra's search over cells and headings, with a binary heap and flat arrays. It knows no hazard, gate or stop.
class Dijkstra {
 public:
  explicit Dijkstra(const Scenario& scenario) : board_(scenario) {}
  [[nodiscard]] std::optional<Tick> solve(const Agent& agent);

 private:
  CostBoard board_;
  /// By state.
  std::vector<int> ticks_;
  std::vector<int> parents_;
  std::vector<int> plan_;
};

/// Breadth-first search that comes back to a cell only with more energy. It knows drains and refills, and no costs.
class EnergySearch {
 public:
  explicit EnergySearch(const Scenario& scenario);
  [[nodiscard]] std::optional<Tick> solve(const Agent& agent);

 private:
  struct Visit {
    int cell = 0;
    int energy = 0;
    int parent = 0;
  };

  Board board_;
  /// These three are by cell.
  std::vector<int> drains_;
  std::vector<int> refills_;
  std::vector<int> most_energy_;
  std::vector<Visit> queue_;
  std::vector<int> plan_;
};

/// A* over safe intervals, headings, and the keys and stops that the agent holds, with the Manhattan distance by way
/// of the farthest stop. Movers list every step, and park or bounce. Gates are always shut. An agent has one stop of
/// `via` at most, none if it turns, and 14 keys and stops in all. Among movers that bounce, the search ends only if
/// there is a way.
class LayeredSafeIntervals {
 public:
  explicit LayeredSafeIntervals(const Scenario& scenario);
  [[nodiscard]] std::optional<Tick> solve(const Agent& agent);

 private:
  /// A mover comes from the cell `from` in `tick`, and again in each `period` unless that is 0.
  struct Visit {
    int tick = 0;
    int period = 0;
    int from = 0;
    bool parks = false;
  };

  struct Label {
    int tick = 0;
    int parent = 0;
    std::uint16_t parent_layer = 0;
    std::uint16_t query = 0;
  };

  /// One heading and one set of keys and stops; allocated when it is first reached.
  struct Layer {
    /// A label for each cell's endless interval, then those of the other intervals.
    std::vector<Label> labels;
    /// By an interval's last tick and cell.
    std::unordered_map<std::int64_t, int> brief;
  };

  /// The agent rests on `cell` at `tick`, and is safe there through `last`.
  struct Open {
    int estimate = 0;
    int tick = 0;
    int last = 0;
    int cell = 0;
    int layer = 0;
    int label = -1;
    /// Beside a patrol a neighbour's intervals never end, so each later one is tried only when its turn comes.
    int retry_way = -1;
    int retry_tick = 0;

    friend bool operator<(const Open& a, const Open& b) {
      return a.estimate != b.estimate ? a.estimate > b.estimate : a.tick < b.tick;
    }
  };

  struct Stop {
    Cell cell;
    unsigned bit = 0;
    /// From arriving there to the goal, at the least.
    int onward = 0;
  };

  void add_visits(const Mover& mover);
  void begin(const Agent& agent);
  /// At or after `tick`; `never` if there is none.
  [[nodiscard]] int next_deadly(int cell, int tick) const;
  [[nodiscard]] int next_safe(int cell, int tick) const;
  [[nodiscard]] bool swaps(int from, int to, int tick) const;
  [[nodiscard]] int ticks_to_go(int cell, unsigned held) const;
  void push(const Open& entry);
  void reach(const Open& from, int cell, int tick, int last, int layer);
  void step(Open from, int way, int earliest);
  void expand(const Open& from);

  CostBoard board_;
  int key_count_;
  /// These three are by cell; the last two hold a bit for each key or stop.
  std::vector<std::vector<Visit>> visits_;
  std::vector<unsigned> locks_;
  std::vector<unsigned> pickups_;
  std::vector<Layer> layers_;
  std::vector<Open> open_;
  std::vector<int> plan_;
  // Of the current query.
  std::uint16_t query_ = 0;
  Cell goal_;
  std::vector<Stop> stops_;
  int turn_cost_ = 0;
  int dwell_cell_ = 0;
  int dwell_ = 0;
};

}  // namespace sidestep::bench
