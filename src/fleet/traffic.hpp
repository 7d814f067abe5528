// A world's dangers with robots' plans among them, as each robot of a fleet sees them.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/questions/search.hpp"
#include "fleet/interval_search.hpp"

namespace sidestep {

/// Copies are independent, and share what neither has changed.
class Traffic {
 public:
  /// Without plans. The roadmap and the robots must outlive it.
  Traffic(Roadmap& roadmap, std::span<const Robot> robots, const Search& search);
  /// The same, but it keeps the plans in a timetable, which must suit the robots.
  Traffic(std::span<const Robot> robots, std::span<const Driver> drivers);

  [[nodiscard]] const Ground& ground() const { return *ground_; }
  [[nodiscard]] bool has_timetable() const { return timetable_.has_value(); }

  /// A plan to add must not conflict with those that are there; one to remove must be there.
  void add(std::size_t robot, const RobotPlan& plan, Meter& meter) {
    change(robot, plan, Timeline::Change::add, meter);
  }
  void remove(std::size_t robot, const RobotPlan& plan, Meter& meter) {
    change(robot, plan, Timeline::Change::remove, meter);
  }

  /// The robot's earliest plan among the others, if it has one by `last_tick`. Its own plan must not be there.
  /// With a timetable it is that of an IntervalSearch with so much `haste`, and there may be plans that it misses.
  [[nodiscard]] std::optional<RobotPlan> plan(std::size_t robot, const Search& within, Tick last_tick, int haste = 0);

  /// What `undo` goes back to. The plans that are added or removed in between must last until then.
  void begin_trial();
  void undo();

  /// What a copy takes, at most, besides the plans.
  [[nodiscard]] std::size_t bytes() const;

 private:
  /// A copy starts without one, since it may go to another thread.
  struct Scratch {
    Scratch() = default;
    Scratch(const Scratch& /*other*/) {}
    Scratch& operator=(const Scratch& /*other*/) { return *this; }  // NOLINT(*-self-assignment)

    std::unique_ptr<IntervalSearch> search;
  };
  struct Entry {
    std::size_t robot = 0;
    const RobotPlan* plan = nullptr;
    Timeline::Change change = Timeline::Change::add;
  };

  void change(std::size_t robot, const RobotPlan& plan, Timeline::Change change, Meter& meter);
  void change_in_place(const Entry& entry);
  void toggle_in_table(const Robot& robot, const RobotPlan& plan);

  std::span<const Robot> robots_;
  const Ground* ground_;
  /// If there is one, it has all the plans.
  std::optional<Timetable> timetable_;
  Scratch scratch_;
  /// One for each margin, clearance and body among the robots.
  std::vector<Dangers> views_;
  std::vector<std::uint32_t> view_of_;
  /// It has the plans that end before `table_ticks_`, and the views have the others.
  std::optional<FrameTable> table_;
  Tick table_ticks_ = 0;

  bool in_trial_ = false;
  std::vector<Dangers> views_before_;
  Tick table_end_before_ = 0;
  std::vector<Entry> changed_in_place_;
};

}  // namespace sidestep
