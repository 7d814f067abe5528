// The dangers as one agent meets them: widened by its size and clearance in space, and by its margin in time.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "reference/dangers.hpp"

namespace sidestep::reference {

class RobotRule;

class AgentDangers {
 public:
  /// A margin of `forever` makes all that is ever deadly so at every tick. An agent with a `radius` meets what the
  /// planner's rule for robots forbids.
  AgentDangers(Dangers& dangers, const Agent& agent);

  [[nodiscard]] const Ground& ground() const { return dangers_->ground(); }
  [[nodiscard]] Order order() const { return dangers_->scenario().rules.order; }
  [[nodiscard]] Cycle cycle() const { return cycle_; }

  /// Stays valid as long as this object.
  [[nodiscard]] const Table& table(Keys keys, Tick tick);

  [[nodiscard]] bool deadly(Keys keys, Cell cell, Tick tick) {
    return (table(keys, tick)[ground().index_of(cell)] & deadly_bit) != 0;
  }

  [[nodiscard]] bool safe_for_ever(Keys keys, Cell cell, Tick from);

 private:
  /// The tables for one set of keys, made in the order of their ticks.
  struct Widened {
    std::vector<Table> tables;
    /// The plain ticks before this have been read.
    Tick read = 0;
    /// The bits that they set within the margin, and for each cell and bit the last tick that did.
    Table recent;
    std::vector<Tick> last_set;
  };

  void read_tick(Keys keys, Widened& widened);
  void forget_before(Tick tick, Widened& widened) const;

  Dangers* dangers_;
  Tick margin_;
  Size size_;
  Cycle cycle_;
  std::shared_ptr<RobotRule> robot_;
  /// Those within the clearance, but for (0, 0).
  std::vector<Cell> offsets_;
  std::map<Keys, Widened> widened_;
  /// By cell: -1 if it is never deadly, `forever` if it is again and again; unset until needed.
  std::map<Keys, std::vector<std::optional<Tick>>> last_deadly_;
};

}  // namespace sidestep::reference
