#include <cassert>
#include <stdexcept>

#include "core/search/wave/plain_wave.hpp"
#include "core/tile/shift.hpp"

namespace sidestep {
namespace {

constexpr Moment before_time{long_ago, 0};

/// Walks back through the history. Where the search jumped, it goes round the lap before the jump again and again,
/// until it finds a cell on which the agent can wait a whole lap.
class Tracer {
 public:
  Tracer(PlainWave& wave, Cell cell, Moment moment, Meter& meter)
      : wave_(&wave),
        jumps_(wave.history().jumps()),
        meter_(&meter),
        memory_(meter.budget()),
        drops_cut_cells_(!wave.motion().order().hazards_move_last && !wave.motion().dangers().has_bodies()),
        cell_(cell),
        now_(moment) {
    while (!jumps_.empty() && jumps_.back().from >= now_.tick) {
      jumps_ = jumps_.first(jumps_.size() - 1);
    }
    assert(jumps_.empty() || jumps_.back().to <= now_.tick);
    heading_ = longest_approach();
  }

  std::vector<Step> run() {
    for (;; meter_->spend(3)) {
      const Moment seam = next_seam();
      const Moment floor = wave().mode().waits ? seam : std::max(seam, last_forced_step());
      const History::Entry& entry = entry_that_added(cell_, now_, floor);
      const Moment entered = std::max(entry.moment(), floor);
      if (entered == seam) {
        cross_seam(seam);
      } else if (entered.phase != Moment::arrival) {
        step_back(entered, &entry);
      } else if (const auto* debt = wave().side_steps().paid(wave().motion().layout().place_of(cell_), entered.tick)) {
        take_back(*debt);
      } else {
        add_step(entered.tick);
        std::reverse(steps_.begin(), steps_.end());
        return std::move(steps_);
      }
    }
  }

 private:
  [[nodiscard]] PlainWave& wave() const { return *wave_; }

  /// The straight direction in which the most floor, from the side of the start, leads up to the cell.
  [[nodiscard]] Direction longest_approach() const {
    const Cell start = wave().motion().agent().start;
    const auto run = [this](Cell way, int most) {
      int length = 0;
      while (length < most && wave().motion().ground().grid().is_floor(
                                  {cell_.x - way.x * (length + 1), cell_.y - way.y * (length + 1)})) {
        ++length;
      }
      return length;
    };
    const Direction across = cell_.x > start.x ? 0 : 1;
    const Direction along = cell_.y > start.y ? 2 : 3;
    return run(directions[across], std::abs(cell_.x - start.x)) >= run(directions[along], std::abs(cell_.y - start.y))
               ? across
               : along;
  }

  const History::Entry& entry_at(Cell cell, Moment moment) {
    return wave().history().rewind(wave().motion().layout().tile_of(cell), wave().chain_at(moment), moment);
  }

  /// The entry since which the wave has held `cell` through `moment`, or the one in force at `floor` if that is later.
  const History::Entry& entry_that_added(Cell cell, Moment moment, Moment floor) {
    const History& history = wave().history();
    const Spot spot = Layout::spot_of(cell);
    const History::Entry* entry = &entry_at(cell, moment);
    while (entry->moment() > floor && history.entry(entry->previous).cells.has(spot)) {
      entry = &history.entry(entry->previous);
    }
    return *entry;
  }

  Moment held_since(Cell cell) { return std::max(entry_that_added(cell, now_, next_seam()).moment(), next_seam()); }

  [[nodiscard]] Moment last_forced_step() const {
    const WaveMode& mode = wave().mode();
    const WideTick steps = steps_within(mode.speed, now_.phase == Moment::before_steps ? now_.tick - 1 : now_.tick);
    return steps == 0 ? before_time : Moment{ticks_for(mode.speed, steps), 1};
  }

  /// The next moment, going back, at which the history stops following on.
  [[nodiscard]] Moment next_seam() const {
    if (jumps_.empty()) {
      return before_time;
    }
    return {shift_ > 0 ? jumps_.back().from - jumps_.back().lap : jumps_.back().to, Moment::end};
  }

  void cross_seam(Moment seam) {
    const Jump jump = jumps_.back();
    const Moment lap_end{jump.from, Moment::end};
    const bool waited_a_lap = shift_ > 0 && now_ == lap_end;
    shift_ = shift_ == 0 ? jump.to - jump.from : shift_ - jump.lap;
    now_ = lap_end;
    if (waited_a_lap) {
      shift_ = 0;
      now_ = seam;
    }
    if (shift_ == 0) {
      jumps_ = jumps_.first(jumps_.size() - 1);
    }
    wave().history().return_to_bookmark(shift_ > 0);
  }

  /// The agent's tile just after and just before the move in which it enters its cell.
  struct Held {
    const Tile& after;
    const Tile& before;
  };

  [[nodiscard]] bool may_step(Cell from, Direction direction, Moment entered, const Held& held) {
    const bool in_tile = Layout::in_one_tile(from, cell_);
    const Spot spot = Layout::spot_of(from);
    if (!(in_tile ? held.before : entry_at(from, now_).cells).has(spot)) {
      return false;
    }
    const Motion& motion = wave().motion();
    if (direction >= 4 && !motion.may_step(motion.layout().place_of(from), direction)) {
      return false;
    }
    // A mover that swaps with a straight step makes `from` deadly, and the move would have dropped that.
    const bool cannot_swap = direction < 4 && drops_cut_cells_ && in_tile && held.after.has(spot);
    return cannot_swap || !wave().hazards().is_cut(cell_, direction, entered.tick);
  }

  /// Whether the wave may have been beside the cell for a while before it got in.
  [[nodiscard]] bool was_held_up(Moment entered, const History::Entry& entry) const {
    const History& history = wave().history();
    const History::Entry& before = history.entry(entry.previous);
    const Tile& earlier = before.tick + 1 < entered.tick ? before.cells : history.entry(before.previous).cells;
    return (earlier & spots_beside[Layout::spot_of(cell_)]).any();
  }

  void take_back(const SideSteps::Debt& debt) {
    if (debt.link == nullptr) {
      step_back({debt.step_tick, 1}, nullptr);
      return;
    }
    add_step(debt.step_tick);
    now_ = {debt.step_tick, Moment::before_steps};
    cell_ = debt.link->from;
  }

  /// Keeps straight on where it can. But where the wave was held up, and within a repeated lap, it goes to the cell
  /// that has been safe the longest, so that the plan waits there and does not walk about.
  /// `entry` is the one that added the cell, unless that was slow.
  void step_back(Moment entered, const History::Entry* entry) {
    add_step(entered.tick);
    now_ = {entered.tick, entered.phase - 1};
    const bool has_entry = wave().mode().waits && entry != nullptr;
    const Held held = has_entry ? Held{entry->cells, wave().history().entry(entry->previous).cells}
                                : Held{entry_at(cell_, entered).cells, entry_at(cell_, now_).cells};
    const bool seeks_safe_cell = has_entry && (shift_ > 0 || was_held_up(entered, *entry));
    Direction best = may_step(behind(heading_), heading_, entered, held) ? heading_ : no_direction;
    Moment best_since = seeks_safe_cell && best != no_direction ? held_since(behind(best)) : Moment{forever, 0};
    const Direction count = wave().mode().gait.diagonal ? 8 : 4;
    for (Direction direction = 0; direction < count && (seeks_safe_cell || best == no_direction); ++direction) {
      if (const Cell from = behind(direction); direction != heading_ && may_step(from, direction, entered, held)) {
        if (const Moment since = seeks_safe_cell ? held_since(from) : before_time; since < best_since) {
          best = direction;
          best_since = since;
        }
      }
    }
    if (best == no_direction) {
      throw std::logic_error("a cell of the wave has no way in");
    }
    cell_ = behind(best);
    heading_ = best < 4 ? best : 0;
  }

  [[nodiscard]] Cell behind(Direction direction) const {
    return {cell_.x - directions[direction].x, cell_.y - directions[direction].y};
  }

  void add_step(Tick tick) {
    memory_.make_room(steps_);
    steps_.push_back({cell_, tick + shift_});
  }

  PlainWave* wave_;
  /// Those not yet passed.
  std::span<const Jump> jumps_;
  Meter* meter_;
  Reservation memory_;
  /// Whether a move drops every cell from which a straight step is forbidden, since that is deadly in its own tick.
  bool drops_cut_cells_;
  Cell cell_;
  /// In the history's time; the plan's is `shift_` later, which is above 0 only within a jump.
  Moment now_;
  Tick shift_ = 0;
  Direction heading_ = 0;
  std::vector<Step> steps_;
};

/// An agent that may not wait has a step for nearly every tick, so a plan too long to hold is known at once.
void refuse_endless_plan(PlainWave& wave, Tick last_tick, Budget& budget) {
  if (const auto jumps = wave.history().jumps(); !wave.mode().waits && !jumps.empty()) {
    const Speed speed = wave.mode().speed.steps() > wave.mode().speed.ticks() ? Speed{} : wave.mode().speed;
    const WideTick steps = steps_within(speed, std::max<Tick>(last_tick - jumps[0].from, 0));
    Reservation(budget).add(narrowed(steps * sizeof(Step)));
  }
}

}  // namespace

std::vector<Step> trace(PlainWave& wave, Cell cell, Moment moment, Meter& meter) {
  refuse_endless_plan(wave, moment.tick, meter.budget());
  return Tracer(wave, cell, moment, meter).run();
}

}  // namespace sidestep
