// What every question's search works with.
#pragma once

#include <deque>
#include <memory>
#include <new>
#include <optional>
#include <span>
#include <vector>

#include "core/model/bisect.hpp"
#include "core/model/shortcuts.hpp"
#include "core/search/sparse/sparse_search.hpp"
#include "core/search/wave/plain_wave.hpp"
#include "core/search/wave/sweep.hpp"

namespace sidestep {

/// One thread's scratch memory, kept from one search to the next.
class Workspace {
 public:
  explicit Workspace(InstructionSet set, Shortcuts* shared = nullptr)
      : shortcuts(shared != nullptr ? *shared : own_shortcuts_),
        set_(set),
        flood_(set),
        goal_floods_(set),
        sparse_search_(set) {}
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  /// For a search within a search. It shares the shortcuts, and is released with this.
  [[nodiscard]] Workspace& inner() {
    return *(inner_ = inner_ ? std::move(inner_) : std::make_unique<Workspace>(set_, &shortcuts));
  }
  [[nodiscard]] HazardView& hazards() { return hazards_; }
  [[nodiscard]] Flood& flood() { return flood_; }
  [[nodiscard]] GoalFloods& goal_floods() { return goal_floods_; }
  [[nodiscard]] SparseSearch& sparse_search() { return sparse_search_; }

  [[nodiscard]] const std::shared_ptr<PlainWave>& plain_wave(std::size_t slot) {
    while (waves_.size() <= slot) {
      waves_.push_back(std::make_shared<PlainWave>(set_));
    }
    return waves_[slot];
  }

  /// Refunds all that its searches have charged to the budget. Needed before it serves another.
  void release(const Budget& budget);

  Shortcuts& shortcuts;

 private:
  InstructionSet set_;
  Flood flood_;
  GoalFloods goal_floods_;
  SparseSearch sparse_search_;
  HazardView hazards_;
  Shortcuts own_shortcuts_;
  std::unique_ptr<Workspace> inner_;
  std::vector<std::shared_ptr<PlainWave>> waves_;
};

/// The workspace of each thread, made when first needed.
class Workspaces {
 public:
  explicit Workspaces(InstructionSet set) : set_(set) { reserve(1); }

  void reserve(std::size_t threads) {
    while (workspaces_.size() < threads) {
      workspaces_.emplace_back(set_);
    }
  }
  Workspace& operator[](std::size_t thread) { return workspaces_[thread]; }

  void release(const Budget& budget) {
    for (Workspace& workspace : workspaces_) {
      workspace.release(budget);
    }
  }

 private:
  InstructionSet set_;
  std::deque<Workspace> workspaces_;
};

/// Releases a Workspace or Workspaces at the end of a scope.
template <class Scratch>
class Lease {
 public:
  Lease(Scratch& scratch, const Budget& budget) : scratch_(&scratch), budget_(&budget) {}
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease() { scratch_->release(*budget_); }

 private:
  Scratch* scratch_;
  const Budget* budget_;
};

/// One question.
struct Search {
  Search(Workspace& scratch, Meter& work)
      : workspace(scratch),
        meter(work),
        last_tick(std::min(work.budget().options().max_ticks, far_future)),
        plans(work.budget().options().plans) {}

  Workspace& workspace;
  Meter& meter;
  /// Forward waves stop here.
  Tick last_tick;
  /// `solve` then takes a plan that would end after `last_tick` for none, and reaches no limit there.
  bool is_deadline = false;
  /// `solve` then gives any plan by `last_tick`, which need not be the earliest.
  bool any_will_do = false;
  /// How many agents of the call have this one's goal and steps. The plan may depend on it, so it is not learnt from
  /// the calls before.
  std::size_t crowd = 1;
  /// For `solve`, the agent must also be uncaught after the hazards' move in its last tick.
  bool must_outlive = false;
  /// Whether `solve` may try motions in which keys are given. Not if it is one of those tries itself.
  bool gives_keys = true;
  bool plans;
  Relaxation relaxation;
  /// No answer exists through this tick.
  Tick searched_through = -1;

  [[nodiscard]] bool forced() const { return workspace.shortcuts.forced; }
  [[nodiscard]] bool is_on(Shortcut shortcut) const { return workspace.shortcuts.is_on(shortcut); }
  void count(Shortcut shortcut) const { workspace.shortcuts.count(shortcut); }

  /// With so many keys and stops in any order, searches with fewer are cheap enough to try first.
  [[nodiscard]] bool has_many_choices(const Motion& motion) const {
    return is_on(Shortcut::fewer_choices) && motion.choices() >= (forced() ? 1 : 6) && !motion.takes_keys_in_order() &&
           !motion.has_state_rules();
  }
  /// Enough work for most searches that have few layers.
  [[nodiscard]] std::uint64_t quick_work(const Motion& motion) const {
    return forced() ? 256 : (100'000 + 256 * motion.layout().real_tiles()) * (motion.is_plain() ? 1 : 16);
  }

  /// Notes that this search has no answer through `tick`. Under a relaxation that adds danger, that proves nothing.
  void rule_out(Tick tick) {
    if (relaxation.cycles == Relaxation::Cycles::absent) {
      searched_through = std::max(searched_through, tick);
    }
  }

  /// For a forward sweep that reached its last tick without an answer.
  [[noreturn]] void run_out_of_ticks() {
    rule_out(last_tick);
    throw LimitReached(Limit::ticks);
  }

  [[nodiscard]] WaveMode mode_of(const Agent& agent) const {
    return {.gait = gait_of(agent), .speed = agent.speed, .waits = agent.wait, .keeps_history = plans};
  }

  /// A settled wave on the agent's start, or an empty one if the agent is caught there at once.
  /// Waves that are in use together need different slots.
  [[nodiscard]] Forward start_forward(const Motion& motion, WaveMode mode, const Horizon& horizon = {},
                                      std::size_t slot = 0) const;
  /// An unsettled wave on the goal in the far future. It takes slot 0 and, if there are keys, the flood.
  /// Given `key_sets`, the smaller first, the agent passes over any key that would not give it one of them.
  [[nodiscard]] std::shared_ptr<Wave> start_backward(const Motion& motion, std::vector<IndexSet> key_sets) const;

  /// See WaveSweep::run.
  template <class Visitor>
  SweepEnd sweep(std::span<Wave* const> waves, WaveSweep::Course course, Visitor visit) const {
    return WaveSweep(waves, std::move(course), workspace.shortcuts, meter).run(visit);
  }
  template <class Visitor>
  SweepEnd sweep(Wave& wave, WaveSweep::Course course, Visitor visit) const {
    return sweep(std::array{&wave}, std::move(course), visit);
  }

  /// Starts the workspace's flood over the floor, dangers aside.
  Flood& flood_from(const TileSet& sources, const Motion& motion, FloodArea::Kind kind) const {
    workspace.flood().start(motion.flood_area(kind), sources, meter);
    return workspace.flood();
  }
};

/// Whether the first arrival at a cell is always the best, so that a wave may be lazy.
[[nodiscard]] inline bool may_be_lazy(const Motion& motion) {
  return motion.agent().wait && motion.is_plain() && motion.dangers().base().only_grows();
}

/// Runs `work`, and returns the limit that stopped it, if one did.
template <class Work>
std::optional<Limit> limit_reached_by(Work work) {
  try {
    work();
  } catch (const LimitReached& reached) {
    return reached.limit();
  } catch (const std::bad_alloc&) {
    return Limit::memory;
  }
  return std::nullopt;
}

[[nodiscard]] inline Answer found_at(Tick tick) { return {.verdict = Verdict::found, .tick = tick}; }
[[nodiscard]] inline Answer no_way() { return {.verdict = Verdict::impossible}; }

}  // namespace sidestep
