#include <cassert>
#include <stdexcept>

#include "core/search/layered/forward_wave.hpp"

namespace sidestep {

/// Walks back through the journal. Where the search jumped, it goes round the lap before the jump again and again,
/// until it is on a cell where the agent can wait a whole lap.
class JournalTracer {
 public:
  explicit JournalTracer(ForwardWave& wave)
      : wave_(&wave), motion_(&wave.motion()), journal_(&wave.journal_), memory_(wave.meter_->budget()) {}

  std::vector<Step> run(Node& node, Spot spot, bool a_tick_ago) {
    const Tick tick = a_tick_ago ? wave_->tick() - 1 : wave_->tick();
    Need need{.node = &node, .cell = motion_->layout().cell_at(node.map_tile->tile, spot), .leaves = tick + 1};
    need.before = {journal_->end(), journal_->laps().size(), 0};
    need.begun_by = tick;
    need.rested_by = a_tick_ago ? forever : tick;
    for (;; wave_->meter_->spend(8)) {
      forget_later(need);
      const Found found = best_of_kind(need, find(need));
      const Record& record = *found.record;
      if (record.kind == Record::start || record.kind == Record::step || record.kind == Record::link) {
        memory_.make_room(steps_);
        steps_.push_back({need.cell, time_of(found).tick});
      }
      if (record.kind == Record::start) {
        std::reverse(steps_.begin(), steps_.end());
        return std::move(steps_);
      }
      refuse_endless_plan(found.at);
      need = need_of(need, found);
      last_direction_ = record.direction;
    }
  }

 private:
  /// A point in the plan's past: the journal's times before `end`, in a lap of the last of `jumps` jumps if `shift` is
  /// above 0. The plan's ticks are `shift` later than the journal's.
  struct Position {
    std::uint32_t end = 0;
    std::size_t jumps = 0;
    Tick shift = 0;
  };

  /// The state that the rest of the plan starts from, in the plan's time.
  struct Need {
    Node* node = nullptr;
    Cell cell;
    Position before{};
    Tick begun_by = forever;
    /// It first rests in a tick from `rested_from` to this.
    Tick rested_by = forever;
    /// It steps at this instant, facing this way.
    std::optional<Effort> instant{};
    Direction heading = any_heading;
    // For an agent that may not wait.
    Tick rested_from = 0;
    /// It has had no need to step before this tick.
    Tick leaves = 0;
    /// Its debt ends just at the instant.
    bool mid_tick = false;
  };

  struct Found {
    const Record* record = nullptr;
    Position at;
  };

  [[nodiscard]] Journal::Time time_of(const Found& found) const {
    const Journal::Time& time = journal_->time_of(*found.record);
    return {time.instant + motion_->end_of(found.at.shift), time.tick + found.at.shift};
  }

  [[nodiscard]] bool meets(const Need& need, const Found& found) const {
    const Record& record = *found.record;
    const MapTile& map_tile = *need.node->map_tile;
    auto [paid, begun] = time_of(found);
    Tick rested = begun;
    const bool appears_owing = record.kind == Record::start && paid > motion_->end_of(begun);
    if (record.kind == Record::step || record.kind == Record::link) {
      paid += record.kind == Record::link
                  ? motion_->link_cost(map_tile.links_into[record.from])
                  : motion_->step_cost(motion_->ground().costs().at(map_tile.tile, Layout::spot_of(need.cell)),
                                       motion_->kind_of(record.direction));
      rested = motion_->tick_reaching(paid);
    } else if (appears_owing) {
      rested = motion_->tick_reaching(paid);
    } else if (record.kind == Record::dwell) {
      rested += motion_->dwell(wave_->inventories_[record.from].stage);
    }
    if (begun > need.begun_by) {
      return false;
    }
    const bool steps = record.kind == Record::step || record.kind == Record::link || appears_owing;
    if (need.mid_tick && steps) {
      return wave_->mode().waits ? is_ready(need, record, paid) : paid == *need.instant;
    }
    if (rested > need.rested_by) {
      return false;
    }
    return wave_->mode().waits
               ? is_ready(need, record, paid)
               : !need.mid_tick && rested >= need.rested_from && must_leave_by(need, record, rested) >= need.leaves;
  }

  [[nodiscard]] bool is_ready(const Need& need, const Record& record, Effort paid) const {
    return !need.instant || paid + motion_->turn_cost(record.direction, need.heading) <= *need.instant;
  }

  /// For an agent that may not wait, and has come to rest in the tick `rested`.
  [[nodiscard]] Tick must_leave_by(const Need& need, const Record& record, Tick rested) const {
    if (const auto dwell = motion_->dwell_on(*need.node->inventory, patch_of(need.cell, motion_->layout()))) {
      return saturated_sum(rested, dwell->dwell);
    }
    const Speed speed = wave_->mode().speed;
    return record.standing != 0 ? forever : ticks_for(speed, steps_within(speed, rested) + 1);
  }

  /// So that reading back costs O(1) a record. A lap that is still to be gone round is kept.
  void forget_later(const Need& need) const {
    const std::uint32_t end = need.before.shift > 0 ? journal_->laps()[need.before.jumps - 1].end : need.before.end;
    while (need.node->records != nullptr && need.node->records->time >= end) {
      need.node->records = need.node->records->previous;
    }
  }

  /// Where to go on from the start of a stretch of the journal. If `stood_a_lap`, the agent can stand through the jump.
  [[nodiscard]] static Position before_seam(Position at, const Journal::Lap& lap, bool stood_a_lap) {
    if (stood_a_lap) {
      return {lap.first, at.jumps - 1, 0};
    }
    const Tick shift = at.shift == 0 ? lap.jump.to - lap.jump.from : at.shift - lap.jump.lap;
    return {lap.end, shift == 0 ? at.jumps - 1 : at.jumps, shift};
  }

  /// The last record that meets the need.
  [[nodiscard]] Found find(const Need& need) const {
    const Spot spot = Layout::spot_of(need.cell);
    const Record* newest = need.node->records;
    bool whole_lap = false;
    for (Position at = need.before;;) {
      const Journal::Lap* lap = at.jumps > 0 ? &journal_->laps()[at.jumps - 1] : nullptr;
      const std::uint32_t first = lap == nullptr ? 0 : at.shift > 0 ? lap->first : lap->end;
      bool came = false;
      const Record* record = newest;
      for (; record != nullptr && record->time >= first; record = record->previous) {
        if (record->time < at.end && record->cells.has(spot)) {
          came = true;
          if (const Found found{record, {record->time + 1, at.jumps, at.shift}}; meets(need, found)) {
            return found;
          }
        }
        wave_->meter_->spend(1);
      }
      if (lap == nullptr) {
        throw std::logic_error("a cell of the wave has no way in");
      }
      newest = at.shift == 0 ? record : newest;
      at = before_seam(at, *lap, whole_lap && !came);
      whole_lap = at.shift > 0;
    }
  }

  /// Among the steps that entered the cell together, the one that keeps straight on. Within a repeated lap it is
  /// instead the one from the cell that has been safe the longest.
  [[nodiscard]] Found best_of_kind(const Need& need, Found best) const {
    const bool seeks_safe_cell = best.at.shift > 0 && wave_->mode().waits;
    const auto age_of = [&](const Found& found) {
      return seeks_safe_cell ? time_of(find(need_of(need, found))).tick
                             : Tick{found.record->direction != last_direction_};
    };
    const Found first = best;
    for (const Record* record = first.record->previous;
         record != nullptr && record->time == first.record->time && first.record->kind <= Record::link &&
         record->kind <= Record::link;
         record = record->previous) {
      if (const Found other{record, first.at}; record->kind != Record::start &&
                                               record->cells.has(Layout::spot_of(need.cell)) && meets(need, other) &&
                                               age_of(other) <= age_of(best)) {
        best = other;
      }
    }
    return best;
  }

  /// What must have come before a record.
  [[nodiscard]] Need need_of(Need need, const Found& found) const {
    const Record& record = *found.record;
    const auto [instant, tick] = time_of(found);
    if (record.kind == Record::rest || record.kind == Record::dwell) {
      need.node = &wave_->find_node(record.from, need.node->map_tile->tile);
      need.before = found.at;
      need.begun_by = need.rested_by = need.rested_from = tick;
      need.leaves = 0;
      need.mid_tick = false;
      return need;
    }
    const bool is_link = record.kind == Record::link;
    const Cell from = is_link ? need.node->map_tile->links_into[record.from].from
                              : Cell{need.cell.x - directions.at(record.direction).x,
                                     need.cell.y - directions.at(record.direction).y};
    return {.node = &wave_->find_node(need.node->layer_id, motion_->layout().tile_of(from)),
            .cell = from,
            .before = found.at,
            .rested_by = tick - 1,
            .instant = instant,
            .heading = motion_->turns() ? static_cast<Direction>(record.direction) : any_heading,
            .leaves = tick,
            .mid_tick = instant != motion_->end_of(tick - 1)};
  }

  /// A plan that has gone round a lap so often will go round all the rest, so its size is known.
  void refuse_endless_plan(Position at) {
    constexpr Tick many_laps = 4'096;
    if (at.jumps != jumps_left_ || at.shift == 0) {
      jumps_left_ = at.shift == 0 ? 0 : at.jumps;
      steps_before_laps_ = steps_.size();
    } else if (const Jump jump = journal_->laps()[at.jumps - 1].jump;
               (jump.to - jump.from - at.shift) / jump.lap > many_laps) {
      const WideTick steps = WideTick{steps_.size() - steps_before_laps_} * at.shift / (jump.to - jump.from - at.shift);
      Reservation(wave_->meter_->budget()).add(narrowed(steps * sizeof(Step)));
    }
  }

  ForwardWave* wave_;
  const Motion* motion_;
  const Journal* journal_;
  Reservation memory_;
  std::vector<Step> steps_;
  unsigned last_direction_ = no_direction;
  std::size_t jumps_left_ = 0;
  std::size_t steps_before_laps_ = 0;
};

std::vector<Step> trace(ForwardWave& wave, Node& node, Spot spot, bool a_tick_ago) {
  assert(wave.mode().keeps_history);
  return JournalTracer(wave).run(node, spot, a_tick_ago);
}

}  // namespace sidestep
