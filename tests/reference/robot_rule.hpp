// The planner's rule for one robot, as docs/robots.md states it, worked out cell by cell and tick by tick.
#pragma once

#include <map>
#include <memory>
#include <vector>

#include "reference/agent_dangers.hpp"
#include "reference/discs.hpp"

namespace sidestep::reference {

/// In its tables a cell is deadly if the robot may not be on it, and has a swap's bit for each step that may not enter
/// it.
class RobotRule {
 public:
  /// For a robot from `as_driven`, whose margin is not `forever`.
  RobotRule(const Dangers& dangers, Agent robot);

  [[nodiscard]] Cycle cycle() const { return cycle_; }
  /// Stays valid as long as this object.
  [[nodiscard]] const Table& table(Keys keys, Tick tick);

 private:
  /// A stay on `to`, or a step onto it.
  struct Hold {
    Cell from;
    Cell to;
    std::uint16_t bit = 0;
    /// How many ticks after its own a danger counts.
    Tick ahead = 0;
    bool scrapes = false;
    /// For each of `squares_`, the ticks of the cells that it overlaps.
    std::vector<std::vector<Interval>> spells{};
  };

  /// A mover alone, grown by the robot's radius, as a point meets it.
  struct GrownMover {
    GrownMover(const Scenario& whole, const Mover& mover, const Agent& robot);

    Scenario scenario;
    Dangers dangers;
    AgentDangers widened;
    /// How many more ticks count before the robot's own, and after.
    Tick behind = 0;
    Tick ahead = 0;
    Keys lifters = 0;
  };

  void add_hold(Hold hold, const std::vector<Room>& rooms);
  [[nodiscard]] bool forbids(const Hold& hold, Keys keys, Tick tick);

  const Ground* ground_;
  Agent robot_;
  Cycle cycle_;
  /// How many ticks before its own a danger counts.
  Tick behind_;
  std::vector<DeadlySquares> squares_;
  std::vector<std::unique_ptr<GrownMover>> movers_;
  std::vector<Hold> holds_;
  std::map<Keys, std::vector<Table>> tables_;
};

}  // namespace sidestep::reference
