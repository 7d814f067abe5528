#include "core/search/wave/plain_wave.hpp"

#include <cassert>
#include <ranges>

namespace sidestep {
namespace {

constexpr std::uint64_t moves_between_reviews = 8;

class PlainSnapshot final : public Snapshot {
 public:
  PlainSnapshot(PlainWave& wave, Meter& meter) : wave_(&wave), kept_(meter) {
    for (const TileIndex tile : wave.touched()) {
      kept_.keep(wave.cells(tile));
    }
  }

  std::optional<Window> is_back() override {
    const auto tiles = wave_->touched();
    const auto has_cells = [this](TileIndex tile) { return wave_->cells(tile).any(); };
    const bool back = kept_.are_back([&](std::size_t i) -> const Tile& { return wave_->cells(tiles[i]); }) &&
                      std::ranges::none_of(tiles.subspan(kept_.size()), has_cells);
    return back ? std::optional{Window::always()} : std::nullopt;
  }

  void jump(const Jump& jump) override { wave_->skip(jump); }

 private:
  PlainWave* wave_;
  KeptTiles kept_;
};

}  // namespace

void WaveState::set_alarm(Tick alarm, TileIndex tile) {
  if (alarms.size() > 4 * hazards.touched().size()) {
    alarms.clear();
    for (const TileIndex sleeper : hazards.touched()) {
      if (const TileView& view = hazards.view(sleeper); view.has_alarm) {
        alarms.emplace_back(view.alarm, sleeper);
      }
    }
    std::make_heap(alarms.begin(), alarms.end(), std::greater{});
  }
  alarms.emplace_back(alarm, tile);
  std::push_heap(alarms.begin(), alarms.end(), std::greater{});
}

std::uint64_t PlainWave::release() {
  return charge_.release() + hazards().release() + history().release() + side_steps_.release();
}

void PlainWave::clear(const Layout& layout, Budget& budget) {
  charge_.cover(layout.size() * (2 * sizeof(Tile) + Agenda::bytes_per_tile), budget);
  if (mode_.keeps_history) {
    history().clear(touched());
  }
  mode_ = {};
  if (layout == layout_) {
    for (const TileIndex tile : touched()) {
      state_.planes[0][tile] = state_.planes[1][tile] = {};
    }
  } else {
    layout_ = {};
    state_.planes[0].reset(layout.size());
    state_.planes[1].reset(layout.size());
    state_.agenda.reset(layout);
    layout_ = layout;
  }
  state_.alarms.clear();
}

void PlainWave::start(const WaveSetting& setting, const WaveMode& mode, const Horizon& horizon) {
  const Motion& motion = setting.motion;
  assert(mode.side_steps ? SideSteps::suits(motion) && !mode.backward && !mode.lazy : motion.is_plain());
  side_steps_.start();
  clear(motion.layout(), setting.meter.budget());
  horizon_ = horizon;
  state_.hazards.start(motion.dangers().base(), setting.relaxation, horizon_, setting.meter);
  if (mode.keeps_history) {
    history().start(layout_, setting.meter.budget());
  }
  mode_ = mode;
  mode_.alternates = !mode.waits && mode.speed.steps() <= mode.speed.ticks();
  state_.mode = mode_;
  state_.agenda.restart(mode.gait.diagonal);
  kernel_ = move_kernel(set_, mode);
  state_.cuts = {};
  state_.moves = 0;
  review_due_ = moves_between_reviews;
  motion_ = &motion;
  meter_ = &setting.meter;
  tick_ = mode.backward ? far_future : motion.agent().start_tick;
  use_plane(mode_.alternates ? parity_at(tick_) : 0);
  order_ = motion.order();
  settles_ = order_.hazards_move_last && (!mode.backward || motion.agent().at_goal == AtGoal::touch);
  unsettled_ = settles_ && mode.backward;
  awake_tick_ = next_tick();
  witness_ = 0;

  if (mode.backward) {
    for (const Patch& patch : motion.goal().cells()) {
      hazards().view(patch.tile).pinned = true;
      wake(patch.tile);
    }
    add_goal(tick_);
  } else {
    const auto [tile, start] = patch_of(motion.agent().start, layout_);
    add(tile, start & hazards().safe(tile, tick_));
  }
}

bool PlainWave::empty() {
  if (cells(witness_).any() || side_steps_.has_debts()) {
    return false;
  }
  const auto tiles = touched();
  const auto found = std::find_if(tiles.rbegin(), tiles.rend(), [this](TileIndex tile) { return cells(tile).any(); });
  witness_ = found == tiles.rend() ? 0 : *found;
  return found == tiles.rend();
}

void PlainWave::replace(TileIndex tile, const Tile& next, std::uint32_t phase) {
  if (mode_.keeps_history) {
    History::Writer writer = history().writer(1, mode_.alternates ? state_.current : 0, {tick_, phase});
    writer.next_cells() = next;
    writer.keep_if(true, tile);
    history().keep(writer);
  }
  state_.planes[state_.current][tile] = next;
}

void PlainWave::add(TileIndex tile, const Tile& added) {
  if (const Tile fresh = added & ~cells(tile); fresh.any()) {
    wake(tile);
    replace(tile, cells(tile) | fresh, Moment::arrival);
    state_.agenda.add_change(tile, fresh);
  }
}

/// Visits each tile of the goal in which the wave may have changed in this tick, with the cells that count now.
/// The visitor may add to the wave.
template <class Visitor>
void PlainWave::for_each_changed_goal(Visitor visit) {
  const Target& goal = motion_->goal();
  const std::size_t count = recent().size();
  if (goal.cells().size() <= count + 4) {
    for (const Patch& patch : goal.cells()) {
      visit(patch.tile, goal.counting(patch, tick_));
    }
    return;
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (const Patch* patch = find_patch(goal.cells(), recent()[i])) {
      visit(patch->tile, goal.counting(*patch, tick_));
    }
  }
}

void PlainWave::add_goal(Tick safe_at) {
  for_each_changed_goal([&](TileIndex tile, const Tile& goal) {
    if ((goal & ~cells(tile)).any()) {
      add(tile, goal & hazards().safe(tile, safe_at));
    }
  });
}

std::optional<Cell> PlainWave::reached_goal() {
  std::optional<Cell> reached;
  for_each_changed_goal([&](TileIndex tile, const Tile& goal) {
    if (!reached && (goal & cells(tile)).any()) {
      reached = layout_.cell_at(tile, (goal & cells(tile)).first());
    }
  });
  return reached;
}

std::vector<Step> PlainWave::plan_to(Cell cell) { return trace(*this, cell, {tick_, Moment::arrival}, *meter_); }

std::vector<Step> PlainWave::last_plan() {
  const Moment last{tick_ - 1, Moment::end};
  const auto held = [&](TileIndex tile) -> const Tile& { return history().rewind(tile, chain_at(last), last).cells; };
  const auto tile = std::ranges::find_if(touched(), [&](TileIndex each) { return held(each).any(); });
  assert(tile != touched().end());
  return trace(*this, nearest_in({*tile, held(*tile)}, motion_->agent().start, layout_), last, *meter_);
}

void PlainWave::wake(TileIndex tile) {
  TileView& view = hazards().view(tile);
  view.restless_until = mode_.alternates ? state_.moves + 2 : 0;
  view.idle_since = TileView::not_idle;
  state_.agenda.add(tile);
  awake_tick_ = next_tick();
}

Tick PlainWave::next_alarm_or_awake_tick() {
  const bool awake = !state_.agenda.empty();
  const Tick sign = mode_.backward ? -1 : 1;
  auto& alarms = state_.alarms;
  while (!alarms.empty()) {
    const auto [alarm, tile] = alarms.front();
    if (const TileView& view = hazards().view(tile); view.has_alarm && view.alarm == alarm) {
      return sign * (awake ? std::min(alarm, sign * awake_tick_) : alarm);
    }
    std::pop_heap(alarms.begin(), alarms.end(), std::greater{});
    alarms.pop_back();
  }
  return awake ? awake_tick_ : sign * forever;
}

void PlainWave::ring_alarms() {
  auto& alarms = state_.alarms;
  while (!alarms.empty() && alarms.front().first <= (mode_.backward ? -tick_ : tick_)) {
    const auto [alarm, tile] = alarms.front();
    std::pop_heap(alarms.begin(), alarms.end(), std::greater{});
    alarms.pop_back();
    if (TileView& view = hazards().view(tile); view.has_alarm && view.alarm == alarm) {
      view.has_alarm = false;
      state_.agenda.add(tile);
    }
  }
}

// Going backward, hazards_first and agents_first are each other's mirror image.
void PlainWave::move_to(Tick tick) {
  const bool backward = mode_.backward;
  assert(!unsettled_ && (backward ? tick < tick_ : tick > tick_));
  const Tick step_tick = backward ? tick + 1 : tick;
  if (mode_.alternates) {
    use_plane(parity_at(backward ? tick + 1 : tick - 1));
  }
  tick_ = tick;
  end_review();
  ring_alarms();
  awake_tick_ = next_tick();
  unsettled_ = settles_;

  if (const std::int64_t steps = steps_in_tick(mode_.speed, step_tick); steps > 0) {
    if (backward ? order_.hazards_move_last : order_.tests_cell_left) {
      cull(Moment::before_steps);
    }
    take_steps(step_tick, steps);
    if (mode_.side_steps) {
      side_steps_.follow_move(*this, state_.planes[state_.current ^ 1].data(), *meter_);
    }
    if (backward && order_.tests_cell_left) {
      cull(Moment::end);
    }
  } else if (backward || !unsettled_) {
    cull(Moment::before_steps);
    rest();
  }
  if (backward) {
    add_goal(tick);
  }
  meter_->spend(4, backward ? 0 : tick);
}

// Under `agents_first` a run may end on a cell that the hazards then move onto.
void PlainWave::finish_tick() {
  if (!mode_.backward) {
    cull(Moment::end);
    rest();
  } else if (tick_ > 0) {
    add_goal(tick_ - 1);
  }
}

/// A tile may sleep if its hazards were still through the moves that show it to be settled, and will be for a while.
Window PlainWave::calm_needed(Tick step_tick) const {
  constexpr Tick worth_an_alarm = 5;
  const Speed speed = mode_.speed;
  Tick last_move = step_tick;
  if (mode_.alternates) {
    last_move = ticks_for(speed, steps_within(speed, step_tick) + (mode_.backward ? 1 : -1));
  }
  return mode_.backward ? Window{step_tick - worth_an_alarm, last_move + 1}
                        : Window{last_move - 1, step_tick + worth_an_alarm};
}

void PlainWave::take_steps(Tick step_tick, std::int64_t count) {
  const bool backward = mode_.backward;
  // The agent's first step of the tick is the one that it may not skip; going backward, it comes last.
  const std::int64_t first_step = backward ? count : 1;
  Move move{.mask_tick = order_.entry_tick(step_tick), .cut_tick = step_tick, .calm = {}, .moment = {}};
  for (std::int64_t step = 1; step <= count; ++step) {
    move.optional = mode_.waits || step != first_step;
    move.moment = {tick_, static_cast<std::uint32_t>(step)};
    if (backward && step == count && order_.is_simultaneous()) {
      move.mask_tick = step_tick - 1;
    }
    // A review lasts to the end of the tick, and must include any step that may not be skipped.
    if (++state_.moves >= review_due_ && step == (mode_.waits ? count : first_step)) {
      state_.agenda.begin_review();
      move.calm = calm_needed(step_tick);
      review_due_ = state_.moves + moves_between_reviews;
    }
    const bool changed = kernel_(state_, move);
    use_plane(state_.current ^ 1);
    meter_->spend(recent().size());
    if (!changed) {
      review_due_ = 0;
      step = move.optional ? std::max(step, count - 1) : step;
    }
  }
}

/// Drops the cells that are deadly at the current tick from the waking tiles; sleeping ones have none.
void PlainWave::cull(std::uint32_t phase) {
  const TileView* views = hazards().views();
  const Tick tick = tick_;
  for (const TileIndex tile : recent()) {
    if (views[tile].is_plain(tick)) {  // Its last move has dropped the same cells.
      continue;
    }
    if (const Tile lost = cells(tile) & ~hazards().safe(tile, tick); lost.any()) {
      replace(tile, cells(tile) ^ lost, phase);
      state_.agenda.add_change(tile, mode_.lazy ? Tile{} : lost);
    }
  }
  meter_->spend(recent().size() / 2);
}

/// After a cull, lets the waking tiles wait for the agent's next step or their hazards' next change.
void PlainWave::rest() {
  const Tick step_tick = next_step_tick();
  if (step_tick == next_tick()) {
    return;
  }
  Window calm = Window::always();
  for (const TileIndex tile : recent()) {
    const TileView& view = hazards().view(tile);
    // A tile that the cull has just woken may not have been looked up for this tick.
    const Window window = hazards().calm(view);
    calm &= window.contains(tick_) ? window : Window::only(tick_);
  }
  awake_tick_ = mode_.backward ? std::max(step_tick, std::min(calm.first, tick_ - 1))
                               : std::min(step_tick, std::max(calm.end, tick_ + 1));
}

bool PlainWave::all_periodicities(std::uint64_t moves, Tick tick, Tick longest_rest,
                                  const std::function<bool(const Periodicity&)>& visit) {
  return std::ranges::all_of(std::views::reverse(touched()), [&](TileIndex tile) {
    return hazards().view(tile).idle_since <= moves || visit(hazards().periodicity(tile, tick, longest_rest));
  });
}

std::unique_ptr<Snapshot> PlainWave::snapshot() { return std::make_unique<PlainSnapshot>(*this, *meter_); }

void PlainWave::skip(const Jump& jump) {
  end_review();
  if (mode_.keeps_history) {
    history().add(jump);
  }
  tick_ = jump.to;
  state_.alarms.clear();
  for (const TileIndex tile : touched()) {
    TileView& view = hazards().view(tile);
    view.has_alarm = false;
    if (view.idle_since == TileView::not_idle) {
      wake(tile);
    }
  }
  awake_tick_ = next_tick();
}

}  // namespace sidestep
