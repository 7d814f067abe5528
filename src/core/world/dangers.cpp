#include "core/world/dangers.hpp"

#include "core/model/limits.hpp"
#include "core/model/validate.hpp"
#include "core/world/lookup.hpp"

namespace sidestep {

Hazard as_hazard(const Gate& gate) { return Timed{gate.name, gate.cells, gate.shut, gate.every, gate.key}; }

Dangers::Dangers(std::shared_ptr<const Ground> ground, View view) : view_(view) {
  sources_.push_back({Timeline(std::move(ground), {view.margin, view.clearance, no_direction, view.body})});
}

Key Dangers::key_of(const Cells& until) {
  if (until.empty()) {
    return no_key;
  }
  auto key = std::find(keys_.begin(), keys_.end(), until);
  key = key != keys_.end() ? key : std::find(keys_.begin(), keys_.end(), Cells{});
  const auto index = static_cast<std::size_t>(key - keys_.begin());
  if (index == limits::keys) {
    throw InputError("the different keys and switches are over the limit of " + std::to_string(limits::keys));
  }
  (key == keys_.end() ? keys_.emplace_back() : *key) = until;
  return static_cast<Key>(index);
}

std::size_t Dangers::source_for(Key key, Direction cut) {
  const auto found = std::find_if(sources_.begin(), sources_.end(),
                                  [&](const Source& source) { return source.unless == key && source.cut() == cut; });
  const auto index = static_cast<std::size_t>(found - sources_.begin());
  if (found == sources_.end()) {
    const Widening widening{view_.margin, cut == no_direction || view_.body ? view_.clearance : 0, cut, view_.body};
    sources_.push_back({Timeline(base().shared_ground(), widening), key});
  }
  return index;
}

// With a margin, the cells on which a mover is deadly forbid nearly every swap with it. Two kinds are left: crossing
// diagonals, and stepping ahead of a fast mover under `agents_first`. A robot cannot swap at all, but the tests of its
// cells cover only straight steps on plain floor.
void Dangers::sources_for(HazardOrGate danger, std::vector<std::size_t>& indices) {
  const Key key = key_of(until_of(*danger.hazard));
  const auto use = [&](Direction cut) { indices.push_back(source_for(key, cut)); };
  indices.clear();
  use(no_direction);
  if (view_.body) {
    for (Direction cut = ground().costs().all_one() ? 4 : 0; cut < view_.body->direction_count(); ++cut) {
      use(cut);
    }
    return;
  }
  const auto* mover = std::get_if<Mover>(danger.hazard);
  if (view_.margin == 0 || mover == nullptr || ground().rules().swaps == Swaps::allowed) {
    return;
  }
  const bool straight = ground().rules().order == Order::agents_first && mover->speed.steps() > mover->speed.ticks();
  const bool diagonal = view_.diagonal && steps_diagonally(*mover);
  for (Direction direction = 0; direction < no_direction; ++direction) {
    if (direction < 4 ? straight : diagonal) {
      use(direction);
    }
  }
}

void Dangers::add(std::span<const HazardOrGate> dangers, Reservation& memory, Meter& meter) {
  std::vector<std::vector<HazardOrGate>> by_source;
  std::vector<std::size_t> indices;
  for (const HazardOrGate danger : dangers) {
    sources_for(danger, indices);
    by_source.resize(sources_.size());
    meter.spend(keys_.size() / 2);
    for (const std::size_t index : indices) {
      by_source[index].push_back(danger);
    }
  }
  for (std::size_t index = 0; index < by_source.size(); ++index) {
    if (!by_source[index].empty()) {
      sources_[index].timeline.add(by_source[index], memory, meter);
    }
  }
}

void Dangers::remove(HazardOrGate danger, Reservation& memory, Meter& meter) {
  std::vector<std::size_t> indices;
  sources_for(danger, indices);
  for (const std::size_t index : indices) {
    sources_[index].timeline.remove(danger, memory, meter);
  }
  drop_empty_sources();
}

void Dangers::drop_empty_sources() {
  const auto is_empty = [](const Source& source) { return source.timeline.size() == 0; };
  for (const Source& source : sources_) {
    if (is_empty(source) && source.unless != no_key && source.cut() == no_direction) {
      keys_[source.unless] = {};
    }
  }
  sources_.erase(std::remove_if(sources_.begin() + 1, sources_.end(), is_empty), sources_.end());
}

Tick Dangers::longest_period() const {
  Tick longest = 0;
  for (const Source& source : sources_) {
    if (const auto& periods = source.timeline.periods(); !periods.empty()) {
      longest = std::max(longest, periods.rbegin()->first);
    }
  }
  return longest;
}

void Dangers::find_threats(const IndexSet& keys, TileIndex tile, const Tile& cells, Tick from, const ThreatSink& sink,
                           Meter& meter) const {
  for (const Source& source : sources_) {
    if (source.exists_for(keys) && source.cut() == no_direction) {
      sidestep::find_threats(source.timeline, tile, cells, from, sink, meter);
    }
  }
}

Tick Dangers::next_deadly_tick(const IndexSet& keys, Cell cell, Tick from, Meter& meter) const {
  Tick first = forever;
  const auto note = [&](const Threat& threat) {
    first = threat.cells.any() ? std::min(first, std::max(threat.during.first, from)) : first;
  };
  find_threats(keys, layout().tile_of(cell), spot_tiles[Layout::spot_of(cell)], from, note, meter);
  return first;
}

}  // namespace sidestep
