#include "fleet/roadmap.hpp"

#include "core/model/portability.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

/// With a turn, a step must not go all the way round the buckets.
constexpr int most_plain_steps = 62;
/// Going round a cell takes two steps more.
constexpr int toll_in_steps = 3;

std::uint8_t in_plain_steps(CostId cost, const Costs& costs) {
  return static_cast<std::uint8_t>(
      std::min<std::int64_t>(costs.numerator(cost) / costs.denominator(), most_plain_steps));
}

/// Dijkstra's search, backward. A turn costs at most one step, so a cell needs only its least distance and the axes
/// that give it.
class DistanceSearch {
 public:
  DistanceSearch(Roadmap& roadmap, const Motion& motion, const std::vector<std::uint8_t>& costs, bool turns,
                 std::vector<std::uint32_t>& codes, Roadmap::Buckets& buckets)
      : roadmap_(&roadmap),
        ground_(&motion.ground()),
        entering_(roadmap.ways(motion).entering.data()),
        costs_(costs.data()),
        width_(ground_->grid().width()),
        across_(turns ? 1 : both_axes),
        upright_(turns ? 2 : both_axes),
        has_other_steps_(motion.direction_count() == 8 || !ground_->links().empty()),
        buckets_(&buckets) {
    codes.assign(costs.size(), UINT32_MAX);
    codes_ = codes.data();
    for (std::size_t bucket = 0; bucket < buckets.size(); ++bucket) {
      tails_[bucket] = buckets[bucket].data();
      ends_[bucket] = tails_[bucket] + buckets[bucket].size();
    }
  }

  /// Returns a distance that is greater than any.
  std::uint32_t run(std::span<const CellId> target) {
    for (const CellId cell : target) {
      reach(cell, both_axes);
    }
    std::uint32_t distance = 0;
    for (std::uint32_t last = 0; distance < std::min<std::size_t>(last + tails_.size(), farthest); ++distance) {
      CellId* const first = (*buckets_)[distance % tails_.size()].data();
      const std::span cells(first, std::exchange(tails_[distance % tails_.size()], first));
      last = cells.empty() ? last : distance;
      for (const CellId cell : cells) {
        if (costs_[cell] == 0) {
          codes_[cell] = 0;
          closed_.push_back(cell);
        } else if (codes_[cell] >> 2U == distance) {
          reach_neighbours(cell);
        }
      }
    }
    std::ranges::for_each(closed_, [this](CellId cell) { codes_[cell] = UINT32_MAX; });
    return distance;
  }

 private:
  static constexpr std::uint32_t both_axes = 3;
  static constexpr std::uint32_t farthest = TargetDistances::no_way - 2 * most_plain_steps;

  SIDESTEP_NOINLINE void make_room(std::size_t bucket) {
    std::vector<CellId>& cells = (*buckets_)[bucket];
    const std::size_t count = cells.size();
    cells.resize(2 * count + 64);
    tails_[bucket] = cells.data() + count;
    ends_[bucket] = cells.data() + cells.size();
  }

  void reach(std::size_t cell, std::uint32_t code) {
    const std::uint32_t known = codes_[cell];
    if ((code | both_axes) < known) {
      const std::size_t bucket = (code >> 2U) % tails_.size();
      if (tails_[bucket] == ends_[bucket]) [[unlikely]] {
        make_room(bucket);
      }
      *tails_[bucket]++ = static_cast<CellId>(cell);
      codes_[cell] = code;
    } else {
      codes_[cell] = known | ((known ^ code) <= both_axes ? code : 0);
    }
  }

  void reach_neighbours(CellId cell) {
    const std::uint32_t code = codes_[cell];
    const unsigned ways = entering_[cell];
    const std::uint32_t entered = (code & ~both_axes) + 4 * costs_[cell];
    const std::uint32_t across = entered + (~code & 1U) * 4 + across_;
    const std::uint32_t upright = entered + (~code & 2U) * 2 + upright_;
    (ways & 1U) != 0 ? reach(cell - 1, across) : void();
    (ways & 2U) != 0 ? reach(cell + 1, across) : void();
    (ways & 4U) != 0 ? reach(cell - width_, upright) : void();
    (ways & 8U) != 0 ? reach(cell + width_, upright) : void();
    if (has_other_steps_) {
      reach_otherwise(cell);
    }
  }

  SIDESTEP_NOINLINE void reach_otherwise(CellId cell) {
    const std::uint32_t code = codes_[cell] | both_axes;
    for (unsigned diagonals = entering_[cell] & 0xF0U; diagonals != 0; diagonals &= diagonals - 1) {
      const auto step = static_cast<Direction>(std::countr_zero(diagonals));
      reach(roadmap_->beside(cell, opposite(step)), code + 4 * costs_[cell]);
    }
    const Place place = roadmap_->place_of(cell);
    for (const LinkStep& link : ground_->links_into(place / no_spot, place % no_spot)) {
      reach(roadmap_->id_of(link.from), code + 4 * in_plain_steps(link.cost, ground_->costs()));
    }
  }

  const Roadmap* roadmap_;
  const Ground* ground_;
  const std::uint8_t* entering_;
  const std::uint8_t* costs_;
  std::size_t width_;
  /// The axes that a step along each counts as.
  std::uint16_t across_;
  std::uint16_t upright_;
  bool has_other_steps_;
  std::uint32_t* codes_ = nullptr;
  Roadmap::Buckets* buckets_;
  std::array<CellId*, std::tuple_size_v<Roadmap::Buckets>> tails_{};
  decltype(tails_) ends_{};
  /// Those that were reached, but may not be entered.
  std::vector<CellId> closed_;
};

}  // namespace

Roadmap::Roadmap(const World& world, Tick first_tick, Meter& meter, std::optional<std::vector<HazardOrGate>> dangers)
    : world_(&world),
      ground_(&WorldAccess::dangers(world).ground()),
      only_(std::move(dangers)),
      meter_(&meter),
      memory_(meter.budget()),
      first_tick_(first_tick),
      width_(ground_->grid().width()) {
  std::ranges::transform(directions, offsets_.begin(), [this](Cell way) { return id_of(way); });
  ground_->layout().for_each_tile([this](TileIndex tile, Cell) { floor_count_ += ground_->floor()[tile].count(); });
}

const Dangers& Roadmap::dangers_for(const Agent& agent) {
  const Dangers::View view = Dangers::View::of(agent);
  if (const auto known = std::ranges::find(views_, view, &Dangers::view); known != views_.end()) {
    return *known;
  }
  if (!only_) {
    return views_.emplace_back(*WorldAccess::dangers_for(*world_, agent, meter_->budget()));
  }
  Dangers dangers = WorldAccess::no_dangers(*world_, view, memory_, meter_->budget());
  dangers.add(*only_, memory_, *meter_);
  return views_.emplace_back(std::move(dangers));
}

Direction Roadmap::direction_of(CellId from, CellId to) const {
  const Cell left = cell_of(from);
  const Cell entered = cell_of(to);
  const bool touch = std::max(std::abs(left.x - entered.x), std::abs(left.y - entered.y)) == 1;
  return touch ? direction_between(left, entered) : no_direction;
}

const Roadmap::Ways& Roadmap::ways(const Motion& motion) {
  const std::tuple key{&motion.ground(), motion.agent().moves, motion.agent().corners};
  if (const auto known = ways_.find(key); known != ways_.end()) {
    return known->second;
  }
  meter_->spend(floor_count_);
  memory_.add(2 * cell_count());
  Ways ways{std::vector<std::uint8_t>(cell_count()), std::vector<std::uint8_t>(cell_count())};
  motion.layout().for_each_tile([&](TileIndex tile, Cell origin) {
    const TileSteps steps = motion.steps_into(tile);
    for (Direction direction = 0; direction < motion.direction_count(); ++direction) {
      steps.entering[direction].for_each([&](Spot spot) {
        const Cell cell = Layout::cell_at(origin, spot);
        if (const Cell from = neighbour_of(cell, opposite(direction));
            has(motion.ground().floor(), motion.layout().place_of(from))) {
          ways.entering[id_of(cell)] |= static_cast<std::uint8_t>(1U << direction);
          ways.leaving[id_of(from)] |= static_cast<std::uint8_t>(1U << direction);
        }
      });
    }
  });
  return ways_[key] = std::move(ways);
}

const std::uint32_t* Roadmap::floor_index() {
  if (floor_index_.empty()) {
    memory_.add((2 * cell_count() + floor_count_) * sizeof(std::uint32_t));
    floor_index_.resize(cell_count());
    floor_cells_.reserve(floor_count_);
    // By tile, so that cells which are near each other are so in the tables too.
    ground_->layout().for_each_tile([this](TileIndex tile, Cell origin) {
      ground_->floor()[tile].for_each([&](Spot spot) {
        const CellId cell = id_of(Layout::cell_at(origin, spot));
        floor_index_[cell] = static_cast<std::uint32_t>(floor_cells_.size());
        floor_cells_.push_back(cell);
      });
    });
  }
  return floor_index_.data();
}

/// Calls `visit(patch, tick)` for cells that are deadly for good from a tick.
template <class Visitor>
void Roadmap::for_each_closing(const Motion& motion, const IndexSet& keys, Visitor visit) {
  if (!has_any_danger(motion.dangers())) {
    return;
  }
  motion.layout().for_each_tile([&](TileIndex tile, Cell) {
    const Tile& floor = motion.ground().floor()[tile];
    const auto note = [&](const Threat& threat) {
      if (threat.during.end == forever && !threat.recurs) {
        visit(Patch{tile, threat.cells & floor}, threat.during.first);
      }
    };
    motion.dangers().find_threats(keys, tile, floor, 0, note, *meter_);
  });
}

std::vector<Tick> Roadmap::closing_ticks(const Motion& motion, const IndexSet& keys) {
  std::vector<Tick> ticks(cell_count(), forever);
  for_each_closing(motion, keys, [&](const Patch& patch, Tick tick) {
    patch.cells.for_each([&](Spot spot) {
      Tick& closes = ticks[id_of(motion.layout().cell_at(patch.tile, spot))];
      closes = std::min(closes, tick);
    });
  });
  return ticks;
}

Roadmap::Floor& Roadmap::floor_for(const Motion& motion, const IndexSet& keys) {
  std::pair key{&motion.dangers(), keys};
  if (const auto known = floors_.find(key); known != floors_.end()) {
    return known->second;
  }
  std::vector<Tile> open(motion.ground().floor(), motion.ground().floor() + motion.layout().size());
  for_each_closing(motion, keys, [&](const Patch& patch, Tick tick) {
    open[patch.tile] &= tick <= first_tick_ + 1 ? ~patch.cells : Tile::full();
  });
  memory_.add(open.size() * sizeof(Tile));
  return floors_[std::move(key)] = {std::move(open)};
}

const Tile* Roadmap::open_floor(const Motion& motion, const IndexSet& keys) {
  return floor_for(motion, keys).open.data();
}

const std::vector<std::uint8_t>& Roadmap::costs_for(const Motion& motion, const IndexSet& keys, bool with_tolls) {
  Floor& floor = floor_for(motion, keys);
  std::vector<std::uint8_t>& table = with_tolls ? floor.costs_with_tolls : floor.costs;
  if (!table.empty()) {
    return table;
  }
  memory_.add(cell_count());
  std::vector<std::uint8_t> entries(cell_count());
  const Costs& costs = motion.ground().costs();
  motion.layout().for_each_tile([&](TileIndex tile, Cell origin) {
    floor.open[tile].for_each([&](Spot spot) {
      entries[id_of(Layout::cell_at(origin, spot))] = in_plain_steps(costs.at(tile, spot), costs);
    });
  });
  if (with_tolls) {
    const std::vector<std::uint8_t> bare = entries;
    const auto charge = [&](CellId cell, int toll) {
      entries[cell] =
          static_cast<std::uint8_t>(bare[cell] == 0 ? 0 : std::min<int>(bare[cell] + toll, most_plain_steps));
    };
    std::ranges::for_each(tolls_, [&](CellId cell) { charge(cell, toll_in_steps); });
    for_each_closing(motion, keys, [&](const Patch& patch, Tick) {
      patch.cells.for_each(
          [&](Spot spot) { charge(id_of(motion.layout().cell_at(patch.tile, spot)), most_plain_steps); });
    });
  }
  return table = std::move(entries);
}

const TargetDistances& Roadmap::distances(const Motion& motion, const IndexSet& keys, const TileSet& target,
                                          Measure measure) {
  std::vector<CellId> cells;
  for (const Patch& patch : target) {
    patch.cells.for_each([&](Spot spot) { cells.push_back(id_of(motion.layout().cell_at(patch.tile, spot))); });
  }
  const std::vector<std::uint8_t>& costs = costs_for(motion, keys, measure == Measure::guide);
  const bool turns = measure == Measure::effort && motion.turn_cost(0, 2) >= motion.unit_cost();
  std::optional<Tables>& kept = tables_.at(static_cast<std::size_t>(measure));
  Tables& tables = kept ? *kept : kept.emplace(meter_->budget());
  decltype(tables.by_target)::key_type key{&ways(motion), &costs, turns, cells};
  if (const auto known = tables.by_target.find(key); known != tables.by_target.end()) {
    return known->second;
  }
  TargetDistances table;
  table.floor_index_ = floor_index();
  meter_->spend(floor_count_ / 2);
  const bool is_far = DistanceSearch(*this, motion, costs, turns, codes_, buckets_).run(cells) >= UINT16_MAX >> 2U;
  tables.memory.add(floor_count_ * (is_far ? 4 : 2) + cells.size() * sizeof(CellId));
  table.low_.resize(floor_count_);
  std::ranges::transform(floor_cells_, table.low_.begin(),
                         [this](CellId cell) { return static_cast<std::uint16_t>(codes_[cell]); });
  if (is_far) {
    table.high_.resize(floor_count_);
    std::ranges::transform(floor_cells_, table.high_.begin(),
                           [this](CellId cell) { return static_cast<std::uint16_t>(codes_[cell] >> 16U); });
  }
  return tables.by_target[std::move(key)] = std::move(table);
}

}  // namespace sidestep
