// Steps and turns, and the order of a tick. forward_layers.cpp has what happens between layers.
#include "core/search/layered/forward_wave.hpp"

#include <cassert>

#include "core/tile/shift.hpp"

namespace sidestep {

/// For an agent that may not wait.
constexpr std::uint32_t stepping_plane = 1;

ForwardWave::ForwardWave(const WaveSetting& setting, const WaveMode& mode, const Horizon& horizon)
    : LayeredWave(setting, mode, horizon,
                  mode.waits ? PlaneCount{0U + setting.motion.heading_count() + setting.motion.kind_count(), 1}
                             : PlaneCount{2, 0}),
      journal_(setting.meter.budget()),
      turns_back_(motion_->has_layers() || !motion_->dangers().only_grows() ||
                  motion_->first_free() > motion_->end_of(tick_)) {
  auto [tile, start] = patch_of(motion_->agent().start, motion_->layout());
  Node& node = node_at(inventories_.id_of(motion_->first_inventory()), tile);
  if (start &= read(node, tick_).safe; start.any()) {
    const Arrival arrival{&node, start, motion_->first_free(), motion_->first_heading(),
                          !mode.waits && motion_->standing()};
    const bool owes = arrival.since > motion_->end_of(tick_);
    journal_.add(node, start, {arrival.since, tick_}, Record::start, arrival.heading, 0, arrival.standing && !owes);
    if (owes) {
      activate(node);
      debts_.add(node, Entry::Kind::step, start, arrival.since, arrival.heading);
    } else {
      arrive(arrival, motion_->end_of(tick_));
    }
  }
  take_transitions(Taking::stops);
  finish_tick();
}

void ForwardWave::move_to(Tick tick) {
  begin_tick(tick);
  const Effort end = motion_->end_of(tick);
  if (const Effort start = motion_->end_of(tick - 1); start < end) {
    stir_changed(tick);
    if (order_.tests_cell_left) {
      cull();
    }
    spend_effort(start, end);
  }
  if (!order_.hazards_move_last) {
    cull();
  }
  while (stays_.has_due(tick)) {
    stays_.release_first([&](const Entry& entry) {
      activate(*entry.node);
      if (entry.kind == Entry::Kind::dwell) {
        arrive({entry.node, entry.cells & read(*entry.node, order_.entry_tick(tick)).safe, entry.since,
                static_cast<Direction>(entry.gives), entry.standing},
               end);
      }
    });
  }
  take_transitions(Taking::stops);
  show_cells();
  unsettled_ = true;
}

void ForwardWave::finish_tick() {
  if (order_.hazards_move_last) {
    cull();
  }
  take_transitions(Taking::keys);
  begin_dwells();
  arrivals_.clear();
  if (mode_.waits) {
    drop_covered_cells();
  } else {
    for (Node* node : FixedList(active_)) {
      if (node->has_pauses || node->planes[0].any()) {
        stir(*node);
      }
    }
  }
  show_cells();
}

void ForwardWave::spend_effort(Effort start, Effort end) {
  if (!mode_.waits) {
    set_off_resting_cells();
  }
  step_stirred(start);
  while (debts_.has_due(end)) {
    const Effort now = debts_.first_due();
    debts_.release_first([&](const Entry& entry) {
      assert(now > start);
      Node& node = *entry.node;
      const auto heading = static_cast<Direction>(entry.gives);
      if (entry.kind == Entry::Kind::turn) {
        activate(node);
        (void)set_free(node, heading, entry.cells);
      } else if (heading == any_heading) {
        arrive({&node, entry.cells, now, heading}, now);
      } else if (const Tile fresh = entry.cells & ~node.planes[heading]; fresh.any()) {
        arrive({&node, fresh, now, heading, false, turns_back_}, now);
      } else {
        activate(node);
      }
      if (!mode_.waits && now < end) {
        set_off(node, entry.cells);
      }
      meter_->spend(4);
    });
    if (now < end) {
      step_stirred(now);
    }
  }
}

/// For an agent that may not wait, as a tick that gives effort begins.
void ForwardWave::set_off_resting_cells() {
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t i = 0, count = stirred_.size(); i < count; ++i) {
    Node& node = *stirred_[i];
    Tile cells = std::exchange(node.planes[0], {});
    const bool had_pauses = std::exchange(node.has_pauses, false);
    for (const Entry* entry = had_pauses ? node.entries : nullptr; entry != nullptr; entry = entry->next) {
      if (entry->kind == Entry::Kind::pause) {
        cells |= entry->cells;
        node.has_pauses = true;
      }
      meter_->spend(1);
    }
    if (cells.any()) {
      activate(node);
      set_off(node, cells);
    }
  }
}

void ForwardWave::set_off(Node& node, const Tile& cells) {
  node.planes[stepping_plane] |= cells;
  setting_off_.push_back(&node);
  stir_around(node, cells);
}

void ForwardWave::step_stirred(Effort now) {
  for (Node* node : FixedList(stirred_)) {
    node->stepped_in = tick_;
    activate(*node);
    mode_.gait.diagonal ? step_into<8>(*node, now) : step_into<4>(*node, now);
  }
  meter_->spend(stirred_.size() * (2 + motion_->direction_count()));
  stirred_.clear();
  for (Node* node : setting_off_) {
    node->planes[stepping_plane] = {};
  }
  setting_off_.clear();
}

template <Direction count>
void ForwardWave::step_into(Node& node, Effort now) {
  const MapTile& map_tile = *node.map_tile;
  const bool turns = count == 4 && motion_->turns();
  // Where all steps cost 1, an agent that may not wait gains nothing by entering a cell twice in a tick.
  const Tile& no_cells = spot_tiles[no_spot];
  const Tile* entered_before = mode_.waits ? nullptr : motion_->has_unit_costs() ? node.planes : &no_cells;
  std::array<Tile, count> entered;
  const std::uint8_t ways = std::exchange(node.stirred, 0);
  Tile approached{};
  Tile wanted{};
  for_each_direction<count>([&]<Direction direction>() {
    if (turns && (ways >> direction & 1U) == 0) {
      entered[direction] = {};
      return;
    }
    const std::uint32_t plane = turns ? direction : mode_.waits ? 0 : stepping_plane;
    const Tile cells = map_tile.steps.advance<direction>(
        [&](Direction side) -> const Tile& { return node.beside[side]->planes[plane]; });
    approached |= cells;
    entered[direction] =
        cells & ~(mode_.waits ? node.planes[headings_ + motion_->kind_of(direction)] : *entered_before);
    wanted |= entered[direction];
  });
  node.approached = approached.any() || (node.approached && ways != Node::every_direction);
  if (!wanted.any() && map_tile.links_into.empty()) {
    return;
  }

  const Tile open = test_steps(node, tick_, entered);
  take_steps(node, entered, open, now);
  take_links(node, open, now);
}

template <std::size_t count>
void ForwardWave::take_steps(Node& node, const std::array<Tile, count>& entered, const Tile& open, Effort now) {
  std::array<Tile, 4> by_kind{};
  for (Direction direction = 0; direction < Direction{count}; ++direction) {
    const Tile cells = entered[direction] & open;
    by_kind[motion_->kind_of(direction)] |= cells;
    if (mode_.keeps_history && cells.any()) {
      journal_.add(node, cells, {now, tick_}, Record::step, direction);
    }
  }
  for (Direction kind = 0; kind < motion_->kind_count(); ++kind) {
    if (!by_kind[kind].any()) {
      continue;
    }
    if (mode_.waits) {
      node.planes[headings_ + kind] |= by_kind[kind];
    }
    motion_->ground().costs().for_each_part(node.map_tile->tile, by_kind[kind], [&](CostId cost, const Tile& part) {
      debts_.add(node, Entry::Kind::step, part, now + motion_->step_cost(cost, kind),
                 motion_->turns() ? kind : any_heading);
    });
  }
}

void ForwardWave::take_links(Node& node, const Tile& open, Effort now) {
  const auto links = node.map_tile->links_into;
  for (std::uint32_t i = 0; i < links.size(); ++i) {
    const LinkStep& link = links[i];
    const Node& source = find_node(node.layer_id, link.from_tile);
    meter_->spend(2);
    if (!(mode_.waits ? source.resting(headings_) : source.planes[stepping_plane]).has(Layout::spot_of(link.from))) {
      continue;
    }
    node.approached = true;
    if (node.safety.has_cuts && hazards_.is_cut(*node.inventory, link, tick_)) {
      continue;
    }
    Tile cell = spot_tiles[Layout::spot_of(link.to)] & open;
    if (mode_.waits) {
      Tile& entered_before = node.planes[headings_ + motion_->kind_count() + link.rank];
      cell &= ~entered_before;
      entered_before |= cell;
    }
    if (cell.any()) {
      debts_.add(node, Entry::Kind::step, cell, now + motion_->link_cost(link), any_heading);
      if (mode_.keeps_history) {
        journal_.add(node, cell, {now, tick_}, Record::link, any_heading, i);
      }
    }
  }
}

/// Returns the cells that are new.
Tile ForwardWave::set_free(Node& node, Direction heading, const Tile& cells) {
  const Tile fresh = cells & ~node.planes[heading];
  if (fresh.any()) {
    node.planes[heading] |= fresh;
    node.planes[headings_ + heading] |= fresh;
    stir_around(node, fresh, headings_ == 1 ? Node::every_direction : static_cast<std::uint8_t>(1U << heading));
  }
  return fresh;
}

void ForwardWave::arrive(Arrival arrival, Effort now) {
  Node& node = *arrival.node;
  activate(node);
  node.held |= arrival.cells;
  if (!mode_.waits) {
    node.planes[0] |= arrival.cells;
  } else if (arrival.heading != any_heading) {
    (void)set_free(node, arrival.heading, arrival.cells);
    begin_turns(arrival, now);
  } else {
    Tile fresh{};
    for (Direction heading = 0; heading < headings_; ++heading) {
      fresh |= set_free(node, heading, arrival.cells);
    }
    for (std::uint32_t plane = headings_ + headings_; plane < node.plane_count; ++plane) {
      node.planes[plane] |= fresh;
    }
    arrival.cells = motion_->turns() ? arrival.cells : fresh;
  }
  if ((node.has_stations || arrival.standing) && arrival.cells.any()) {
    memory_.make_room(arrivals_);
    arrivals_.push_back(arrival);
  }
}

/// Each turn runs from the end of the step, and only to a heading in which the cell can be left.
void ForwardWave::begin_turns(const Arrival& arrival, Effort now) {
  Node& node = *arrival.node;
  for (Direction heading = 0; heading < headings_; ++heading) {
    if (heading == arrival.heading || (heading == opposite(arrival.heading) && !arrival.may_turn_back)) {
      continue;
    }
    const Tile cells = arrival.cells & node.map_tile->leaving[heading] & ~node.planes[heading];
    if (const Effort due = arrival.since + motion_->turn_cost(arrival.heading, heading); due <= now) {
      (void)set_free(node, heading, cells);
    } else if (cells.any()) {
      debts_.add(node, Entry::Kind::turn, cells, due, heading);
    }
  }
}

bool ForwardWave::may_idle(Node& node) {
  if (node.approached || node.has_pauses || node.resting(headings_).any()) {
    return false;
  }
  if (node.entries != nullptr && (node.threatened || !is_safe_until_due(node))) {
    node.threatened = true;
    return false;
  }
  keep_only(node, node.entries != nullptr ? node.owing : Tile{});
  return true;
}

/// Only for long debts and dwells, on which watching the guards nearby would be most of the work.
bool ForwardWave::is_safe_until_due(Node& node) {
  constexpr Tick long_wait = 256;
  constexpr int most_entries = 8;
  if (!shortcuts_->is_on(Shortcut::unwatched_debt) || !hazards_.has_hazards(*node.inventory, node.map_tile->tile)) {
    return false;
  }
  Tick last_due = 0;
  Tile cells{};
  const Entry* entry = node.entries;
  for (int count = 0; entry != nullptr && count < most_entries; entry = entry->next, ++count) {
    last_due = std::max(last_due, entry->counts_ticks() ? narrowed(entry->due) : motion_->tick_reaching(entry->due));
    cells |= entry->cells;
  }
  if (entry != nullptr || (last_due - tick_ < long_wait && !shortcuts_->forced)) {
    return false;
  }
  node.owing = cells;
  bool safe = true;
  motion_->dangers().find_threats(
      node.inventory->keys, node.map_tile->tile, cells, tick_ + 1,
      [&](const Threat& threat) { safe = safe && (threat.during.first > last_due || !threat.cells.any()); }, *meter_);
  if (safe) {
    shortcuts_->count(Shortcut::unwatched_debt);
  }
  return safe;
}

bool ForwardWave::empty() {
  Node* node = find_holder();
  if (node != nullptr) {
    const Tile resting = node->resting(headings_);
    survivors_ = {node, resting.any() || node->entries == nullptr ? resting : node->entries->cells};
  }
  return node == nullptr;
}

std::optional<Cell> ForwardWave::reached_goal() {
  for (Node* node : FixedList(active_)) {
    if (node->has_goal) {
      const Tile cells =
          node->resting(headings_) & motion_->goal_in(node->map_tile->tile, node->inventory->keys, tick_);
      if (cells.any()) {
        reached_ = {node, cells.first()};
        return motion_->layout().cell_at(node->map_tile->tile, reached_.spot);
      }
    }
  }
  return std::nullopt;
}

std::vector<Step> ForwardWave::plan_to(Cell cell) {
  const Spot spot = Layout::spot_of(cell);
  Node* node = reached_.node;
  for (std::uint32_t id = 0; node == nullptr || !node->resting(headings_).has(spot); ++id) {
    assert(id < inventories_.size());
    node = &find_node(id, motion_->layout().tile_of(cell));
  }
  return trace(*this, *node, spot, false);
}

std::vector<Step> ForwardWave::last_plan() {
  const auto& [node, cells] = survivors_;
  const Cell nearest = nearest_in({node->map_tile->tile, cells}, motion_->agent().start, motion_->layout());
  return trace(*this, *node, Layout::spot_of(nearest), true);
}

}  // namespace sidestep
