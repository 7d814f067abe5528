#include "core/world/dangers.hpp"

#include "core/model/limits.hpp"
#include "core/model/validate.hpp"
#include "core/world/lookup.hpp"

namespace sidestep {

Condition Condition::of(HazardOrGate danger) {
  Condition condition = std::visit(
      [](const auto& kind) {
        return Condition{kind.while_, kind.unless};
      },
      *danger.hazard);
  if (const Gate* gate = danger.gate; gate != nullptr && !gate->spends.empty()) {
    condition = {.needs = {{gate->spends, 1}}, .lock = gate->name, .lock_cells = gate->cells};
  } else if (gate != nullptr) {
    condition.needs = gate->needs;
  }
  return condition;
}

Hazard as_hazard(const Gate& gate) {
  return Timed{gate.name, gate.cells, gate.shut, gate.every, gate.key, gate.while_, gate.unless};
}

Dangers::Dangers(std::shared_ptr<const Ground> ground, View view, Tick since) : view_(view), since_(since) {
  sources_.push_back({Timeline(std::move(ground), {view.margin, view.clearance, no_direction, view.body, since})});
}

void Dangers::set_ground(const std::shared_ptr<const Ground>& ground) {
  assert(view_ == View{});
  for (Source& source : sources_) {
    source.timeline.set_ground(ground);
  }
}

Key Dangers::free_key() {
  Key key = 0;
  while (key < keys_.size() && (!keys_[key].empty() || conditions_.contains(key))) {
    ++key;
  }
  if (key == limits::keys) {
    throw InputError("the different keys, switches and locks are over the limit of " + std::to_string(limits::keys));
  }
  keys_.resize(std::max<std::size_t>(keys_.size(), key + 1));
  return key;
}

Key Dangers::key_of(const Cells& until) {
  if (until.empty()) {
    return no_key;
  }
  const auto known = std::ranges::find(keys_, until);
  const Key key = known != keys_.end() ? static_cast<Key>(known - keys_.begin()) : free_key();
  keys_[key] = until;
  return key;
}

Key Dangers::key_of(Condition condition) {
  if (condition.empty()) {
    return no_key;
  }
  const auto known = std::ranges::find(conditions_, condition, &std::pair<const Key, Condition>::second);
  return known != conditions_.end() ? known->first : conditions_.emplace(free_key(), std::move(condition)).first->first;
}

std::size_t Dangers::source_for(Key key, Key condition, Direction cut) {
  const auto found = std::ranges::find_if(sources_, [&](const Source& source) {
    return source.unless == key && source.condition == condition && source.cut() == cut;
  });
  const auto index = static_cast<std::size_t>(found - sources_.begin());
  if (found == sources_.end()) {
    const Widening widening{view_.margin, cut == no_direction || view_.body ? view_.clearance : 0, cut, view_.body,
                            since_};
    sources_.push_back({Timeline(base().shared_ground(), widening), key, condition});
  }
  return index;
}

// With a margin, the cells on which a mover is deadly forbid nearly every swap with it. Three kinds are left: crossing
// diagonals, stepping ahead of a fast mover under `agents_first`, and leaving a lever that has just brought the mover
// back. A robot cannot swap at all, but the tests of its cells cover only straight steps on plain floor.
void Dangers::sources_for(HazardOrGate danger, std::vector<std::size_t>& indices) {
  const Key key = key_of(until_of(*danger.hazard));
  const Key condition = key_of(Condition::of(danger));
  const auto use = [&](Direction cut) { indices.push_back(source_for(key, condition, cut)); };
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
  const bool straight = condition != no_key ||
                        (ground().rules().order == Order::agents_first && mover->speed.steps() > mover->speed.ticks());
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

void Dangers::add_exactly(Timed timed, bool has_key, Reservation& memory, Meter& meter) {
  const Hazard hazard = std::move(timed);
  sources_.push_back({Timeline(base().shared_ground(), {}), has_key ? static_cast<Key>(keys_.size()) : no_key});
  sources_.back().timeline.add(std::array{HazardOrGate{&hazard}}, memory, meter);
  keys_.resize(keys_.size() + (has_key ? 1 : 0));
}

void Dangers::drop_empty_sources() {
  const auto is_empty = [](const Source& source) { return source.timeline.size() == 0; };
  const auto used = [this] {
    IndexSet keys;
    for (const Source& source : sources_) {
      for (const Key key : {source.unless, source.condition}) {
        if (key != no_key) {
          keys.add(key);
        }
      }
    }
    return keys;
  };
  const auto empties = std::remove_if(sources_.begin() + 1, sources_.end(), is_empty);
  if (empties == sources_.end()) {
    return;
  }
  sources_.erase(empties, sources_.end());
  const IndexSet in_use = used();
  for (Key key = 0; key < keys_.size(); ++key) {
    if (!in_use.has(key)) {
      keys_[key] = {};
      conditions_.erase(key);
    }
  }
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
