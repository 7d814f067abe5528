#include "core/search/sparse/probe.hpp"

#include <cassert>

#include "core/model/hash.hpp"
#include "core/model/portability.hpp"
#include "os/pages.hpp"

namespace sidestep {
namespace {

/// With up to so many ticks to spare, a probe tries every way, so that its failure is a proof.
constexpr std::uint32_t most_spare_for_proof = 2;

enum class End { found, none, gave_up };

/// States from which the goal cannot be reached in time. Ticks are counted from the agent's start.
class DeadEnds {
 public:
  [[nodiscard]] bool has(Place cell, std::size_t tick) const {
    return reach(tick) && keys_[slot_of(key_of(cell, tick))] != 0;
  }
  /// Whether any is as late as `tick`, which is above 0.
  [[nodiscard]] bool reach(std::size_t tick) const { return tick <= last_tick_; }

  void add(Place cell, std::size_t tick) {
    if (4 * ++count_ > keys_.size()) {
      for (const std::uint64_t key :
           std::exchange(keys_, std::vector<std::uint64_t>(std::max<std::size_t>(256, 4 * keys_.size())))) {
        keys_[slot_of(key)] = key;
      }
    }
    keys_[slot_of(key_of(cell, tick))] = key_of(cell, tick);
    last_tick_ = std::max(last_tick_, tick);
  }

 private:
  [[nodiscard]] static std::uint64_t key_of(Place cell, std::size_t tick) {
    return std::uint64_t{tick + 1} << 32U | cell;
  }
  [[nodiscard]] std::size_t slot_of(std::uint64_t key) const {
    std::size_t slot = scrambled(key) & (keys_.size() - 1);
    while (keys_[slot] != 0 && keys_[slot] != key) {
      slot = (slot + 1) & (keys_.size() - 1);
    }
    return slot;
  }

  std::vector<std::uint64_t> keys_;
  std::size_t count_ = 0;
  std::size_t last_tick_ = 0;
};

/// A depth-first search for a plan that arrives at one tick. It goes down the heuristic's bands and keeps straight on.
/// With ticks to spare it waits at once, but for a reserve that it spends on what it meets, or else near the goal.
template <Direction count>
class Probe {
 public:
  Probe(PlainWave& wave, const Heuristic& heuristic, bool settles_first, Meter& meter)
      : motion_(&wave.motion()),
        layout_(motion_->layout()),
        hazards_(&wave.hazards()),
        heuristic_(&heuristic),
        flood_(&heuristic.goal_flood()),
        meter_(&meter),
        memory_(meter.budget()),
        order_(motion_->ground().rules().order),
        settles_first_(settles_first),
        waits_(motion_->agent().wait),
        start_tick_(motion_->agent().start_tick),
        reserve_(4 + static_cast<std::uint32_t>(heuristic.steps()) / 16),
        patience_(16 + heuristic.known_tiles()) {}

  SIDESTEP_FLATTEN End run(Tick arrival) {
    const auto ticks = static_cast<std::uint32_t>(arrival - start_tick_);
    if (moves_.size() <= ticks) {
      memory_.add((ticks + 1 - moves_.size()) * sizeof(Move));
      moves_.resize(ticks + 1);
    }
    meter_->spend(ticks);
    DeadEnds dead_ends;
    State now{layout_.place_of(motion_->agent().start), static_cast<std::uint32_t>(heuristic_->steps()), 0};
    moves_[0] = {.heading = first_heading()};
    proves_ = ticks - now.distance <= most_spare_for_proof;
    for (;;) {
      if (now.tick == ticks && is_open_goal(now.place, arrival)) {
        return End::found;
      }
      if (now.tick < ticks && advance(now, ticks - now.tick, dead_ends)) {
        hurry(now, ticks, dead_ends);
      } else if (now.tick == 0) {
        return End::none;
      } else if (patience_-- == 0) {
        return End::gave_up;
      } else {
        dead_ends.add(now.place, now.tick);
        const Move last = moves_[now.tick];
        now = {last.waits ? now.place : layout_.step(now.place, opposite(last.heading)), now.distance + last.gain,
               now.tick - 1};
        meter_->spend(6);
      }
    }
  }

  [[nodiscard]] std::vector<Step> steps() {
    std::vector<Step> steps;
    os::reserve_in_huge_pages(steps, moves_.size());
    steps.resize(moves_.size());
    Step* next = steps.data();
    Cell cell = motion_->agent().start;
    Tick tick = start_tick_;
    for (const Move move : moves_) {
      cell = move.waits || tick == start_tick_ ? cell : neighbour_of(cell, move.heading);
      *next = {cell, tick++};
      next += move.waits ? 0 : 1;
    }
    steps.resize(static_cast<std::size_t>(next - steps.data()));
    return steps;
  }

 private:
  struct State {
    Place place;
    std::uint32_t distance;
    /// From the agent's start.
    std::uint32_t tick;
  };

  /// What the agent does in one tick.
  struct Move {
    Direction heading = 0;
    bool waits = false;
    /// How much nearer it gets.
    std::int8_t gain = 0;
    /// How many of the next tick's choices have been tried.
    std::uint8_t tried = 0;
  };

  /// Along the longer side of the way, so that one turn may do.
  [[nodiscard]] Direction first_heading() const {
    const Patch& patch = motion_->goal().cells().front();
    const Cell goal = motion_->layout().cell_at(patch.tile, patch.cells.first());
    const Cell start = motion_->agent().start;
    return std::abs(goal.x - start.x) >= std::abs(goal.y - start.y) ? Direction{goal.x < start.x}
                                                                    : 2 + Direction{goal.y < start.y};
  }

  [[nodiscard]] bool is_open_goal(Place place, Tick tick) const {
    const Target& goal = motion_->goal();
    return goal.counting(*find_patch(goal.cells(), place / no_spot), tick).has(place % no_spot);
  }

  [[nodiscard]] bool prefers_to_wait(std::uint32_t spare, std::uint32_t distance) const {
    constexpr std::uint32_t near_goal = 3;
    return waits_ && spare > 0 && (spare > reserve_ || distance <= near_goal);
  }

  /// Makes the next untried move that is safe, with `left` ticks to go.
  bool advance(State& now, std::uint32_t left, const DeadEnds& dead_ends) {
    Move& last = moves_[now.tick];
    const auto take = [&](Place to, Direction direction, int gain) {
      if (dead_ends.has(to, now.tick + 1) || !is_safe(now, to, direction, left == 1)) {
        return false;
      }
      const bool waits = direction == no_direction;
      now = {to, now.distance - gain, now.tick + 1};
      moves_[now.tick] = {waits ? last.heading : direction, waits, static_cast<std::int8_t>(gain)};
      return true;
    };
    std::uint8_t choice = 0;
    const auto is_new = [&] { return ++choice > last.tried && (last.tried = choice) != 0; };
    const auto step = [&](int gain) {
      const Tile* band = flood_->band(now.distance - gain);
      for (Direction turn = 0; turn < count; ++turn) {
        const Direction direction = last.heading ^ turn;
        if (const Place to = layout_.step(now.place, direction);
            is_new() && has(band, to) && take(to, direction, gain)) {
          return true;
        }
      }
      return false;
    };
    const std::uint32_t spare = left - now.distance;
    const auto wait = [&] { return waits_ && spare > 0 && is_new() && take(now.place, no_direction, 0); };
    const bool waits_first = prefers_to_wait(spare, now.distance);
    // It steps aside only when going back a little has not helped.
    constexpr std::uint32_t ticks_back = 3;
    const auto stray = [&] {
      return (proves_ || dead_ends.reach(now.tick + ticks_back)) &&
             ((spare > 0 && step(0)) || (spare > 1 && now.distance < heuristic_->known_steps() && step(-1)));
    };
    return (waits_first && wait()) || (now.distance > 0 && step(1)) || (!waits_first && wait()) || stray();
  }

  /// Goes straight on for as long as `advance` would.
  void hurry(State& now, std::uint32_t ticks, const DeadEnds& dead_ends) {
    constexpr std::uint32_t last_stretch = 4;
    if (prefers_to_wait(ticks - now.tick - now.distance, now.distance) || dead_ends.reach(now.tick + 1)) {
      return;
    }
    State here = now;
    const Direction heading = moves_[here.tick].heading;
    Move* moves = moves_.data();
    std::array bands{flood_->band(here.distance + 2), flood_->band(here.distance + 1), flood_->band(here.distance)};
    const Layout layout = layout_;
    for (; here.distance > last_stretch; bands = {bands[1], bands[2], bands[0]}) {
      const Place to = layout.step(here.place, heading);
      if (!has(bands[0], to) || !is_safe(here, to, heading, false)) {
        break;
      }
      moves[here.tick].tried = 1;
      here = {to, here.distance - 1, here.tick + 1};
      moves[here.tick] = {heading, false, 1};
    }
    now = here;
  }

  [[nodiscard]] bool is_safe(const State& now, Place to, Direction direction, bool is_last) {
    const Tick tick = start_tick_ + now.tick + 1;
    if (count > 4 && direction != no_direction &&
        !motion_->ground().may_pass_corner(now.place, direction, motion_->agent().corners)) {
      return false;
    }
    if (order_ != Order::together) [[unlikely]] {
      if (!(order_ == Order::hazards_first ? hazards_->allows(now.place, no_direction, tick)
                                           : hazards_->allows(to, no_direction, tick - 1))) {
        return false;
      }
      if (order_ == Order::agents_first && is_last && !settles_first_) {
        return direction == no_direction || !hazards_->is_cut(layout_.cell_at(to), direction, tick);
      }
    }
    return hazards_->allows(to, direction, tick);
  }

  const Motion* motion_;
  Layout layout_;
  HazardCache* hazards_;
  const Heuristic* heuristic_;
  const Flood* flood_;
  Meter* meter_;
  Reservation memory_;
  Order order_;
  bool settles_first_;
  bool waits_;
  Tick start_tick_;
  /// In ticks.
  std::uint32_t reserve_;
  /// The dead ends that it may still meet: a small part of what a wave would cost.
  std::size_t patience_;
  bool proves_ = false;
  /// By tick. The first has only a heading.
  std::vector<Move> moves_;
};

template <Direction count>
ProbeResult probe_with(PlainWave& wave, Heuristic& heuristic, Tick least, Tick last_tick, bool settles_first,
                       Meter& meter) {
  // A wave sleeps through a longer wait.
  constexpr Tick longest_wait = 1'024;
  const Tick soonest = wave.tick() + heuristic.steps();
  Probe<count> search(wave, heuristic, settles_first, meter);
  for (Tick tick = least; tick <= last_tick; ++tick) {
    const Tick spare = tick - soonest;
    if (spare > longest_wait) {
      return {tick};
    }
    heuristic.extend_to(
        static_cast<std::uint64_t>(heuristic.steps() + std::min<Tick>(spare, most_spare_for_proof) / 2));
    const End end = search.run(tick);
    if (end == End::found) {
      return {tick, true, wave.mode().keeps_history ? search.steps() : std::vector<Step>{}};
    }
    if (end == End::gave_up || spare > most_spare_for_proof) {
      return {tick};
    }
  }
  return {last_tick + 1};
}

}  // namespace

ProbeResult probe(PlainWave& wave, Heuristic& heuristic, Tick least, Tick last_tick, bool settles_first, Meter& meter) {
  assert(suits_probe(wave.motion()) && !wave.empty());
  return (wave.mode().gait.diagonal ? probe_with<8> : probe_with<4>)(wave, heuristic, least, last_tick, settles_first,
                                                                     meter);
}

}  // namespace sidestep
