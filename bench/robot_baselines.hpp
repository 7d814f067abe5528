// Two usual planners for one agent among robots. Both require what `robots_and_queries` makes: movers that list
// every step and park, and an agent of speed 1 and 4 moves that stays at one goal cell. Swaps are deadly.
#pragma once

#include <optional>
#include <vector>

#include "board.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep::bench {

struct Effort {
  int steps = 0;
  int turns = 0;
};

/// Breadth-first search over cells and ticks. Finds the tick alone, with no plan.
class TimedBfs {
 public:
  explicit TimedBfs(const Scenario& scenario);
  [[nodiscard]] std::optional<Tick> solve(const Agent& agent) const;
  /// The fewest steps, and the fewest changes of direction, of any plan that is at the goal at `arrival`.
  [[nodiscard]] Effort least_effort(const Agent& agent, int arrival) const;

 private:
  Board board_;
  std::vector<std::vector<int>> routes_;
  int last_move_ = 0;
};

/// A* over safe intervals (Phillips and Likhachev, 2011), with pooled nodes and the Manhattan distance.
class SafeIntervalAStar {
 public:
  explicit SafeIntervalAStar(const Scenario& scenario);
  /// Also traces the plan back.
  [[nodiscard]] std::optional<Tick> solve(const Agent& agent);

 private:
  struct Node {
    int cell = 0;
    int first = 0;
    int last = 0;
    /// A bit for each direction in which a robot left the cell in tick `first`.
    unsigned exits = 0;
    // These are valid in query number `query`.
    int query = 0;
    int arrival = 0;
    int parent = 0;
  };

  struct Open {
    int estimate;
    int arrival;
    int node;

    friend bool operator<(const Open& a, const Open& b) {
      return a.estimate != b.estimate ? a.estimate > b.estimate : a.arrival < b.arrival;
    }
  };

  void reach(int node, int arrival, int parent);
  void expand(int node);

  Board board_;
  std::vector<Node> nodes_;
  /// By cell, its first node; the nodes of a cell are in order of time.
  std::vector<int> first_node_;
  std::vector<Open> open_;
  std::vector<int> plan_;
  Cell goal_;
  int query_ = 0;
};

}  // namespace sidestep::bench
