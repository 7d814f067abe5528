#include "core/search/heuristic/goal_efforts.hpp"

#include "base/pointers.hpp"

namespace sidestep {

constexpr std::size_t most_tiles_for_efforts = 256;
/// Times the cheapest step. It bounds the buckets.
constexpr int most_dearest_step = 256;

bool GoalEfforts::suits(const Motion& motion) {
  const Costs& costs = motion.ground().costs();
  return !motion.turns() && motion.layout().real_tiles() <= most_tiles_for_efforts && !motion.ground().has_one_way() &&
         motion.ground().links().empty() && costs.count() <= most_costs &&
         motion.step_cost(costs.highest(), 1) <= most_dearest_step * motion.unit_cost();
}

void GoalEfforts::start(const Motion& motion, Shortcuts& shortcuts, Meter& meter) {
  motion_ = &motion;
  charge_.cover(motion.layout().size() * (sizeof(TileSteps) + no_spot * (sizeof(std::int64_t) + sizeof(Place))),
                meter.budget());
  meter.spend(32 * motion.layout().real_tiles());
  asked_.goal = motion.goal().cells();
  asked_.gait = gait_of(motion.agent());
  write_step_efforts(motion, asked_.step_efforts);
  const std::shared_ptr<const Ground>& ground = motion.dangers().base().shared_ground();
  if (!have_one_owner(ground, ground_) || asked_ != subject_) {
    ground_.reset();
    subject_ = asked_;
    restart(motion.layout());
    ground_ = ground;
  } else {
    shortcuts.count(Shortcut::kept_flood);
  }
}

unsigned GoalEfforts::best_steps(Place from) const {
  unsigned best = 0;
  for (Direction step = 0; step < motion_->direction_count(); ++step) {
    const Place to = from + offsets_[from % no_spot][opposite(step)];
    if (const std::int64_t gain = efforts_[from] - efforts_[to]; gain > 0) {
      const TileSteps& steps = tiles_[to / no_spot];
      const bool is_best = gain == subject_.step_efforts[steps.costs[to % no_spot]][step / 4];
      best |= steps.entering[to % no_spot] & unsigned{is_best} << step;
    }
  }
  return best;
}

void GoalEfforts::restart(const Layout& layout) {
  if (layout_ != layout) {
    layout_ = {};
    efforts_.assign(layout.size() * no_spot, no_way);
    tiles_.assign(layout.size(), {});
    offsets_.resize(no_spot);
    for (Place spot = 0, first = layout.index(0, 0) * no_spot; spot < no_spot; ++spot) {
      for (Direction step = 0; step < 8; ++step) {
        offsets_[spot][step] = static_cast<std::int32_t>(layout.step(first + spot, opposite(step)) - first - spot);
      }
    }
    layout_ = layout;
  }
  layout.for_each_tile([&](TileIndex tile, Cell) {
    tiles_[tile].is_read = false;
    std::fill_n(&efforts_[std::size_t{tile} * no_spot], no_spot, no_way);
  });
  const auto& step_efforts = subject_.step_efforts;
  shift_ = static_cast<unsigned>(std::bit_width(static_cast<std::uint64_t>(step_efforts.front()[0]))) - 1;
  buckets_.resize(std::bit_ceil(static_cast<std::size_t>(step_efforts.back()[1] >> shift_) + 2));
  std::ranges::for_each(buckets_, &std::vector<Place>::clear);
  for (const Patch& patch : subject_.goal) {
    patch.cells.for_each([&](Spot spot) { efforts_[buckets_[0].emplace_back(patch.tile * no_spot + spot)] = 0; });
  }
  waiting_ = buckets_[0].size();
  settled_below_ = 0;
}

SIDESTEP_NOINLINE void GoalEfforts::read(TileIndex tile) {
  const auto entering = motion_->steps_into(tile).entering;
  std::array<std::uint64_t, no_spot / 8> bytes{};
  for (Direction step = 0; step < motion_->direction_count(); ++step) {
    const auto plane = std::bit_cast<std::array<std::uint8_t, no_spot / 8>>(entering[step]);
    for (std::size_t i = 0; i < plane.size(); ++i) {
      bytes[i] |= bits_as_bytes(plane[i]) << step;
    }
  }
  tiles_[tile].entering = std::bit_cast<decltype(TileSteps::entering)>(bytes);
  motion_->ground().costs().write_ids(tile, tiles_[tile].costs);
  tiles_[tile].is_read = true;
}

void GoalEfforts::settle(Place place) {
  // It is of no use if memory runs out on the way.
  auto ground = std::exchange(ground_, {});
  for (; efforts_[place] >= settled_below_ && waiting_ > 0; settled_below_ += std::int64_t{1} << shift_) {
    empty_bucket(buckets_[static_cast<std::size_t>(settled_below_ >> shift_) & (buckets_.size() - 1)]);
  }
  ground_ = std::move(ground);
}

void GoalEfforts::empty_bucket(std::vector<Place>& bucket) {
  std::int64_t* const efforts = efforts_.data();
  const std::int64_t least = settled_below_;
  const std::size_t last_bucket = buckets_.size() - 1;
  const unsigned shift = shift_;
  std::size_t added = 0;
  for (const Place to : bucket) {
    if (efforts[to] < least) {
      continue;
    }
    const TileSteps& steps = tiles_[to / no_spot];
    if (!steps.is_read) [[unlikely]] {
      read(to / no_spot);
    }
    const auto& offsets = offsets_[to % no_spot];
    const auto [straight, diagonal] = subject_.step_efforts[steps.costs[to % no_spot]];
    const std::array offers{efforts[to] + straight, efforts[to] + diagonal};
    // Which steps help cannot be predicted, so they are sorted out without branches.
    unsigned better = 0;
    for (unsigned step = 0; step < 4; ++step) {
      better |= unsigned{offers[0] < efforts[to + offsets[step]]} << step;
    }
    for (unsigned step = 4; step < 8 && subject_.gait.diagonal; ++step) {
      better |= unsigned{offers[1] < efforts[to + offsets[step]]} << step;
    }
    for (better &= steps.entering[to % no_spot]; better != 0; better &= better - 1) {
      const int step = std::countr_zero(better);
      const Place from = to + offsets[step];
      const std::int64_t offer = offers[step / 4];
      if (std::exchange(efforts[from], offer) >> shift != offer >> shift) {
        buckets_[static_cast<std::size_t>(offer >> shift) & last_bucket].push_back(from);
        ++added;
      }
    }
  }
  waiting_ += added - bucket.size();
  bucket.clear();
}

}  // namespace sidestep
