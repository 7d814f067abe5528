// One agent's states a cell at a time, with all that a plane of bits cannot hold, and how a tick leads from one to the
// next.
#pragma once

#include "core/search/states/safe_times.hpp"
#include "core/search/states/transitions.hpp"

namespace sidestep {

struct State {
  enum class Phase : std::uint8_t {
    /// In the middle of `tick`, with effort left.
    moving,
    /// From here on, `tick` has ended.
    owing,
    resting,
    /// It rests, but the hazards' move catches it. Under `agents_first` a run may still end so.
    caught,
  };

  /// The instant from which it owes nothing. It has been turning since, as its next step needs.
  Effort free = 0;
  Tick tick = 0;
  /// If it does nothing, it is in this state as each tick up to this one ends.
  Tick last = 0;
  /// Its cell is safe at least so long.
  Tick safe_through = 0;
  /// The tick that serves the stop on which it dwells.
  Tick served = forever;
  InventoryId held = 0;
  Place place = 0;
  /// The levers that it has been on ever since its last rest.
  Fixtures::Levers unarmed = 0;
  std::int32_t energy = 0;
  /// Its heading or, where there are slides, its forced step.
  Direction facing = no_direction;
  Phase phase = Phase::resting;
  /// It has entered its cell in `tick`, from the state before.
  bool stepped = false;
  bool owes_step = false;
  /// Its last step was onto a locked gate, and the tick is not over.
  bool unlocking = false;
  /// Its plan is over, and it has turned since. The turns within a plan follow from its steps.
  bool has_turned_idly = false;
  /// `latest`: it has not yet left its start, and need not.
  bool standing = false;
  /// It may wait where it is, so a later arrival there is no better.
  bool patient = false;
  /// Doing nothing in the tick after `last` may lead to another state.
  bool goes_on = false;
};

/// From the tick `from` on, the true world and the agent's speed repeat every `period` ticks.
struct Repeating {
  Tick from = forever;
  /// `forever` if it is too long to count.
  Tick period = forever;

  [[nodiscard]] static Repeating of(const Motion& motion, Meter& meter);
};

class StateSpace {
 public:
  struct Rules {
    /// Keep the states that are worse, too: those with less energy, and those that end facing the wrong way.
    bool keeps_worse = false;
    /// If not, nothing is deadly.
    bool heeds_dangers = true;
    /// A run does not end on a cell on which the hazards' move would catch the agent.
    bool must_outlive = false;
  };

  /// What a move in some tick leads to.
  struct Outcome {
    std::optional<State> moving{};
    std::optional<State> ended{};
    /// The next tick in which the same move from the same state may lead to something new.
    Tick retry = forever;
  };

  /// All must outlive it.
  StateSpace(Transitions& transitions, const Relaxation& relaxation, Rules rules, Meter& meter);

  [[nodiscard]] const Motion& motion() const { return *motion_; }
  [[nodiscard]] Transitions& transitions() const { return *transitions_; }
  /// Requires that it heeds dangers.
  [[nodiscard]] SafeTimes& times() { return *times_; }
  [[nodiscard]] bool keeps_worse() const { return rules_.keeps_worse; }

  /// Nothing if it is caught at once.
  [[nodiscard]] std::optional<State> start();
  /// The same, but on any floor cell, at any tick, and facing any way.
  [[nodiscard]] std::optional<State> appear(Place place, Tick tick);
  /// As if it had rested there long enough to face any way. Nothing unless the cell is safe for good.
  [[nodiscard]] std::optional<State> settled(InventoryId held, Place place, Tick tick);

  // Moves. A moving state makes them in its own tick, and any other in a later one, up to the one after its `last`.

  [[nodiscard]] Outcome step(const State& from, const Successor& step, Tick tick);
  /// A turn that leads to no step. Only where the worse states are kept.
  [[nodiscard]] Outcome turn(const State& from, Direction heading, Tick tick);
  /// It does nothing in the tick after its `last`.
  [[nodiscard]] Outcome go_on(const State& from);

  [[nodiscard]] Direction forced_step(const State& state) const {
    return motion_->slides() ? state.facing : no_direction;
  }
  /// The first tick after `tick` that gives effort.
  [[nodiscard]] Tick next_effort(Tick tick) const { return motion_->tick_reaching(motion_->end_of(tick) + 1); }

  /// A tick by whose end a resting state has had the time for any turn.
  [[nodiscard]] Tick ready_tick(const State& state) const {
    return motion_->tick_reaching(std::max<Effort>(state.free + half_turn_, 0));
  }

  /// The first tick, up to its `last`, in which the state succeeds; else `forever`.
  [[nodiscard]] Tick success(const State& state) { return goal_.has(state.place) ? success_on_goal(state) : forever; }
  /// Whether no danger comes to the cell from the tick before on.
  [[nodiscard]] bool is_clear(InventoryId held, Place place, Tick tick) {
    const SafeTimes::Stretch stretch = safety(held, place, tick - 1);
    return stretch.safe && stretch.end == forever;
  }
  /// Whether it rests where it need never move again, and is never caught.
  [[nodiscard]] bool is_safe_for_good(const State& state) const {
    return state.phase == State::Phase::resting && state.safe_through == forever && motion_->agent().wait &&
           forced_step(state) == no_direction;
  }

  /// Given one cell and inventories no worse: whether `a` can do all that `b` can, as early.
  [[nodiscard]] bool covers(const State& a, const State& b) const;

  /// The same state at a tick up to its `last`.
  [[nodiscard]] State as_at(State state, Tick tick) const;
  /// The same, for an agent whose plan ends there, so that it has not turned for a next step.
  [[nodiscard]] State idle_at(State state, Tick tick) const {
    state = as_at(state, tick);
    state.free = std::max(state.free, motion_->end_of(tick));
    return state;
  }
  /// The state so many ticks later, a multiple of the speed's period, in a world that repeats so.
  [[nodiscard]] State shifted(State state, Tick ticks) const;
  /// A state at the end of its tick, which may come from another world or time, with its future worked out anew.
  [[nodiscard]] State renewed(State state);

 private:
  [[nodiscard]] SafeTimes::Stretch safety(InventoryId held, Place place, Tick tick) {
    return rules_.heeds_dangers ? times_->at((*transitions_)[held], place, tick) : SafeTimes::Stretch{};
  }
  [[nodiscard]] bool is_caught_first(const State& from, Tick tick);
  /// Whether a robot could also take the step with what it holds after it.
  [[nodiscard]] bool has_room_for(InventoryId held, Place from, const Successor& step, Tick tick);
  /// A state that has only its instant, tick, inventory and place, as that of an agent which appears there.
  [[nodiscard]] State appearing(State state) const;
  [[nodiscard]] std::optional<State> begin(const State& state, bool is_tested = true);
  [[nodiscard]] Outcome proceed(const State& state, SafeTimes::Stretch here);
  [[nodiscard]] std::optional<State> end_tick(State state, SafeTimes::Stretch here);
  void rest(State& state);
  void look_ahead(State& state, SafeTimes::Stretch here) const;
  [[nodiscard]] bool may_wait(const State& state) const;
  [[nodiscard]] Tick success_on_goal(const State& state);

  Transitions* transitions_;
  const Motion* motion_;
  Rules rules_;
  Meter* meter_;
  /// Null unless it heeds dangers.
  std::unique_ptr<SafeTimes> times_;
  MarkedCells goal_;
  /// Whether it can be worse to come free earlier in a tick, and so to rest on a lever or to slide past a goal.
  bool timing_matters_;
  bool has_body_;
  Effort half_turn_;
};

}  // namespace sidestep
