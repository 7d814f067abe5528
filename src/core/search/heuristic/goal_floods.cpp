#include "core/search/heuristic/goal_floods.hpp"

#include "base/pointers.hpp"
#include "core/model/hash.hpp"

namespace sidestep {
namespace {

constexpr std::size_t most_kept_bytes = std::size_t{32} << 20U;
/// After so many goals that were not kept, all are forgotten, which makes room for those now in demand.
constexpr std::size_t most_misses = 4'096;

std::uint64_t hash_of(const TileSet& goal, Gait gait) {
  std::uint64_t hash = static_cast<std::uint64_t>(gait.corners) * 2 + static_cast<std::uint64_t>(gait.diagonal);
  for (const Patch& patch : goal) {
    hash = scrambled(scrambled(scrambled(hash) + patch.tile) + patch.cells.first()) + patch.cells.count();
  }
  return hash;
}

}  // namespace

void GoalFloods::release() {
  if (in_use_ != nullptr) {
    std::exchange(in_use_, nullptr)->release();
  }
}

void GoalFloods::forget() {
  entries_.clear();
  latest_.goal.clear();
  bytes_ = misses_ = 0;
}

GoalFloods::Entry& GoalFloods::entry_for(const FloodArea& area, const TileSet& goal, const Options& options) {
  const auto [place, is_new] = entries_.try_emplace(hash_of(goal, area.gait));
  Entry& entry = place->second;
  if (entry.flood != nullptr) {
    return entry;
  }
  const std::size_t bytes = Flood::bytes_for(area) + goal.size() * sizeof(Patch);
  if (is_new || (latest_.goal == goal && latest_.gait == area.gait) ||
      bytes_ + bytes > std::min<std::size_t>(most_kept_bytes, options.max_memory / 16)) {
    ++misses_;
    return latest_;
  }
  entry.flood = std::make_unique<Flood>(set_);
  bytes_ += bytes;
  return entry;
}

Flood& GoalFloods::from_goal(const Motion& motion, Shortcuts& shortcuts, Meter& meter) {
  release();
  const std::shared_ptr<const Ground>& ground = motion.dangers().base().shared_ground();
  if (!have_one_owner(ground, ground_) || misses_ >= most_misses) {
    forget();
    ground_ = ground;
  }
  FloodArea area = motion.flood_area(FloodArea::Kind::backward);
  area.banded = motion.is_reversible();
  const TileSet& goal = motion.goal().cells();
  // Only bands tell the distance of a cell that was reached earlier.
  Entry& entry = area.banded ? entry_for(area, goal, meter.budget().options()) : latest_;
  in_use_ = entry.flood.get();
  if (area.banded && shortcuts.is_on(Shortcut::kept_flood) && !goal.empty() && entry.goal == goal &&
      entry.gait == area.gait) {
    shortcuts.count(Shortcut::kept_flood);
    entry.flood->resume(area, meter);
  } else {
    entry.goal.clear();
    entry.flood->start(area, goal, meter);
    entry.gait = area.gait;
    entry.goal = goal;
  }
  return *entry.flood;
}

}  // namespace sidestep
