#include "core/search/wave/side_steps.hpp"

#include "core/search/wave/plain_wave.hpp"

namespace sidestep {

void SideSteps::start() {
  debts_.clear();
  paid_.clear();
  links_.clear();
  tiles_seen_ = 0;
  allowance_ = 1'024;
  is_busy_ = false;
}

void SideSteps::follow_move(PlainWave& wave, const Tile* before, Meter& meter) {
  hold_back_slow_cells(wave, before);
  take_links(wave, before);
  const std::size_t work = debts_.size() + links_.size() / 8;
  allowance_ += gave_up() ? 0 : 4 + 2 * std::ssize(wave.recent()) - static_cast<std::int64_t>(work);
  meter.spend(2 * work);
  pay_debts(wave, meter.budget());
  const Tile* cells = &wave.cells(0);
  is_busy_ = has_debts() || tiles_seen_ < wave.touched().size() ||
             std::ranges::any_of(links_, [cells](const auto& link) { return has(cells, link.first); });
}

void SideSteps::add_debt(const PlainWave& wave, Patch patch, CostId cost, const LinkStep* link) {
  // The cells that entered earlier in the same way will rest earlier, and whatever catches them catches these.
  for (const Debt& debt : debts_) {
    if (debt.patch.tile == patch.tile && debt.link == link) {
      patch.cells &= ~debt.patch.cells;
    }
  }
  if (patch.cells.any()) {
    const std::int64_t ticks = wave.motion().whole_ticks(cost);
    allowance_ = ticks == 0 ? -1 : allowance_;
    debts_.push_back({patch, wave.tick(), wave.tick() + ticks - 1, link});
  }
}

void SideSteps::hold_back_slow_cells(PlainWave& wave, const Tile* before) {
  const Costs& costs = wave.motion().ground().costs();
  const Tile* slow = costs.slow_cells();
  for (const TileIndex tile : slow != nullptr ? wave.recent() : std::span<const TileIndex>{}) {
    if (const Tile entered = slow[tile] & wave.cells(tile) & ~before[tile]; entered.any()) [[unlikely]] {
      wave.replace(tile, wave.cells(tile) ^ entered, 1);
      costs.for_each_part(tile, entered, [&](CostId cost, const Tile& part) {
        add_debt(wave, {tile, part}, cost, nullptr);
      });
    }
  }
}

void SideSteps::take_links(PlainWave& wave, const Tile* before) {
  const Motion& motion = wave.motion();
  for (; tiles_seen_ < wave.touched().size(); ++tiles_seen_) {
    for (const LinkStep& link : motion.ground().links_from(wave.touched()[tiles_seen_])) {
      links_.emplace_back(motion.layout().place_of(link.from), &link);
    }
  }
  for (const auto& [from, link] : links_) {
    if (has(before, from) && !wave.has(link->to) &&
        wave.hazards().allows(motion.layout().place_of(link->to), no_direction,
                              motion.order().entry_tick(wave.tick())) &&
        !wave.hazards().is_cut(*link, wave.tick())) {
      add_debt(wave, patch_of(link->to, motion.layout()), link->cost, link);
    }
  }
}

void SideSteps::pay_debts(PlainWave& wave, Budget& budget) {
  const Tick tick = wave.tick();
  for (Debt& debt : debts_) {
    auto& [tile, cells] = debt.patch;
    const bool rests = debt.rest_tick == tick;
    cells &= wave.hazards().safe(tile, rests ? wave.motion().order().entry_tick(tick) : tick);
    cells &= rests ? ~wave.cells(tile) : Tile::full();
    if (rests && cells.any()) {
      wave.add(tile, cells);
      if (wave.mode().keeps_history) {
        charge_.cover_next(paid_, budget);
        paid_.push_back(debt);
      }
    }
  }
  std::erase_if(debts_, [tick](const Debt& debt) { return debt.rest_tick <= tick || !debt.patch.cells.any(); });
}

const SideSteps::Debt* SideSteps::paid(Place place, Tick tick) const {
  for (const Debt& debt : std::ranges::equal_range(paid_, tick, {}, &Debt::rest_tick)) {
    if (debt.patch.tile == place / no_spot && debt.patch.cells.has(place % no_spot)) {
      return &debt;
    }
  }
  return nullptr;
}

}  // namespace sidestep
