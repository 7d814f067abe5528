// A world's dangers with robots' plans among them, as each robot of a fleet sees them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/questions/search.hpp"
#include "fleet/robot.hpp"
#include "sidestep/world.hpp"

namespace sidestep {

/// Copies are independent, and share what neither has changed.
class Traffic {
 public:
  /// Without plans. The world and the robots must outlive it.
  Traffic(const World& world, std::span<const Robot> robots, const Search& search);

  [[nodiscard]] const Ground& ground() const { return views_[0].ground(); }

  /// A plan to add must not conflict with those that are there; one to remove must be there.
  void add(std::size_t robot, const RobotPlan& plan, Meter& meter) {
    change(robot, plan, Timeline::Change::add, meter);
  }
  void remove(std::size_t robot, const RobotPlan& plan, Meter& meter) {
    change(robot, plan, Timeline::Change::remove, meter);
  }

  /// The robot's earliest plan among the others, if it has one by `last_tick`. Its own plan must not be there.
  /// Without a `last_tick`, the search's limit on ticks throws.
  [[nodiscard]] std::optional<RobotPlan> plan(std::size_t robot, const Search& within,
                                              std::optional<Tick> last_tick = {});

  /// What `undo` goes back to. The plans that are added or removed in between must last until then.
  void begin_trial();
  void undo();

  /// What a copy takes, at most, besides the plans.
  [[nodiscard]] std::size_t bytes() const;

 private:
  void change(std::size_t robot, const RobotPlan& plan, Timeline::Change change, Meter& meter);
  void toggle_in_table(const Robot& robot, const RobotPlan& plan);

  std::span<const Robot> robots_;
  /// One for each margin, clearance and body among the robots.
  std::vector<Dangers> views_;
  std::vector<std::uint32_t> view_of_;
  /// It has the plans that end before `table_ticks_`, and the views have the others.
  std::optional<FrameTable> table_;
  Tick table_ticks_ = 0;

  bool in_trial_ = false;
  std::vector<Dangers> views_before_;
  Tick table_end_before_ = 0;
  std::vector<std::pair<const Robot*, const RobotPlan*>> toggled_;
};

}  // namespace sidestep
