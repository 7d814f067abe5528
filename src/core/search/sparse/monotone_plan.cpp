#include "core/search/sparse/monotone_plan.hpp"

#include <cassert>

namespace sidestep {
namespace {

/// These bound its work.
constexpr int most_steps = 2'048;
constexpr int most_turns = 24;
constexpr Tick most_ticks = 4'096;
/// On a shorter way to a goal that opens late, the probe is quicker.
constexpr int fewest_steps_with_wait = 64;

/// For each way of mirroring a tile and each count, the cells that are fewer steps than that from its first corner.
constexpr auto nearer_than = [] {
  std::array<std::array<Tile, 2 * tile_side>, 4> tables{};
  for (int steps = 0; steps < 2 * tile_side; ++steps) {
    Tile::Rows rows{};
    for (int row = 0; row < tile_side; ++row) {
      rows[row] = Tile::run(0, std::max(steps - row, 0) - 1);
    }
    for (int way = 0; way < 4; ++way) {
      tables[way][steps] = mirrored(Tile::of_rows(rows), way % 2 == 1, way >= 2);
    }
  }
  return tables;
}();

/// The rectangle between the ends of a plan, mirrored so that it is crossed eastward and southward.
class Rectangle {
 public:
  /// The plan's ticks and its two ends must be set.
  Rectangle(std::span<Step> plan, const Motion& motion, HazardView& hazards, Meter& meter)
      : plan_(plan),
        motion_(&motion),
        hazards_(&hazards),
        meter_(&meter),
        memory_(meter.budget()),
        sign_{plan.back().cell.x < plan[0].cell.x ? -1 : 1, plan.back().cell.y < plan[0].cell.y ? -1 : 1},
        ways_{direction_between({}, {sign_.x, 0}), direction_between({}, {0, sign_.y})},
        start_{(sign_.x > 0 ? plan[0].cell.x : ~plan[0].cell.x) & 15,
               (sign_.y > 0 ? plan[0].cell.y : ~plan[0].cell.y) & 15},
        end_{start_.x + std::abs(plan.back().cell.x - plan[0].cell.x),
             start_.y + std::abs(plan.back().cell.y - plan[0].cell.y)},
        stride_(end_.x / tile_side + 2) {
    const std::size_t size = stride_ * (end_.y / tile_side + 2);
    memory_.add(size * sizeof(Square));
    squares_.resize(size);
  }

  /// Sets the cells between the ends to a way with the fewest turns, if there is one.
  bool find_way() {
    set_timetable();
    const std::optional<bool> last_axis = flood();
    if (!last_axis) {
      return false;
    }
    Cell cell = end_;
    bool axis = *last_axis;
    for (Step* step = &plan_.back(); step != plan_.data(); --step) {
      step->cell = on_map(cell);
      if (has(&square_of(cell).turned[axis], Layout::spot_of(cell))) [[unlikely]] {
        axis = !axis;
      }
      cell = {cell.x - int{!axis}, cell.y - int{axis}};
    }
    assert(cell == start_);
    return true;
  }

  /// Whether there may be a way after all, with too many turns.
  [[nodiscard]] bool gave_up() const { return gave_up_; }

 private:
  /// One tile. Each array is by axis, x first.
  struct Square {
    /// The cells that a step may enter.
    std::array<Tile, 2> open;
    /// Those on which the agent can face that way, and of these the ones where it turns to do so.
    std::array<Tile, 2> facing;
    std::array<Tile, 2> turned;
    /// The last count of turns with which it may gain cells, plus one.
    int busy_until;
    bool is_read;
  };

  [[nodiscard]] Square& square_of(Cell cell) { return squares_[((cell.y >> 4) + 1) * stride_ + (cell.x >> 4) + 1]; }
  [[nodiscard]] Cell on_map(Cell cell) const {
    return {plan_[0].cell.x + sign_.x * (cell.x - start_.x), plan_[0].cell.y + sign_.y * (cell.y - start_.y)};
  }

  /// Allows one more turn in each round. Gives the axis on which it reaches the end.
  std::optional<bool> flood() {
    square_of(start_).busy_until = 1;
    square_of(start_).facing.fill(spot_tiles[Layout::spot_of(start_)]);
    for (int round = 0, busy = 1; busy > 0; ++round) {
      if (round == most_turns) {
        gave_up_ = true;
        break;
      }
      busy = 0;
      for (int y = 0; y <= end_.y; y += tile_side) {
        Square* square = &square_of({0, y});
        for (int x = 0; x <= end_.x; x += tile_side, ++square) {
          if (square->busy_until > round) {
            busy += static_cast<int>(advance(*square, {x, y}, round));
          }
        }
      }
      meter_->spend(2 * busy + squares_.size() / 8);
      for (const bool axis : {false, true}) {
        if (square_of(end_).facing[axis].has(Layout::spot_of(end_))) {
          return axis;
        }
      }
    }
    return std::nullopt;
  }

  /// Turns on the cells of the round before, and goes straight on from all. Returns whether the square gained any.
  bool advance(Square& square, Cell corner, int round) {
    if (!std::exchange(square.is_read, true)) {
      square.open = open_in(corner);
    }
    Square* const here = &square;
    const Tile either = square.facing[0] | square.facing[1];
    const std::array after{run_east(either, here[-1].facing[0], square.open[0]),
                           run_south(either, (here - stride_)->facing[1], square.open[1])};
    const auto gained = round == 0 ? after : std::array{after[0] ^ square.facing[0], after[1] ^ square.facing[1]};
    square.turned = {square.turned[0] | (either ^ square.facing[0]), square.turned[1] | (either ^ square.facing[1])};
    square.facing = after;
    if (corner.x + tile_side <= end_.x && extent_of(gained[0]).east) {
      here[1].busy_until = round + 1;
    }
    if (corner.y + tile_side <= end_.y && extent_of(gained[1]).south) {
      here[stride_].busy_until = round + 1;
    }
    const bool can_turn = after[0] != after[1];
    square.busy_until = round + 1 + static_cast<int>(can_turn);
    return can_turn;
  }

  [[nodiscard]] std::size_t slot(Tick tick) const { return static_cast<std::size_t>(tick - first_tick_); }

  void set_timetable() {
    const TickOrder order = motion_->order();
    first_tick_ = order.entry_tick(plan_[1].tick);
    by_tick_.resize(slot(plan_.back().tick) + 1, {most_steps + 1, 0});
    for (int step = 1; step < std::ssize(plan_); ++step) {
      for (Tick tick = ticks_on(step).first, end = ticks_on(step).end; tick < end; ++tick) {
        by_tick_[slot(tick)] = {std::min(by_tick_[slot(tick)].first, step), step + 1};
      }
    }
  }

  /// The ticks at which the cell of a step must be safe.
  [[nodiscard]] Window ticks_on(std::size_t step) const {
    const TickOrder order = motion_->order();
    const Tick leaves = step + 1 < plan_.size() ? plan_[step + 1].tick + Tick{order.tests_cell_left} : 0;
    return {order.entry_tick(plan_[step].tick), std::max(plan_[step].tick + 1, leaves)};
  }

  [[nodiscard]] std::array<Tile, 2> open_in(Cell corner) const {
    const Ground& ground = motion_->ground();
    const TileIndex tile = ground.layout().tile_of(on_map(corner));
    const Tile plain = ground.costs().slow_cells() == nullptr ? Tile::full() : ~ground.costs().slow_cells()[tile];
    const std::array closed = ground.floor()[tile].any() && motion_->dangers().base().may_affect(tile)
                                  ? closed_in(tile, corner.x + corner.y - start_.x - start_.y)
                                  : std::array<Tile, 2>{};
    const auto open = [&](int axis) {
      return mirrored(ground.straight_entries(ways_[axis])[tile] & plain & ~closed[axis], sign_.x < 0, sign_.y < 0);
    };
    return {open(0), open(1)};
  }

  /// By axis, the cells of a tile that the hazards close when the agent would be there. `first` steps lead to its
  /// nearest corner.
  [[nodiscard]] std::array<Tile, 2> closed_in(TileIndex tile, int first) const {
    const auto& nearer = nearer_than[int{sign_.x < 0} + 2 * int{sign_.y < 0}];
    const auto cells_in = [&](Tick from, Tick last) {
      return nearer[std::clamp(by_tick_[slot(last)].second - first, 0, 31)] &
             ~nearer[std::clamp(by_tick_[slot(from)].first - first, 0, 31)];
    };
    const unsigned flip = (sign_.x < 0 ? 0x0FU : 0) | (sign_.y < 0 ? 0xF0U : 0);
    std::array<Tile, 2> closed{};
    Tile deadly{};
    hazards_->base().for_each_danger(
        tile, {ticks_on(std::max(first, 1)).first, ticks_on(std::min<std::size_t>(first + 30, plan_.size() - 1)).end},
        [&](const Tile& cells, Window during) { deadly |= cells & cells_in(during.first, during.end - 1); },
        [&](const EventFrame& frame, Tick tick) {
          const Tile cells = cells_in(tick, tick);
          deadly |= frame.deadly & cells;
          closed = {closed[0] | (frame.cut[ways_[0]] & cells), closed[1] | (frame.cut[ways_[1]] & cells)};
        },
        [&, by_tick = by_tick_.data(), first_tick = first_tick_](const CellEvent& event, Tick tick) {
          const auto [least, end] = by_tick[tick - first_tick];
          const auto is_met = [&](Spot spot) {
            return (spot ^ flip) % 16 + (spot ^ flip) / 16 + first - least < static_cast<unsigned>(end - least);
          };
          if (is_met(event.deadly)) {
            deadly |= spot_tiles[event.deadly];
          }
          if (is_met(event.cut_to) && (event.cut_direction == ways_[0] || event.cut_direction == ways_[1])) {
            closed[event.cut_direction / 2] |= spot_tiles[event.cut_to];
          }
        });
    return {closed[0] | deadly, closed[1] | deadly};
  }

  std::span<Step> plan_;
  const Motion* motion_;
  HazardView* hazards_;
  Meter* meter_;
  Reservation memory_;
  Cell sign_;
  std::array<Direction, 2> ways_;
  Cell start_;
  Cell end_;
  std::size_t stride_;
  /// Row after row, with an empty row and column before them.
  std::vector<Square> squares_;
  /// From `first_tick_` on, the steps whose cells must be safe: the first and the one after the last.
  std::vector<std::pair<int, int>> by_tick_;
  Tick first_tick_ = 0;
  bool gave_up_ = false;
};

}  // namespace

SparseResult monotone_plan(const Motion& motion, Tick last_tick, HazardView& hazards, Meter& meter) {
  assert(suits_monotone_plan(motion));
  const Agent& agent = motion.agent();
  const Patch& goal = motion.goal().cells().front();
  const Cell end = motion.layout().cell_at(goal.tile, goal.cells.first());
  const int count = std::abs(end.x - agent.start.x) + std::abs(end.y - agent.start.y);
  const Tick spare = std::max<Tick>(motion.goal().opening_tick() - agent.start_tick - count, 0);
  const auto is_safe_at_start = [&](Tick tick) {
    return hazards.allows({}, motion.layout().place_of(agent.start), no_direction, tick);
  };
  if (count < (spare > 0 ? fewest_steps_with_wait : 2) || count > most_steps || spare > (agent.wait ? most_ticks : 0) ||
      agent.start_tick + count + spare > last_tick || !is_safe_at_start(agent.start_tick) ||
      (motion.order().tests_cell_left && !is_safe_at_start(agent.start_tick + 1))) {
    return {};
  }
  // It waits late, when most robots have parked, but where there are still many cells to choose from.
  const int waits_after = count - 2 * tile_side;
  std::vector<Step> steps(count + 1);
  for (int i = 0; i <= count; ++i) {
    steps[i] = {i == 0 ? agent.start : end, agent.start_tick + i + (i > waits_after ? spare : 0)};
  }
  if (Rectangle rectangle(steps, motion, hazards, meter); !rectangle.find_way()) {
    // It tries only one place for a wait, and under the other orders its picture closes a few cells too many.
    const bool proves = spare == 0 && !rectangle.gave_up() && motion.order().is_simultaneous();
    return {proves ? steps.back().tick + 1 : 0};
  }
  return {steps.back().tick, true, std::move(steps)};
}

}  // namespace sidestep
