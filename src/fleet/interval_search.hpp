// One robot's way through a timetable, after "SIPP: Safe Interval Path Planning for Dynamic Environments" (Phillips and
// Likhachev, 2011): A* that keeps only the earliest arrival in each gap of a cell.
#pragma once

#include "fleet/timetable.hpp"

namespace sidestep {

/// Scratch memory for one thread.
class IntervalSearch {
 public:
  struct Wish {
    Tick last_tick = forever;
    /// The search is quicker, and the plan can be longer, by so many sixteenths of the way.
    int haste = 0;
  };

  /// All must outlive it.
  IntervalSearch(Roadmap& roadmap, Meter& meter);

  /// The robot rests wherever that changes its inventory, and the search gives up after a number of steps. So finding
  /// nothing proves nothing. For a robot without stops or keys in an empty timetable and no haste, a plan is earliest.
  [[nodiscard]] std::optional<RobotPlan> plan(const Timetable& table, std::size_t robot, Wish wish);

 private:
  static constexpr std::uint32_t none = UINT32_MAX;

  struct Node {
    DriveState state;
    Tick entered = 0;
    /// It has rested by the first, and may step after the second.
    Tick rested = 0;
    Tick ready = 0;
    /// The end of its gap, and the tick at which a hazard comes.
    Tick end = 0;
    Tick caught = 0;
    CellId cell = nowhere;
    std::uint32_t parent = none;
    /// Another node on its cell.
    std::uint32_t neighbour = none;
    Direction step = no_direction;
    Direction step_after = no_direction;
    bool is_outdone = false;
  };

  struct Entry {
    std::uint64_t rank = 0;
    std::uint32_t node = 0;
  };

  [[nodiscard]] Tick opening_tick() const;
  void add_start();
  void try_step(std::uint32_t parent, CellId to, Direction step, Tick tick);
  /// `tick` if the step may enter the gap then, and otherwise a later tick to try.
  [[nodiscard]] Tick entry_tick(const Timetable::Gap& gap, Direction step, Window between, Tick tick) const;
  [[nodiscard]] bool follows(Direction step, Direction other, Window between) const;
  void take_rests(Node& node);
  /// Its earliest arrival, by the distances.
  [[nodiscard]] Tick estimate(const Node& node) const;
  /// False if another on its cell is as good.
  bool add(Node node, Tick arrival);
  [[nodiscard]] bool outdoes(const Node& a, const Node& b) const;
  [[nodiscard]] RobotPlan plan_to(const Node& last) const;

  Roadmap* roadmap_;
  Meter* meter_;
  Reservation memory_;
  const std::uint32_t* floor_index_;
  SafeStretches hazards_;
  Inventories inventories_;
  std::vector<Node> nodes_;
  std::vector<Entry> open_;
  /// By floor cell.
  std::vector<std::uint32_t> last_node_;

  const Timetable* table_ = nullptr;
  const Driver* driver_ = nullptr;
  /// Null if it has several.
  const Driver::Leg* only_leg_ = nullptr;
  Wish wish_;
  bool has_hazards_ = false;
  Tick opens_ = 0;
  std::int64_t tries_left_ = 0;
};

}  // namespace sidestep
