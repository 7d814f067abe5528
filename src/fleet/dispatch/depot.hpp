// The workers in their world: what each has begun, and plans that keep them all apart whatever the news.
#pragma once

#include <deque>

#include "fleet/dispatch/window_search.hpp"
#include "sidestep/dispatch.hpp"

namespace sidestep::dispatch {

class Depot {
 public:
  /// The step that a worker began last.
  struct LastStep {
    Node from = none;
    /// The tick in which it set off, the one that it counts in, and the one by whose end the worker is seen to have
    /// moved.
    Tick began = long_ago;
    Tick counts = long_ago;
    Tick ends = long_ago;
  };

  /// The agents are valid, named and from `with_body`.
  Depot(World world, std::vector<Agent> agents, bool may_use_table, Budget& budget);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] std::span<const Agent> agents() const { return agents_; }
  [[nodiscard]] std::span<const Worker> workers() const { return workers_; }
  [[nodiscard]] std::deque<Kind>& kinds() { return kinds_; }
  [[nodiscard]] Tick now() const { return now_; }
  [[nodiscard]] Scene scene(const Flows& flows);

  [[nodiscard]] Cell cell_of(WorkerId id) const;
  [[nodiscard]] Heading heading_of(WorkerId id) const;
  [[nodiscard]] const LastStep& last_step(WorkerId id) const { return steps_[id]; }

  enum class Slip { on_time, late, carried };
  /// What it means that the worker is on this cell.
  [[nodiscard]] Slip slip_of(WorkerId id, Cell cell) const;

  /// Moves into the news's world, and puts the workers where they really are. It must be valid.
  void take(const News& news);
  /// Holds the plans for the next tick. Those that the news has spoilt are cut short.
  void reserve();
  /// Lets a worker that may face any way face the best.
  void face_errands();

  /// The first worker that is not safe through `tick`, and why, if there is one.
  [[nodiscard]] std::optional<std::string> danger_by(Tick tick) const;

  /// Begins the moves of the next tick.
  void advance();

 private:
  [[nodiscard]] Kind& kind_for(const Agent& agent);
  void appear(WorkerId id);
  void enter(const World& world);
  void put(WorkerId id, Cell cell, Heading heading);
  void take_keys(WorkerId id);
  void test_firm_moves(WorkerId id);
  void test_plan(WorkerId id);
  [[nodiscard]] bool fits(WorkerId id) const { return workers_[id].kind->roads().fits(nodes_.at(cell_of(id))); }
  [[nodiscard]] bool is_too_near(WorkerId id) const {
    return meetings_[id].other != none && meetings_[id].tick - 1 == workers_[id].plan.safe_through;
  }
  void stop(WorkerId id);
  /// Reserves its rest, and adds to `queue` the workers that it stops.
  void settle(WorkerId id, std::vector<WorkerId>& queue);
  void begin(WorkerId id, const Move& move);

  Budget* budget_;
  Meter meter_;
  Reservation memory_;
  World world_;
  std::vector<Agent> agents_;
  Tick now_;
  Nodes nodes_;
  std::deque<Kind> kinds_;
  std::size_t guide_bytes_ = 0;
  std::vector<Worker> workers_;
  std::vector<LastStep> steps_;
  /// By worker: it has not yet chosen a heading, and its plan has been dropped.
  std::vector<bool> faces_any_;
  std::vector<bool> is_stopped_;
  /// By worker, the first other that it would meet if it rested. That holds while its plan is safe just until then.
  std::vector<Meeting> meetings_;
  std::vector<Tick> kept_through_;
  std::optional<Reservations> reservations_;
  int window_;
  bool may_use_table_;
  bool has_new_world_ = true;
  Tick longest_memory_ = 0;
};

}  // namespace sidestep::dispatch
