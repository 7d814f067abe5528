#include "core/search/states/energy_levels.hpp"

namespace sidestep {
namespace {

std::int64_t most_drains(const Motion& motion) {
  const Agent& agent = motion.agent();
  return std::max(agent.energy.value_or(0), agent.max_energy.value_or(0)) / motion.ground().effects().least_drain();
}

}  // namespace

bool EnergyLevels::suits(const Motion& motion) {
  constexpr std::int64_t most_pages = 32'768;
  constexpr std::int64_t most_levels = 64;
  return motion.drains() && motion.agent().drain == 0 &&
         most_drains(motion) <
             std::min(most_levels, 2 + most_pages / static_cast<std::int64_t>(motion.layout().real_tiles()));
}

EnergyLevels::EnergyLevels(const Motion& motion, const StepTable* direct, Flood& flood, Meter& meter)
    : motion_(&motion),
      meter_(&meter),
      memory_(meter.budget()),
      pages_(meter.budget()),
      least_drain_(motion.ground().effects().least_drain()) {
  const Ground& ground = motion.ground();
  const auto levels = static_cast<std::size_t>(most_drains(motion) + 1);
  memory_.add(motion.layout().size() * (2 * sizeof(Tile) + levels * sizeof(void*)));
  free_.resize(motion.layout().size());
  // From a refill on, energy is left out.
  std::vector<Seed> always;
  motion.layout().for_each_tile([&](TileIndex tile, Cell) {
    free_[tile] = ground.floor()[tile] &
                  (~ground.effects().draining(tile) | (ground.links().empty() ? Tile{} : ground.link_starts(tile)));
    (ground.effects().refilling(tile) & ground.floor()[tile]).for_each([&](Spot spot) {
      if (const std::uint32_t steps = direct->at(tile * no_spot + spot); steps != no_steps) {
        memory_.make_room(always);
        always.push_back({steps, {tile, spot_tiles[spot]}});
      }
    });
  });
  for (const Patch& patch : motion.goal().cells()) {
    always.push_back({0, patch});
  }
  std::ranges::stable_sort(always, {}, &Seed::steps);
  std::vector<Seed> seeds;
  while (levels_.size() < levels) {
    std::vector<Seed> all;
    all.reserve(seeds.size() + always.size());
    std::ranges::merge(always, seeds, std::back_inserter(all), {}, &Seed::steps, &Seed::steps);
    for (Seed& seed : levels_.empty() ? std::span{all} : std::span<Seed>{}) {
      seed.cells.cells &= free_[seed.cells.tile];
    }
    seeds = add_level(all, levels_.size() + 1 == levels, flood);
  }
}

std::vector<EnergyLevels::Seed> EnergyLevels::add_level(std::span<const Seed> seeds, bool is_last, Flood& flood) {
  const Layout& layout = motion_->layout();
  StepTable& table = levels_.emplace_back(layout, pages_);
  Reservation memory(meter_->budget());
  std::vector<Seed> next;
  std::vector<Tile> unseen(is_last ? 0 : layout.size());
  for (TileIndex tile = 0; tile < unseen.size(); ++tile) {
    unseen[tile] = motion_->ground().floor()[tile] & ~free_[tile];
  }
  const auto seed_next = [&](TileIndex tile, const Tile& beside, std::uint32_t steps) {
    if (const Tile cells = beside & unseen[tile]; cells.any()) {
      unseen[tile] &= ~cells;
      memory.make_room(next);
      next.push_back({steps + 1, {tile, cells}});
    }
  };
  FloodArea area = motion_->flood_area(FloodArea::Kind::backward);
  area.open = free_.data();
  flood.start(area, {}, *meter_);
  // The flood's own count stands still while it has nothing to do.
  for (std::uint32_t steps = 0; !seeds.empty() || !flood.finished(); flood.step(), ++steps) {
    steps = flood.finished() ? seeds[0].steps : steps;
    for (; !seeds.empty() && seeds[0].steps == steps; seeds = seeds.subspan(1)) {
      if (const auto& [tile, cells] = seeds[0].cells; (cells & ~flood.reached(tile)).any()) {
        flood.reach(tile, cells & ~flood.reached(tile));
      }
    }
    flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) {
      table.add(tile, fresh, steps);
      if (!is_last) {
        for_each_part_beside(layout, tile, fresh, area.gait.diagonal,
                             [&](TileIndex near, const Tile& cells) { seed_next(near, cells, steps); });
      }
    });
  }
  return next;
}

}  // namespace sidestep
