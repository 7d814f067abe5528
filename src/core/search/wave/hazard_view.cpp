#include "core/search/wave/hazard_view.hpp"

#include "core/model/portability.hpp"

namespace sidestep {

void HazardView::start(const Motion& motion, const Relaxation& relaxation, Meter& meter) {
  sources_ = motion.dangers().sources();
  ground_ = &motion.ground();
  order_ = motion.order();
  relaxation_ = &relaxation;
  meter_ = &meter;
  base_.start(motion.dangers().base(), relaxation, no_horizon_, meter);
  others_.resize(std::max(others_.size(), sources_.size()));
  for (Other& other : others_) {
    other.started = false;
  }
  charge_.cover(motion.layout().size() * 4 * sizeof(std::uint32_t), meter.budget());
  for (; !listed_.empty(); listed_.pop_back()) {
    list_of_[listed_.back()] = 0;
  }
  lists_.clear();
  if (layout_ != motion.layout()) {
    layout_ = {};
    list_of_.reset(motion.layout().size());
    layout_ = motion.layout();
  }
}

void HazardView::release() {
  charge_.release();
  base_.release();
  for (const Other& other : others_) {
    if (other.cache) {
      other.cache->release();
    }
  }
}

std::span<const std::uint32_t> HazardView::sources_in(TileIndex tile) {
  if (list_of_[tile] == 0) [[unlikely]] {
    meter_->spend(sources_.size() / 2);
    lists_.push_back(0);
    const auto first = static_cast<std::uint32_t>(lists_.size());
    for (std::uint32_t index = 0; index < sources_.size(); ++index) {
      if (!sources_[index].timeline.may_affect(tile)) {
        continue;
      }
      if (Other& other = others_[index]; index > 0 && !other.started) {
        other.cache = other.cache ? std::move(other.cache) : std::make_unique<HazardCache>();
        other.cache->start(sources_[index].timeline, *relaxation_, no_horizon_, *meter_);
        other.started = true;
      }
      lists_.push_back(index);
      ++lists_[first - 1];
    }
    listed_.push_back(tile);
    list_of_[tile] = first;
  }
  return {lists_.data() + list_of_[tile], lists_[list_of_[tile] - 1]};
}

bool HazardView::has_hazards(const Inventory& held, TileIndex tile) {
  bool any = false;
  for_each_source(held, tile, [&any](HazardCache&, Direction) { any = true; });
  return any;
}

Tile HazardView::threatened(const Inventory& held, TileIndex tile, Tick from) {
  Tile cells{};
  for_each_source(held, tile, [&](HazardCache& source, Direction) {
    cells |= threatened_cells(source.timeline(), tile, from, *meter_);
  });
  return cells;
}

SafeCells HazardView::safe_cells(const Inventory& held, TileIndex tile, Tick tick) {
  const Tile& floor = ground_->floor()[tile];
  SafeCells cells{floor, Window::always()};
  for_each_source(held, tile, [&](HazardCache& source, Direction cut) {
    const Tile safe = source.safe(tile, tick);
    const Window calm = source.calm(source.view(tile));
    cells.safe &= cut == no_direction ? safe : floor;
    cells.during &= calm.contains(tick) ? calm : Window::only(tick);
    cells.has_cuts = cells.has_cuts || !calm.contains(tick) || (cut != no_direction && safe != floor);
    meter_->spend(2);
  });
  return cells;
}

void HazardView::drop_swaps(const Inventory& held, TileIndex tile, Tick tick, std::span<Tile> entered) {
  for_each_source(held, tile, [&](HazardCache& source, Direction cut) {
    if (cut < entered.size()) {
      entered[cut] &= source.safe(tile, tick);
    }
    for (EventReader& reader : source.readers(source.view(tile))) {
      if (const EventFrame* frame = reader.has_only_frames() ? source.frame(tile, reader, tick) : nullptr) {
        std::ranges::transform(entered, frame->cut, entered.begin(),
                               [](const Tile& cells, const Tile& swaps) { return cells & ~swaps; });
        continue;
      }
      source.for_each_event(tile, reader, tick, [&](const CellEvent& event) {
        if (event.cut_direction < entered.size()) {
          entered[event.cut_direction] &= ~spot_tiles[event.cut_to];
        }
      });
    }
  });
}

Periodicity HazardView::periodicity(const Inventory& held, TileIndex tile, Tick tick, Tick longest_rest) {
  Periodicity periodicity;
  for_each_source(held, tile, [&](HazardCache& source, Direction) {
    periodicity.include(source.periodicity(tile, tick, longest_rest));
  });
  return periodicity;
}

SIDESTEP_NOINLINE bool HazardView::all_allow(const Inventory& held, Place to, Direction direction, Tick tick) {
  bool allowed = has(ground_->floor(), to);
  for_each_source(held, to / no_spot, [&](HazardCache& source, Direction cut) {
    allowed = allowed && (cut == no_direction ? source.allows(to, direction, tick)
                                              : cut != direction || source.allows(to, no_direction, tick));
  });
  return allowed;
}

SIDESTEP_NOINLINE bool HazardView::is_cut(const Inventory& held, const LinkStep& link, Tick tick) {
  bool cut = false;
  for_each_source(held, link.to_tile, [&](HazardCache& source, Direction) { cut = cut || source.is_cut(link, tick); });
  return cut;
}

SIDESTEP_NOINLINE bool HazardView::lasts_in_turns(const Inventory& held, Place from, Place to, Direction direction,
                                                  Tick tick, bool ends_run) {
  if (!allows(held, order_.tests_cell_left ? from : to, no_direction, order_.entry_tick(tick))) {
    return false;
  }
  if (!order_.hazards_move_last || !ends_run) {
    return allows(held, to, direction, tick);
  }
  return direction == no_direction || !swaps(held, to, direction, tick);
}

bool HazardView::swaps(const Inventory& held, Place to, Direction direction, Tick tick) {
  bool swapped = false;
  for_each_source(held, to / no_spot, [&](HazardCache& source, Direction cut) {
    swapped = swapped || source.is_cut(layout_.cell_at(to), direction, tick) ||
              (cut == direction && !source.allows(to, no_direction, tick));
  });
  return swapped;
}

void HazardView::add_keys_that_matter(Place place, IndexSet& keys) {
  const TileIndex tile = place / no_spot;
  const auto touches = [&](const TileEvents& events) {
    return !events.pages().empty() || events.footprint(*meter_).has(place % no_spot);
  };
  for (const std::uint32_t index : sources_in(tile)) {
    const auto& [timeline, key, condition] = sources_[index];
    if (key != no_key && sources_[index].exists_for(keys) &&
        (!timeline.fields().empty() || !timeline.live_movers().empty() ||
         std::ranges::any_of(timeline.event_lists(tile), touches))) {
      keys.add(key);
    }
  }
}

}  // namespace sidestep
