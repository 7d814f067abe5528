#include "core/search/states/safe_times.hpp"

namespace sidestep {

SafeTimes::SafeTimes(const Motion& motion, const Relaxation& relaxation, Meter& meter)
    : motion_(&motion), relaxation_(&relaxation), meter_(&meter), memory_(meter.budget()) {
  hazards_.start(motion, relaxation, meter);
  memory_.add(motion.layout().size() * sizeof(Sources));
  by_tile_.reset(motion.layout().size());
}

void SafeTimes::add_tile(TileIndex tile) {
  by_tile_[tile] = {static_cast<std::uint32_t>(sources_.size() + 1), 0};
  for (const std::uint32_t index : hazards_.sources_in(tile)) {
    memory_.add(sizeof(SourceInTile));
    SourceInTile& part = *sources_.emplace_back(std::make_unique<SourceInTile>());
    ++by_tile_[tile].count;
    part.source = index;
    part.tile = tile;
    part.closes.fill(forever);
    const auto note = [&part](const Threat& threat) {
      const bool lasts = threat.during.end == forever && !threat.recurs;
      part.touched |= threat.cells;
      part.passing |= lasts ? Tile{} : threat.cells;
      threat.cells.for_each([&](Spot spot) {
        part.closes[spot] = std::min(part.closes[spot], lasts ? threat.during.first : forever);
        part.clears[spot] = std::max(part.clears[spot], threat.recurs ? forever : threat.during.end);
      });
    };
    const Dangers::Source& source = motion_->dangers().sources()[index];
    if (source.cut() == no_direction) {
      find_threats(source.timeline, tile, motion_->ground().floor()[tile], 0, note, *meter_);
    }
    // Solid cycles also fill the cells into which a step could cross them.
    if (relaxation_->cycles == Relaxation::Cycles::solid && !source.timeline.periods().empty() &&
        source.cut() == no_direction) {
      part.touched = part.passing = motion_->ground().floor()[tile];
      part.clears.fill(forever);
    }
    meter_->spend(64);
  }
}

const SafeTimes::Block& SafeTimes::block_of(SourceInTile& part, Tick number) {
  constexpr std::size_t most_kept = 16'384;
  if (part.block_number == number) {
    return *part.block;
  }
  if (block_count_ == most_kept) {
    for (const auto& other : sources_) {
      other->blocks.clear();
      other->block_number = -1;
    }
    block_count_ = 0;
  }
  if (block_count_ == most_blocks_) {
    memory_.add(sizeof(Block) + 64);
    ++most_blocks_;
  }
  const auto [entry, is_new] = part.blocks.try_emplace(number);
  Block& block = entry->second;
  block_count_ += is_new ? 1 : 0;
  HazardCache& cache = hazards_.cache(part.source);
  for (Tick offset = 0; is_new && offset < block_ticks;) {
    const Tick tick = number * block_ticks + offset;
    const Tile deadly = part.passing & ~cache.safe(part.tile, tick);
    const Window calm = cache.calm(cache.view(part.tile));
    const Tick ticks = calm.contains(tick) ? std::min(calm.end - tick, block_ticks - offset) : 1;
    deadly.for_each([&](Spot spot) { block[spot] |= UINT64_MAX >> (block_ticks - ticks) << offset; });
    meter_->spend(8);
    offset += ticks;
  }
  part.block_number = number;
  return *(part.block = &block);
}

SafeTimes::Stretch SafeTimes::stretch_in(SourceInTile& part, Spot spot, Tick tick) {
  if (tick >= part.closes[spot]) {
    return {.safe = false};
  }
  if (!part.passing.has(spot) || tick >= part.clears[spot]) {
    return {.end = part.closes[spot]};
  }
  Tick number = tick / block_ticks;
  const std::uint64_t deadly = block_of(part, number)[spot] >> tick % block_ticks;
  const bool safe = (deadly & 1U) == 0;
  const std::uint64_t same = safe ? 0 : UINT64_MAX;
  if (const std::uint64_t changes = deadly ^ same >> tick % block_ticks; changes != 0) {
    return {safe, true, tick + std::countr_zero(changes)};
  }
  if (const std::uint64_t changes = block_of(part, ++number)[spot] ^ same; changes != 0) {
    return {safe, true, number * block_ticks + std::countr_zero(changes)};
  }
  const Tick last_seen = (number + 1) * block_ticks - 1;
  if (safe && relaxation_->stretches.empty()) {
    Tick end = forever;
    const auto note = [&](const Threat& threat) {
      end = threat.cells.any() ? std::min(end, threat.during.first) : end;
    };
    find_threats(motion_->dangers().sources()[part.source].timeline, part.tile, spot_tiles[spot], last_seen, note,
                 *meter_);
    return {.end = end};
  }
  HazardCache& cache = hazards_.cache(part.source);
  (void)cache.safe(part.tile, last_seen);
  const Window calm = cache.calm(cache.view(part.tile));
  const Tick end = calm.contains(last_seen) ? calm.end : last_seen + 1;
  return {safe, end == forever, end};
}

SafeTimes::Stretch SafeTimes::look_up(const Inventory& held, Place place, Tick tick) {
  const Sources& sources = by_tile_[place / no_spot];
  if (sources.first == 0) {
    add_tile(place / no_spot);
  }
  Stretch all;
  for (const auto& part : std::span{sources_}.subspan(sources.first - 1, sources.count)) {
    if (!part->touched.has(place % no_spot) || !motion_->dangers().sources()[part->source].exists_for(held.keys)) {
      continue;
    }
    const Stretch one = stretch_in(*part, place % no_spot, tick);
    if (all.safe ? !one.safe || one.end < all.end : !one.safe && one.end > all.end) {
      all = one;
    }
  }
  return all;
}

bool SafeTimes::swaps(const Inventory& held, Place to, Direction direction, Tick tick) {
  if (by_tile_[to / no_spot].count == 0) {
    return false;
  }
  // A mover that comes straight the other way has just been on the cell.
  const Dangers& dangers = motion_->dangers();
  if (direction < 4 && dangers.view().margin == 0 && !dangers.view().body && !dangers.has_bodies()) {
    if (const Stretch before = look_up(held, to, tick - 1); before.safe && before.end > tick) {
      return false;
    }
  }
  meter_->spend(4);
  return hazards_.swaps(held, to, direction, tick);
}

bool SafeTimes::all_periodicities(Tick tick, Tick longest_rest, const std::function<bool(const Periodicity&)>& visit) {
  return std::ranges::all_of(sources_, [&](const auto& part) {
    return visit(hazards_.cache(part->source).periodicity(part->tile, tick, longest_rest));
  });
}

}  // namespace sidestep
