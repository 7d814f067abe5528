#include <tuple>

#include "core/questions/fit.hpp"
#include "core/questions/lasting_rest.hpp"
#include "core/questions/maps.hpp"
#include "core/questions/questions.hpp"

namespace sidestep {
namespace {

/// Ranks the cells of an arrival map by their nearness to the goal: in steps if the start has a way there, else in a
/// straight line. Among equals the earliest is best, then the first in reading order.
class Nearest {
 public:
  Nearest(Search& search, const Motion& motion, TickTable& arrivals)
      : search_(&search),
        motion_(&motion),
        arrivals_(&arrivals),
        goal_(floor_among(motion.agent().goal, motion.ground(), search.meter)) {
    by_steps_ = search.flood_from(goal_, motion, FloodArea::Kind::backward).extend_to(motion.agent().start).has_value();
    // They are walls, or it fits on none of them.
    if (goal_.empty()) {
      to_tile_set(motion.agent().goal, motion.layout(), search.meter, goal_);
      const auto on_floor = [&](const Patch& patch) { return patch.cells & motion.ground().map_floor()[patch.tile]; };
      if (!motion.agent().radius &&
          std::ranges::any_of(goal_, [&](const Patch& patch) { return on_floor(patch).any(); })) {
        std::ranges::for_each(goal_, [&](Patch& patch) { patch.cells = on_floor(patch); });
      }
    }
    if (!by_steps_) {
      find_rim();
    }
  }

  /// Settles the few cells that are fewest steps from the goal, each by a search of its own, until one is reached.
  void settle_nearest() {
    constexpr std::size_t most_cells = 16;
    std::vector<std::pair<std::uint32_t, Cell>> cells;
    for (Flood& flood = search_->flood_from(goal_, *motion_, FloodArea::Kind::backward);
         by_steps_ && !flood.finished() && cells.size() < most_cells; flood.step()) {
      flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) {
        fresh.for_each([&](Spot spot) { cells.emplace_back(flood.steps(), motion_->layout().cell_at(tile, spot)); });
      });
    }
    Search without_plans(search_->workspace, search_->meter);
    without_plans.plans = false;
    std::uint32_t nearest = UINT32_MAX;
    for (const auto& [steps, cell] : std::span{cells}.first(std::min(cells.size(), most_cells))) {
      if (steps <= nearest) {
        const auto tick = solve_for_rest(without_plans, *motion_, cell).tick;
        arrivals_->settle_cell(cell, tick.value_or(TickMap::none));
        nearest = tick ? steps : nearest;
      }
    }
    narrow();
  }

  /// The best of the cells known to be reached. Those that are farther than it need not be settled.
  std::optional<Closest> narrow() {
    best_.reset();
    by_steps_ ? narrow_by_steps() : narrow_by_straight_line();
    if (!best_) {
      return std::nullopt;
    }
    const auto [distance, tick, y, x] = *best_;
    return Closest{.cell = {x, y}, .tick = tick};
  }

  /// The cells that the walls let the agent get to, from as near as the best on.
  [[nodiscard]] std::vector<RankedCell> ranked() const {
    const Layout& layout = motion_->layout();
    std::vector<Tile> joined(layout.size());
    Flood& flood = search_->flood_from({patch_of(motion_->agent().start, layout)}, *motion_, FloodArea::Kind::forward);
    flood.extend_to(UINT64_MAX);
    std::ranges::for_each(flood.touched(), [&](TileIndex tile) { joined[tile] = flood.reached(tile); });
    std::vector<RankedCell> cells;
    const auto add = [&](TileIndex tile, const Tile& some) {
      some.for_each([&](Spot spot) {
        const Cell cell = layout.cell_at(tile, spot);
        cells.push_back({by_steps_ ? flood.steps() : squared_distance(cell), cell});
      });
      search_->meter.spend(static_cast<std::size_t>(some.count()));
    };
    if (by_steps_) {
      for (search_->flood_from(goal_, *motion_, FloodArea::Kind::backward); !flood.finished(); flood.step()) {
        flood.for_each_fresh(add, joined.data());
      }
    } else {
      layout.for_each_tile([&](TileIndex tile, Cell) { add(tile, joined[tile]); });
    }
    const std::int64_t least = best_ ? std::get<0>(*best_) : 0;
    std::erase_if(cells, [&](RankedCell each) { return each.distance <= least && !is_reached(each.cell); });
    std::ranges::sort(cells, {}, [](RankedCell each) { return std::tuple{each.distance, each.cell.y, each.cell.x}; });
    return cells;
  }

 private:
  using Rank = std::tuple<std::int64_t, Tick, int, int>;

  [[nodiscard]] bool is_reached(Cell cell) const { return arrivals_->values().at(cell) != TickMap::none; }

  void offer(Cell cell, std::int64_t distance) {
    const Rank rank{distance, arrivals_->values().at(cell), cell.y, cell.x};
    best_ = is_reached(cell) && (!best_ || rank < *best_) ? rank : best_;
  }

  void narrow_by_steps() {
    for (Flood& flood = search_->flood_from(goal_, *motion_, FloodArea::Kind::backward); !flood.finished();
         flood.step()) {
      flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) {
        fresh.for_each([&](Spot spot) { offer(motion_->layout().cell_at(tile, spot), flood.steps()); });
        search_->meter.spend(8);
      });
      if (best_) {
        arrivals_->leave_open_only([&](TileIndex tile) { return flood.reached(tile); });
        return;
      }
    }
  }

  /// From outside, the nearest cell of a goal is on its rim.
  void find_rim() {
    const Layout& layout = motion_->layout();
    const auto in_goal = [&](Cell cell) {
      const Patch* patch = find_patch(goal_, layout.tile_of(cell));
      return patch != nullptr && patch->cells.has(Layout::spot_of(cell));
    };
    for (const Patch& patch : goal_) {
      patch.cells.for_each([&](Spot spot) {
        const auto [x, y] = layout.cell_at(patch.tile, spot);
        if (!in_goal({x - 1, y}) || !in_goal({x + 1, y}) || !in_goal({x, y - 1}) || !in_goal({x, y + 1})) {
          rim_.push_back({x, y});
        }
      });
      search_->meter.spend(1'024);
    }
  }

  [[nodiscard]] std::int64_t squared_distance(Cell cell) const {
    std::int64_t least = INT64_MAX;
    for (const Cell other : rim_) {
      const std::int64_t dx = cell.x - other.x;
      const std::int64_t dy = cell.y - other.y;
      least = std::min(least, dx * dx + dy * dy);
    }
    search_->meter.spend(1 + rim_.size() / 8);
    return least;
  }

  void narrow_by_straight_line() {
    for (Cell cell; cell.y < arrivals_->values().height; ++cell.y) {
      for (cell.x = 0; cell.x < arrivals_->values().width; ++cell.x) {
        if (is_reached(cell)) {
          offer(cell, squared_distance(cell));
        }
      }
    }
    arrivals_->leave_open_only([&](TileIndex tile) {
      Tile as_near{};
      arrivals_->unsettled()[tile].for_each([&](Spot spot) {
        const bool farther = best_ && squared_distance(motion_->layout().cell_at(tile, spot)) > std::get<0>(*best_);
        as_near |= spot_tiles[farther ? no_spot : spot];
      });
      return as_near;
    });
  }

  Search* search_;
  const Motion* motion_;
  TickTable* arrivals_;
  TileSet goal_;
  bool by_steps_;
  std::vector<Cell> rim_;
  std::optional<Rank> best_;
};

}  // namespace

std::optional<Closest> closest(Search& search, const Dangers& dangers, const Agent& agent) {
  const Motion motion(dangers, agent, Aim::roam, search.meter);
  TickTable arrivals(dangers.ground(), TickTable::Better::earlier, search.meter);
  Nearest nearest(search, motion, arrivals);
  // A wave would go through every inventory on its way.
  if (motion.has_state_rules() && search.last_tick == far_future) {
    nearest.settle_nearest();
  }
  if (!arrivals.is_settled()) {
    find_arrivals(search, motion, arrivals, [&] { nearest.narrow(); });
  }
  std::optional<Closest> best = nearest.narrow();
  if (!best) {
    return std::nullopt;
  }
  Search with_plans(search.workspace, search.meter);
  with_plans.plans = true;
  best->steps = solve_for_rest(with_plans, motion, best->cell).steps;
  // Nobody lasts longer after a plan than before it.
  if (const Tick after = lasts_after(search, motion, best->steps, best->tick); after != forever) {
    if (const Tick most = lasts_through(search, motion); after < most) {
      best = first_lasting_rest(with_plans, motion, nearest.ranked(), most);
    }
  }
  if (best && !search.plans) {
    best->steps.clear();
  }
  return best;
}

}  // namespace sidestep
