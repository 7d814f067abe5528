// One tick of a whole fleet by priority inheritance with backtracking (PIBT: Okumura, Machida, Défago and Tamura,
// 2022), with the rule for passing in corridors of "Improving LaCAM for Scalable Eventually Optimal Multi-Agent
// Pathfinding" (Okumura, 2023).
#pragma once

#include "fleet/joint_space.hpp"

namespace sidestep {

class JointStep {
 public:
  /// All must outlive it.
  JointStep(JointSpace& space, Chance& chance, Meter& meter);

  /// Begins to choose the moves of `tick`. `poses` must last until the next call.
  void begin(std::span<const Pose> poses, Tick tick);

  /// Those that the robot has, other robots aside, in an order that depends only on its pose and the tick.
  [[nodiscard]] std::span<const CellId> moves_of(std::size_t robot) const {
    return std::span{moves_}.subspan(first_move_[robot], first_move_[robot + 1] - first_move_[robot]);
  }

  /// Gives a robot one of its moves. False if that collides with a move that is already given.
  [[nodiscard]] bool fix(std::size_t robot, CellId to);

  /// Gives all other robots moves, in this order of priority. False if it finds none that fit together.
  [[nodiscard]] bool complete(std::span<const std::uint32_t> order);

  [[nodiscard]] CellId move_of(std::size_t robot) const { return next_[robot]; }

 private:
  static constexpr std::uint32_t nobody = UINT32_MAX;
  static constexpr CellId undecided = nowhere - 1;

  /// The cells beyond `ahead` for a robot that comes from `behind`, less dead ends in which others have arrived.
  struct Onward {
    int count = 0;
    CellId cell = nowhere;
  };

  [[nodiscard]] bool collides(std::size_t robot, CellId to) const;
  void take(std::size_t robot, CellId to);
  [[nodiscard]] bool choose(std::uint32_t robot, int depth);
  [[nodiscard]] std::uint32_t distance(std::size_t robot, CellId cell) const { return distances_[robot][cell]; }
  [[nodiscard]] int hindrance(std::size_t robot, CellId to) const;

  [[nodiscard]] Onward onward(std::size_t robot, CellId behind, CellId ahead) const;
  [[nodiscard]] bool must_pass(std::size_t pusher, std::size_t pushed, CellId behind, CellId ahead) const;
  [[nodiscard]] bool can_pass(std::size_t robot, CellId behind, CellId ahead) const;
  [[nodiscard]] std::uint32_t robot_to_pass(std::uint32_t robot, CellId best) const;

  JointSpace* space_;
  Chance* chance_;
  Meter* meter_;
  Reservation memory_;
  std::span<const Pose> poses_;
  std::vector<CellId> moves_;
  std::vector<std::size_t> first_move_;
  std::vector<const std::uint32_t*> distances_;
  std::vector<CellId> next_;
  /// It has been pushed in vain, and could not stand either.
  std::vector<bool> stuck_;
  /// By cell, who is there now and who will be.
  std::vector<std::uint32_t> there_now_;
  std::vector<std::uint32_t> there_next_;
  /// The moves of the robots that are choosing, best first.
  std::vector<std::pair<std::uint64_t, CellId>> ranked_;
};

}  // namespace sidestep
