// One worker's best moves for the next few ticks, among the plans of the others.
#pragma once

#include <climits>

#include "fleet/dispatch/reservations.hpp"
#include "fleet/robot.hpp"

namespace sidestep::dispatch {

/// What the searches of a tick share.
struct Scene {
  std::span<Worker> workers;
  const Nodes* nodes = nullptr;
  const Flows* flows = nullptr;
  Reservations* reservations = nullptr;
  /// The last tick that is over.
  Tick now = 0;
  /// For how many units of its effort each worker plans.
  int window = 0;
  /// By worker, the last tick at which it may not be run into.
  std::span<Tick> kept_through;

  /// Robots that keep a distance make room one after another, so one that is to move a queue must plan further.
  [[nodiscard]] int window_of(const Worker& worker) const {
    return worker.urgency > 0 && !reservations->is_table() ? std::min(6 * window, lookahead) : window;
  }

  /// Plans are to be safe for this many units of effort, where they can be.
  static constexpr int lookahead = 48;
  [[nodiscard]] Tick far_ahead(const Worker& worker, int units = lookahead) const {
    return now + worker.kind->pace().ticks_for_units(worker.kind->agent().wait ? units : units * window / lookahead);
  }
};

/// A part of the map that one thread plans in.
struct Strip {
  int Cell::*axis = &Cell::x;
  int first = INT_MIN;
  int end = INT_MAX;

  [[nodiscard]] bool has(Cell cell) const { return cell.*axis >= first && cell.*axis < end; }
};

/// Sets the `regret` of the worker's plan, as the search would count it.
void reckon(const Scene& scene, Worker& worker);

/// The last tick through which the worker's plan is clear of dangers, and keeps a worker that may not wait moving.
[[nodiscard]] Tick safe_through(const Worker& worker);

/// A* over poses and effort, for the least regret.
class WindowSearch {
 public:
  static constexpr std::size_t most_victims = 3;

  struct Terms {
    /// The most regret that will do, for a plan that displaces nobody and for one that does.
    std::int64_t most_alone = 0;
    std::int64_t most = 0;
    /// What it counts for to displace a worker of the same weight.
    std::int64_t push = 0;
    /// And that for each unit of the window that is then left.
    std::int64_t hurry = 0;
    std::size_t victims = 1;
    Tick safe_through = 0;
    /// It may break off a dwell, and go where there is no way back.
    bool is_desperate = false;
    Strip strip{};
    /// For how many units it plans: as many as the first worker of its chain.
    int window = 0;
  };

  /// Those that a plan displaces, each with the first tick at which it does.
  struct Victims {
    std::array<Meeting, most_victims> meetings{};
    std::size_t count = 0;
  };

  /// For a worker that is withdrawn. Returns false if no plan meets the terms.
  bool find(const Scene& scene, WorkerId id, const Terms& terms, Chance& chance, Plan& plan, Victims& victims);

 private:
  struct Label {
    Move move;
    std::int32_t regret = 0;
    /// The regret, and what it counts for to displace its victims.
    std::int32_t cost = 0;
    std::uint16_t parent = 0;
    /// A place in `victims_`, and how many are there.
    std::uint16_t victims = 0;
    std::uint8_t count = 0;
    bool is_done = false;
    bool has_stepped = false;
    bool is_tested = false;
  };

  void expand(std::uint16_t index);
  void offer(const Label& parent, const Move& move, std::int32_t regret);
  void push(const Label& label, std::size_t index);
  [[nodiscard]] std::uint16_t pop();
  [[nodiscard]] bool passes(Label& label);
  [[nodiscard]] bool may_displace(Label& label, const Meeting& meeting);
  [[nodiscard]] bool is_new(const Label& label, bool notes);
  [[nodiscard]] std::uint64_t depth_of(Parts effort) const;

  const Scene* scene_ = nullptr;
  const Worker* worker_ = nullptr;
  WorkerId id_ = 0;
  const Terms* terms_ = nullptr;
  std::uint64_t noise_ = 0;
  Parts start_ = 0;
  Parts horizon_ = 0;
  std::vector<Label> labels_;
  std::vector<Victims> victims_;
  std::vector<std::uint64_t> heap_;
  std::uint64_t least_ = UINT64_MAX;
  /// A cache of the states that have been expanded, each mixed with the number of its search.
  std::vector<std::uint64_t> seen_ = std::vector<std::uint64_t>(2'048);
  std::uint64_t searches_ = 0;
};

}  // namespace sidestep::dispatch
