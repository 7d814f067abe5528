#include "core/search/states/state_wave.hpp"

#include <ranges>

#include "core/model/hash.hpp"

namespace sidestep {
namespace {

/// Where only the first visit to each state counts, and a lap comes soon and is short, one lap is enough.
Repeating folding_for(const WaveSetting& setting, const WaveMode& mode) {
  constexpr Tick short_lap = 64;
  constexpr Tick soon = 4'096;
  if (!mode.shows_only_gains || !setting.relaxation.stretches.empty()) {
    return {};
  }
  const Repeating repeating = Repeating::of(setting.motion, setting.meter);
  return repeating.period <= short_lap && repeating.from <= setting.motion.agent().start_tick + soon ? repeating
                                                                                                     : Repeating{};
}

}  // namespace

/// Its wave is also back if it only has less energy, unless it must last. It can then do nothing new, but not jump.
class StateSnapshot final : public Snapshot {
 public:
  explicit StateSnapshot(StateWave& wave) : wave_(&wave), memory_(wave.meter_->budget()), states_(wave.live_states()) {
    memory_.add(states_.size() * sizeof states_[0]);
  }

  [[nodiscard]] std::optional<Window> is_back() override {
    // Comparing many states must stay a small part of the work. The gaps vary, or they could miss every true lap.
    if (wave_->meter_->spent() < next_try_) {
      return std::nullopt;
    }
    const std::vector<StateWave::LiveState> now = wave_->live_states();
    next_try_ = now.size() < 1'024 ? 0 : wave_->meter_->spent() + scrambled(next_try_ + 1) % 32 * now.size();
    const auto without_label = [](const StateWave::LiveState& state) { return std::tie(state.likeness, state.energy); };
    is_same_ = std::ranges::equal(now, states_, {}, without_label, without_label);
    const auto has_faded = [this](const StateWave::LiveState& state) {
      const auto then = std::ranges::lower_bound(states_, state.likeness, {}, &StateWave::LiveState::likeness);
      return then != states_.end() && then->likeness == state.likeness && then->energy >= state.energy;
    };
    return is_same_ || (!wave_->mode().must_last && std::ranges::all_of(now, has_faded))
               ? std::optional{Window::always()}
               : std::nullopt;
  }

  [[nodiscard]] bool may_jump() const override { return is_same_; }

  void jump(const Jump& jump) override {
    std::vector<StateWave::LiveState> now = wave_->live_states();
    const LabelId first = wave_->search_.size();
    wave_->restart(now, jump.to - jump.from);
    if (wave_->mode().keeps_history) {
      wave_->memory_.add(2 * now.size() * sizeof now[0]);
      wave_->skips_.push_back({jump, first, states_, std::move(now)});
    }
  }

 private:
  StateWave* wave_;
  Reservation memory_;
  std::vector<StateWave::LiveState> states_;
  std::uint64_t next_try_ = 0;
  bool is_same_ = false;
};

StateWave::StateWave(const WaveSetting& setting, const WaveMode& mode, const Start& start)
    : meter_(&setting.meter),
      memory_(meter_->budget()),
      own_transitions_(start.transitions != nullptr ? nullptr : std::make_unique<Transitions>(setting.motion, *meter_)),
      space_(own_transitions_ ? *own_transitions_ : *start.transitions, setting.relaxation,
             {.must_outlive = start.must_outlive}, *meter_),
      folding_(folding_for(setting, mode)),
      search_(space_, {.guide = start.guide, .repeating = folding_}, *meter_) {
  mode_ = mode;
  mode_.restless = true;
  motion_ = &setting.motion;
  const std::size_t tiles = mode.shows_cells ? motion_->layout().size() : 0;
  memory_.add(tiles * (sizeof(Tile) + sizeof(void*)));
  shown_.reset(tiles);
  shown_through_.resize(tiles);
  is_recent_.resize(tiles);
  cells_ = shown_.data();
  tick_ = start.state != nullptr ? start.state->tick : motion_->agent().start_tick;
  if (auto first = start.state != nullptr ? space_.renewed(*start.state) : space_.start()) {
    first->stepped = true;
    search_.add(*first);
    note(0);
    search_.open(0);
  }
}

Tick& StateWave::shown_through(Place place) {
  auto& ticks = shown_through_[place / no_spot];
  if (!ticks) {
    memory_.add(sizeof *ticks);
    ticks = std::make_unique<std::array<Tick, no_spot>>();
    ticks->fill(long_ago);
    touched_.push_back(place / no_spot);
  }
  return (*ticks)[place % no_spot];
}

void StateWave::show(Place place, bool is_held) {
  if (shown_[place / no_spot].has(place % no_spot) != is_held) {
    shown_[place / no_spot].flip(place % no_spot);
    if (!is_recent_[place / no_spot]) {
      is_recent_[place / no_spot] = true;
      recent_.push_back(place / no_spot);
    }
  }
}

bool StateWave::note(LabelId id) {
  const Label& label = search_[id];
  const State& state = label.state;
  if (const Tick tick = space_.success(state); tick != forever && tick + label.shift < wins_at_) {
    wins_at_ = tick + label.shift;
    winner_ = id;
  }
  if (state.phase == State::Phase::owing || state.phase == State::Phase::resting) {
    survivor_ = survivor_ == no_label || label.last() > search_[survivor_].last() ? id : survivor_;
    memory_.make_room(live_);
    live_.push_back(id);
  }
  if (mode_.shows_cells && state.phase == State::Phase::caught) {
    (void)shown_through(state.place);
    caught_.push_back(state.place);
    show(state.place, true);
  } else if (mode_.shows_cells && state.phase == State::Phase::resting && label.last() > shown_through(state.place)) {
    shown_through(state.place) = label.last();
    show(state.place, true);
    if (label.last() != forever) {
      memory_.make_room(leaving_);
      leaving_.emplace_back(label.last() + 1, state.place);
      std::ranges::push_heap(leaving_, std::greater{});
    }
  }
  return true;
}

Tick StateWave::next_busy_tick() {
  const Tick dies = empty() ? forever : saturated_sum(search_[survivor_].last(), 1);
  return std::min({search_.next_tick(), dies, wins_at_ > tick_ ? wins_at_ : forever,
                   leaving_.empty() ? forever : leaving_.front().first});
}

void StateWave::move_to(Tick tick) {
  // Without a history, only the states that are alive need be kept.
  if (constexpr LabelId many = 1U << 17U;
      !mode_.keeps_history && folding_.period == forever && search_.size() > many + 4 * tidied_at_size_) {
    restart(live_states(), 0);
  }
  if (live_.size() > 2 * live_count_ + 16) {
    prune_live();
  }
  tick_ = tick;
  meter_->spend(8, tick);
  for (; !recent_.empty(); recent_.pop_back()) {
    is_recent_[recent_.back()] = false;
  }
  while (search_.next_tick() <= tick) {
    search_.advance([this](LabelId id) { return note(id); });
  }
  for (; !leaving_.empty() && leaving_.front().first <= tick; leaving_.pop_back()) {
    std::ranges::pop_heap(leaving_, std::greater{});
    show(leaving_.back().second, shown_through(leaving_.back().second) >= tick);
  }
  for (const Place place : caught_) {
    show(place, true);
  }
  unsettled_ = true;
}

void StateWave::finish_tick() {
  for (; !caught_.empty(); caught_.pop_back()) {
    show(caught_.back(), shown_through(caught_.back()) >= tick_);
  }
}

bool StateWave::all_periodicities(std::uint64_t /*moves*/, Tick tick, Tick longest_rest,
                                  const std::function<bool(const Periodicity&)>& visit) {
  return folding_.period == forever && space_.times().all_periodicities(tick, longest_rest, visit);
}

std::unique_ptr<Snapshot> StateWave::snapshot() { return std::make_unique<StateSnapshot>(*this); }

StateWave::LiveState StateWave::live_state(LabelId id, Tick tick) const {
  const State state = space_.as_at(search_[id].state, tick);
  return {{state.held, state.place, state.facing, state.unarmed, state.phase, state.standing,
           state.free - motion_->end_of(tick), state.served == forever ? forever : state.served - tick},
          state.energy,
          id};
}

void StateWave::prune_live() {
  std::erase_if(live_, [this](LabelId id) { return search_[id].last() < tick_; });
  live_count_ = live_.size();
}

std::vector<StateWave::LiveState> StateWave::live_states() {
  prune_live();
  meter_->spend(8 * live_.size());
  std::vector<LiveState> states(live_.size());
  std::ranges::transform(live_, states.begin(), [this](LabelId id) { return live_state(id, tick_); });
  std::ranges::sort(states, {}, [](const LiveState& state) {
    return std::tuple{state.likeness, -state.energy, state.label};
  });
  const auto same = [](const LiveState& a, const LiveState& b) {
    return a.likeness == b.likeness && a.energy == b.energy;
  };
  states.erase(std::ranges::unique(states, same).begin(), states.end());
  return states;
}

void StateWave::restart(const std::vector<LiveState>& states, Tick ticks) {
  std::vector<State> later(states.size());
  std::ranges::transform(states, later.begin(), [&](const LiveState& live) {
    return space_.renewed(space_.shifted(space_.as_at(search_[live.label].state, tick_), ticks));
  });
  mode_.keeps_history ? search_.start_over() : search_.go_back_to(0);
  tick_ += ticks;
  live_.clear();
  leaving_.clear();
  survivor_ = winner_ = no_label;
  wins_at_ = forever;
  for (const State& state : mode_.shows_cells ? later : std::vector<State>{}) {
    shown_through(state.place) = long_ago;
  }
  for (std::size_t i = 0; i < later.size(); ++i) {
    if (search_.add(later[i], mode_.keeps_history ? states[i].label : no_label)) {
      note(search_.size() - 1);
      search_.open(search_.size() - 1);
    }
  }
  tidied_at_size_ = search_.size();
}

std::optional<Cell> StateWave::reached_goal() {
  return wins_at_ <= tick_ ? std::optional{motion_->layout().cell_at(search_[winner_].state.place)} : std::nullopt;
}

std::vector<Step> StateWave::plan_to(Cell cell) {
  const Place place = motion_->layout().place_of(cell);
  if (wins_at_ <= tick_ && search_[winner_].state.place == place) {
    return trace(winner_);
  }
  LabelId id = search_.size() - 1;
  const auto rests_there = [&](const Label& label) {
    return label.state.place == place && (label.state.phase == State::Phase::caught
                                              ? label.tick() == tick_
                                              : label.state.phase == State::Phase::resting && label.last() >= tick_);
  };
  while (!rests_there(search_[id])) {
    --id;
  }
  return trace(id);
}

std::vector<Step> StateWave::trace(LabelId id) const {
  Reservation memory(meter_->budget());
  std::vector<Step> steps;
  // Goes back from `id` while `goes_back`, with each step so many ticks later.
  const auto walk = [&](Tick later, auto goes_back) {
    for (; id != no_label && goes_back(); id = search_[id].parent) {
      if (const Label& label = search_[id]; label.state.stepped) {
        memory.make_room(steps);
        steps.push_back({motion_->layout().cell_at(label.state.place), label.tick() + later});
      }
      meter_->spend(2);
    }
  };
  for (const Skip& skip : std::views::reverse(skips_)) {
    walk(0, [&] { return id >= skip.first; });
    const Tick lap_before = skip.jump.from - skip.jump.lap;
    for (Tick later = skip.jump.to - skip.jump.from; later > 0; later -= skip.jump.lap) {
      const LabelId lap_ends_on = id;
      const std::size_t steps_after = steps.size();
      walk(later, [&] { return search_[id].tick() > lap_before; });
      const auto order = [](const LiveState& state) { return std::tuple{state.likeness, -state.energy}; };
      const auto same = std::ranges::lower_bound(skip.before, order(live_state(id, lap_before)), {}, order);
      id = skip.after.at(static_cast<std::size_t>(same - skip.before.begin())).label;
      meter_->spend(16);
      if (id == lap_ends_on && steps.size() == steps_after) {
        break;
      }
    }
  }
  walk(0, [] { return true; });
  std::ranges::reverse(steps);
  return steps;
}

}  // namespace sidestep
