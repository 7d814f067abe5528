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

  SIDESTEP_NOINLINE void add(Place cell, std::size_t tick) {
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

/// A way down the bands of a flood to one of its sources.
struct Leg {
  Place start = 0;
  Tick start_tick = 0;
  const Flood* flood = nullptr;
  std::uint32_t steps = 0;
  /// The flood is known this far.
  std::uint64_t known_steps = 0;
  const TileSet* target = nullptr;
  bool ends_run = true;
};

/// A depth-first search for a plan that arrives at one tick. It goes down the bands and keeps straight on.
/// With ticks to spare it waits at once, but for a reserve that it spends on what it meets, or else near the goal.
template <Direction count>
class Probe {
 public:
  /// `patience` is the dead ends that it may meet: a small part of what a wave would cost.
  Probe(const ProbeTask& task, std::size_t patience, Meter& meter)
      : held(task.motion.first_inventory()),
        motion_(&task.motion),
        layout_(motion_->layout()),
        slow_(motion_->ground().costs().slow_cells()),
        hazards_(&task.hazards),
        meter_(&meter),
        memory_(meter.budget()),
        settles_first_(task.settles_first),
        waits_(motion_->agent().wait),
        patience_(patience) {}

  /// What the agent holds throughout a leg.
  Inventory held;

  SIDESTEP_FLATTEN End run(const Leg& leg, Tick arrival) {
    const auto ticks = static_cast<std::uint32_t>(arrival - leg.start_tick);
    leg_ = leg;
    reserve_ = 4 + leg.steps / 16;
    if (moves_.capacity() <= ticks) {
      memory_.add((ticks + 1 - moves_.capacity()) * sizeof(Move));
    }
    moves_.resize(ticks + 1);
    links_.clear();
    meter_->spend(ticks);
    DeadEnds dead_ends;
    State now{leg.start, leg.steps, 0};
    moves_[0] = {.heading = first_heading()};
    proves_ = ticks - now.distance <= most_spare_for_proof;
    for (;;) {
      if (now.tick == ticks &&
          (!leg.ends_run || motion_->goal_in(now.place / no_spot, held.keys, arrival).has(now.place % no_spot))) {
        end_ = now.place;
        return End::found;
      }
      if (now.tick < ticks && advance(now, ticks - now.tick, dead_ends)) {
        hurry(now, ticks, dead_ends);
      } else if (now.tick == 0) {
        return has_skipped_steps_ ? End::gave_up : End::none;
      } else if (patience_-- == 0) {
        return End::gave_up;
      } else {
        dead_ends.add(now.place, now.tick);
        take_back(now);
        meter_->spend(6);
      }
    }
  }

  /// Where the last leg that it found ends.
  [[nodiscard]] Place end() const { return end_; }

  /// Adds that leg to a plan, which must have its start.
  void append_to(std::vector<Step>& steps) const {
    Cell cell = steps.back().cell;
    const std::size_t before = steps.size();
    steps.resize(before + moves_.size());
    Step* next = steps.data() + before;
    Tick tick = leg_.start_tick;
    auto link = links_.begin();
    for (const Move move : std::span{moves_}.subspan(1)) {
      cell = move.kind == Kind::step   ? neighbour_of(cell, move.heading)
             : move.kind == Kind::link ? (*link++)->to
                                       : cell;
      *next = {cell, ++tick};
      next += move.kind <= Kind::link ? 1 : 0;
    }
    steps.resize(static_cast<std::size_t>(next - steps.data()));
  }

 private:
  struct State {
    Place place;
    std::uint32_t distance;
    /// From the leg's start.
    std::uint32_t tick;
  };

  enum class Kind : std::uint8_t { step, link, wait, pay };

  /// What the agent does in one tick.
  struct Move {
    Direction heading = 0;
    Kind kind = Kind::step;
    /// How much nearer it gets.
    std::int8_t gain = 0;
    /// How many of the next tick's choices have been tried.
    std::uint8_t tried = 0;
  };

  /// Along the longer side of the way, so that one turn may do.
  [[nodiscard]] Direction first_heading() const {
    const Patch& patch = leg_.target->front();
    const Cell goal = layout_.cell_at(patch.tile, patch.cells.first());
    const Cell start = layout_.cell_at(leg_.start);
    return std::abs(goal.x - start.x) >= std::abs(goal.y - start.y) ? Direction{goal.x < start.x}
                                                                    : 2 + Direction{goal.y < start.y};
  }

  [[nodiscard]] bool prefers_to_wait(std::uint32_t spare, std::uint32_t distance) const {
    constexpr std::uint32_t near_goal = 3;
    return waits_ && spare > 0 && (spare > reserve_ || distance <= near_goal);
  }

  void take_back(State& now) {
    while (moves_[now.tick].kind == Kind::pay) {
      --now.tick;
    }
    const Move last = moves_[now.tick--];
    now.distance += last.gain;
    if (last.kind == Kind::step) {
      now.place = layout_.step(now.place, opposite(last.heading));
    } else if (last.kind == Kind::link) {
      now.place = layout_.place_of(links_.back()->from);
      links_.pop_back();
    }
  }

  /// Makes a move that takes so many ticks, if it is safe and leaves the time to arrive.
  bool take(State& now, const Successor& next, int gain, std::uint32_t left, const DeadEnds& dead_ends) {
    const std::int64_t whole_ticks = next.cost == 0 ? 1 : motion_->whole_ticks(next.cost);
    has_skipped_steps_ = has_skipped_steps_ || whole_ticks == 0;
    if (whole_ticks == 0 || whole_ticks + now.distance - gain > left) {
      return false;
    }
    const auto ticks = static_cast<std::uint32_t>(whole_ticks);
    if (dead_ends.has(next.to, now.tick + ticks) || !is_safe(now, next.to, next.direction, left == 1) ||
        (next.link != nullptr && hazards_->is_cut(held, *next.link, leg_.start_tick + now.tick + 1))) {
      return false;
    }
    const Direction heading = next.direction == no_direction ? moves_[now.tick].heading : next.direction;
    for (std::uint32_t paid = 1; paid < ticks; ++paid) {
      if (!is_safe({next.to, 0, now.tick + paid}, next.to, no_direction, left == paid + 1)) {
        return false;
      }
      moves_[now.tick + paid + 1] = {heading, Kind::pay};
    }
    const Kind kind = next.link != nullptr ? Kind::link : next.direction == no_direction ? Kind::wait : Kind::step;
    moves_[now.tick + 1] = {heading, kind, static_cast<std::int8_t>(gain)};
    if (next.link != nullptr) {
      links_.push_back(next.link);
    }
    now = {next.to, now.distance - gain, now.tick + ticks};
    return true;
  }

  /// Makes the next untried move that is safe, with `left` ticks to go.
  bool advance(State& now, std::uint32_t left, const DeadEnds& dead_ends) {
    Move& last = moves_[now.tick];
    unsigned choice = 0;
    const auto is_new = [&] {
      has_skipped_steps_ = has_skipped_steps_ || choice >= UINT8_MAX;
      return ++choice > last.tried && choice <= UINT8_MAX && (last.tried = static_cast<std::uint8_t>(choice)) != 0;
    };
    const auto step = [&](int gain) {
      const Tile* band = leg_.flood->band(now.distance - gain);
      for (Direction turn = 0; turn < count; ++turn) {
        const Direction direction = last.heading ^ turn;
        if (const Place to = layout_.step(now.place, direction);
            is_new() && has(band, to) && may_step(now.place, direction) &&
            take(now, {to, direction, is_slow(to) ? motion_->cost_of(to) : 0}, gain, left, dead_ends)) {
          return true;
        }
      }
      bool taken = false;
      motion_->for_each_link(now.place, [&](const Successor& link) {
        taken = taken || (is_new() && has(band, link.to) && take(now, link, gain, left, dead_ends));
      });
      return taken;
    };
    const std::uint32_t spare = left - now.distance;
    const auto wait = [&] { return waits_ && spare > 0 && is_new() && take(now, {now.place}, 0, left, dead_ends); };
    const bool waits_first = prefers_to_wait(spare, now.distance);
    // It steps aside only when going back a little has not helped.
    constexpr std::uint32_t ticks_back = 3;
    const auto stray = [&] {
      return (proves_ || dead_ends.reach(now.tick + ticks_back)) &&
             ((spare > 0 && step(0)) || (spare > 1 && now.distance < leg_.known_steps && step(-1)));
    };
    return (waits_first && wait()) || (now.distance > 0 && step(1)) || (!waits_first && wait()) || stray();
  }

  /// Goes straight on over plain floor for as long as `advance` would.
  void hurry(State& now, std::uint32_t ticks, const DeadEnds& dead_ends) {
    constexpr std::uint32_t last_stretch = 4;
    if (prefers_to_wait(ticks - now.tick - now.distance, now.distance) || dead_ends.reach(now.tick + 1)) {
      return;
    }
    State here = now;
    const Direction heading = moves_[here.tick].heading;
    Move* moves = moves_.data();
    const Flood& flood = *leg_.flood;
    std::array bands{flood.band(here.distance + 2), flood.band(here.distance + 1), flood.band(here.distance)};
    const Layout layout = layout_;
    for (; here.distance > last_stretch; bands = {bands[1], bands[2], bands[0]}) {
      const Place to = layout.step(here.place, heading);
      if (!has(bands[0], to) || is_slow(to) || !may_step(here.place, heading) || !is_safe(here, to, heading, false)) {
        break;
      }
      moves[here.tick].tried = 1;
      here = {to, here.distance - 1, here.tick + 1};
      moves[here.tick] = {heading, Kind::step, 1};
    }
    now = here;
  }

  [[nodiscard]] bool is_slow(Place place) const { return slow_ != nullptr && has(slow_, place); }
  /// For a step onto a band, which shows that a straight one is possible.
  [[nodiscard]] bool may_step(Place from, Direction direction) const {
    return count == 4 || motion_->may_step(from, direction);
  }
  [[nodiscard]] bool is_safe(const State& now, Place to, Direction direction, bool is_last) {
    return hazards_->lasts_tick(held, now.place, to, direction, leg_.start_tick + now.tick + 1,
                                is_last && leg_.ends_run && !settles_first_);
  }

  const Motion* motion_;
  Layout layout_;
  const Tile* slow_;
  HazardView* hazards_;
  Meter* meter_;
  Reservation memory_;
  bool settles_first_;
  bool waits_;
  std::size_t patience_;
  Leg leg_;
  /// In ticks.
  std::uint32_t reserve_ = 0;
  bool proves_ = false;
  /// It has passed over a step whose cost is not whole, or one of very many links, so a failure proves nothing.
  bool has_skipped_steps_ = false;
  Place end_ = 0;
  /// By tick. The first has only a heading.
  std::vector<Move> moves_;
  /// Those that the moves take.
  std::vector<const LinkStep*> links_;
};

/// A wave sleeps through a longer wait.
constexpr Tick longest_wait = 1'024;

std::vector<Step> begun_plan(const ProbeTask& task, Tick ticks) {
  std::vector<Step> steps;
  os::reserve_in_huge_pages(steps, static_cast<std::size_t>(ticks) + 2);
  steps.push_back({task.motion.agent().start, task.motion.agent().start_tick});
  return steps;
}

template <Direction count>
SparseResult probe_goal(const ProbeTask& task, Heuristic& heuristic, Meter& meter) {
  const Motion& motion = task.motion;
  Leg leg{motion.layout().place_of(motion.agent().start),
          motion.agent().start_tick,
          &heuristic.goal_flood(),
          static_cast<std::uint32_t>(heuristic.steps()),
          0,
          &motion.goal().cells()};
  Probe<count> search(task, 16 + heuristic.known_tiles() / 3, meter);
  if (!task.hazards.allows(search.held, leg.start, no_direction, leg.start_tick)) {
    return {forever};
  }
  for (Tick tick = task.least; tick <= task.last_tick; ++tick) {
    const Tick spare = tick - leg.start_tick - leg.steps;
    if (spare > longest_wait) {
      return {tick};
    }
    heuristic.extend_to(leg.steps + static_cast<std::uint64_t>(std::min<Tick>(spare, most_spare_for_proof) / 2));
    leg.known_steps = heuristic.known_steps();
    const End end = search.run(leg, tick);
    if (end == End::found) {
      SparseResult result{tick, true};
      if (task.keeps_plan) {
        result.steps = begun_plan(task, tick - leg.start_tick);
        search.append_to(result.steps);
      }
      return result;
    }
    if (end == End::gave_up || spare > most_spare_for_proof) {
      return {tick};
    }
  }
  return {task.last_tick + 1};
}

template <Direction count>
SparseResult probe_route(const ProbeTask& task, Tour& tour, Flood& flood, Meter& meter) {
  const Motion& motion = task.motion;
  const std::vector<const StopGraph::Node*> route = tour.route();
  Leg leg{motion.layout().place_of(motion.agent().start), motion.agent().start_tick, &flood};
  Probe<count> search(task, 16 * route.size(), meter);
  if (route.empty() || task.least - leg.start_tick > tour.distance() + longest_wait ||
      !task.hazards.allows(search.held, leg.start, no_direction, leg.start_tick)) {
    return {task.least};
  }
  std::vector<Step> steps = begun_plan(task, task.least - leg.start_tick);
  for (const StopGraph::Node* stop : route) {
    search.held = motion.after_rest(std::move(search.held), steps.back().cell);
    FloodArea area = motion.flood_area(FloodArea::Kind::backward);
    area.open = tour.locks().open_for(search.held.keys);
    area.banded = true;
    flood.start(area, stop->cells, meter);
    const auto distance = flood.extend_to(steps.back().cell);
    leg.ends_run = stop == route.back();
    if (!distance || leg.start_tick + *distance > task.least ||
        (leg.ends_run && !motion.has_made_all_stops(search.held))) {
      return {task.least};
    }
    leg.known_steps = leg.steps = *distance;
    leg.target = &stop->cells;
    const Tick arrival = leg.ends_run ? task.least : leg.start_tick + leg.steps;
    if (search.run(leg, arrival) != End::found) {
      return {task.least};
    }
    search.append_to(steps);
    leg.start = search.end();
    leg.start_tick = arrival;
  }
  return {task.least, true, task.keeps_plan ? std::move(steps) : std::vector<Step>{}};
}

}  // namespace

SparseResult probe(const ProbeTask& task, Heuristic& heuristic, Meter& meter) {
  assert(suits_probe(task.motion) && !task.motion.has_layers());
  return (task.motion.direction_count() == 8 ? probe_goal<8> : probe_goal<4>)(task, heuristic, meter);
}

SparseResult probe(const ProbeTask& task, Tour& tour, Flood& flood, Meter& meter) {
  assert(suits_probe(task.motion) && task.least <= task.last_tick);
  return (task.motion.direction_count() == 8 ? probe_route<8> : probe_route<4>)(task, tour, flood, meter);
}

}  // namespace sidestep
