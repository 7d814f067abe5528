// One tick of a whole fleet by priority inheritance with backtracking (PIBT: Okumura, Machida, Défago and Tamura,
// 2022), with the rule for passing in corridors of "Improving LaCAM for Scalable Eventually Optimal Multi-Agent
// Pathfinding" (Okumura, 2023). In a plain space a robot takes its move and pushes whoever is there. In any other it
// first asks those in its way to leave, and waits if it cannot yet follow.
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

  /// Gives a robot one of its moves. False if that collides with a move that is already given or, in turn, with a robot
  /// that is still there.
  [[nodiscard]] bool fix(std::size_t robot, CellId to);
  /// The same, but in turn it asks those in its way to leave.
  [[nodiscard]] bool impose(std::uint32_t robot, CellId to);

  /// Gives all other robots moves, in this order of priority. False if it finds none that fit together.
  [[nodiscard]] bool complete(std::span<const std::uint32_t> order);
  /// In turn: all other robots stay where they are.
  void leave_the_rest();

  [[nodiscard]] CellId move_of(std::size_t robot) const { return next_[robot]; }
  /// The robots that step or appear, each as a rule after those that make way for it. In turn, always so.
  [[nodiscard]] std::span<const std::uint32_t> movers() const { return movers_; }

 private:
  static constexpr std::uint32_t nobody = UINT32_MAX;
  static constexpr CellId undecided = nowhere - 1;

  enum class Status : std::uint8_t {
    idle,
    choosing,
    /// It has been pushed in vain, and could not stand either.
    stuck,
  };

  /// The cells beyond `ahead` for a robot that comes from `behind`, less dead ends in which others have arrived.
  struct Onward {
    int count = 0;
    CellId cell = nowhere;
  };

  [[nodiscard]] JointSpace::Move move(std::size_t robot, CellId to) const { return {robot, poses_[robot], to}; }
  [[nodiscard]] bool can(std::size_t robot, CellId to) const {
    return std::ranges::find(moves_of(robot), to) != moves_of(robot).end();
  }
  /// Where it will be, as far as that is known.
  [[nodiscard]] CellId place_of(std::size_t robot) const {
    return next_[robot] == undecided ? poses_[robot].cell : next_[robot];
  }
  template <class Test>
  [[nodiscard]] bool any_other_near(std::size_t robot, CellId cell, Test test) const;
  [[nodiscard]] bool shares_or_swaps(std::size_t robot, CellId to) const;
  [[nodiscard]] bool is_blocked(std::size_t robot, CellId to) const;
  [[nodiscard]] bool collides(std::size_t robot, CellId to);
  [[nodiscard]] bool take(std::size_t robot, CellId to);
  [[nodiscard]] bool take_freely(std::size_t robot, CellId to);

  void rank_moves(std::uint32_t robot, CellId avoided);
  [[nodiscard]] bool choose(std::uint32_t robot, CellId avoided, int depth);
  [[nodiscard]] bool push(std::uint32_t robot, CellId to, int depth);
  [[nodiscard]] bool ask(std::uint32_t robot, CellId to, int depth);
  [[nodiscard]] bool make_way(std::uint32_t robot, CellId avoided, int depth);

  [[nodiscard]] std::uint32_t distance(std::size_t robot, CellId cell) const { return distances_[robot]->at(cell); }
  [[nodiscard]] int hindrance(std::size_t robot, CellId to) const;
  [[nodiscard]] Onward onward(std::size_t robot, CellId behind, CellId ahead) const;
  [[nodiscard]] bool must_pass(std::size_t pusher, std::size_t pushed, CellId behind, CellId ahead) const;
  [[nodiscard]] bool can_pass(std::size_t robot, CellId behind, CellId ahead) const;
  [[nodiscard]] std::uint32_t robot_to_pass(std::uint32_t robot, CellId best) const;

  JointSpace* space_;
  const Roadmap* roadmap_;
  Chance* chance_;
  Meter* meter_;
  Reservation memory_;
  std::optional<Tick> reach_;
  std::span<const Pose> poses_;
  Tick tick_ = 0;
  std::vector<CellId> moves_;
  std::vector<std::size_t> first_move_;
  std::vector<const TargetDistances*> distances_;
  /// Whether it is where its distances lead.
  std::vector<std::uint8_t> is_there_;
  std::vector<CellId> next_;
  std::vector<Status> status_;
  std::vector<std::uint32_t> movers_;
  /// Those that may appear or have lately gone, the earliest to start first.
  std::vector<std::uint32_t> absent_;
  /// By cell, who is there now and who will be.
  std::vector<std::uint32_t> there_now_;
  std::vector<std::uint32_t> there_next_;
  /// The moves of the robots that are choosing, best first.
  std::vector<std::pair<std::uint64_t, CellId>> ranked_;
};

}  // namespace sidestep
