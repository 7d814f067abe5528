#include "core/search/layered/layered_wave.hpp"

#include <cassert>
#include <ranges>

namespace sidestep {
namespace {

/// A node whose hazards change within so many ticks stays active, which is cheaper than an alarm.
constexpr Tick ticks_worth_an_alarm = 3;

constexpr std::uint64_t key_of(std::uint32_t layer_id, TileIndex tile) { return std::uint64_t{layer_id} << 32U | tile; }

/// Ties keep no order, which would depend on addresses.
constexpr auto rings_later = [](const auto& a, const auto& b) { return a.first > b.first; };

}  // namespace

LayeredWave::LayeredWave(const WaveSetting& setting, const WaveMode& mode, const Horizon& horizon, PlaneCount planes)
    : meter_(&setting.meter),
      shortcuts_(&setting.shortcuts),
      order_(setting.motion.order()),
      headings_(setting.motion.heading_count()),
      debts_(meter_->budget()),
      stays_(meter_->budget()),
      memory_(meter_->budget()),
      inventories_(meter_->budget()),
      horizon_(horizon),
      plane_count_(planes),
      node_arena_(meter_->budget()),
      plane_arena_(meter_->budget()) {
  mode_ = mode;
  motion_ = &setting.motion;
  hazards_.start(*motion_, setting.relaxation, *meter_);
  tick_ = mode.backward ? far_future : motion_->agent().start_tick;
  memory_.add(motion_->layout().size() * (sizeof(void*) + (mode.shows_cells ? sizeof(Tile) : 0)));
  map_tile_index_.reset(motion_->layout().size());
  shown_.reset(mode.shows_cells ? motion_->layout().size() : 0);
  cells_ = shown_.data();
  empty_node_.planes = plane_arena_.take(planes.fixed);
  std::fill_n(empty_node_.planes, planes.fixed, Tile{});
}

SafeCells LayeredWave::look_up(const Node& node, Tick tick) {
  if (tick >= node.closing) {
    return {.during = {node.closing, forever}};
  }
  SafeCells cells = hazards_.safe_cells(*node.inventory, node.map_tile->tile, tick);
  cells.during &= {long_ago, node.closing};
  return cells;
}

MapTile& LayeredWave::map_tile_at(TileIndex tile) {
  if (map_tile_index_[tile] != nullptr) {
    return *map_tile_index_[tile];
  }
  memory_.add(sizeof(MapTile) + 32);
  MapTile& map_tile = *(map_tile_index_[tile] = &map_tiles_.emplace_back());
  map_tile.tile = tile;
  map_tile.steps = motion_->steps_into(tile);
  for (Direction direction = 0; motion_->turns() && direction < 4; ++direction) {
    map_tile.leaving[direction] = motion_->ground().leaving(tile, direction);
  }
  map_tile.links_into = motion_->ground().links_into(tile);
  map_tile.links_from = motion_->ground().links_from(tile);
  for (const LinkStep& link : map_tile.links_into) {
    map_tile.ranks = std::max(map_tile.ranks, link.rank + 1);
  }
  touched_.push_back(tile);
  meter_->spend(16);
  return map_tile;
}

Node& LayeredWave::find_node(std::uint32_t layer_id, TileIndex tile) {
  const auto found = node_index_.find(key_of(layer_id, tile));
  return found == node_index_.end() ? empty_node_ : *found->second;
}

Node& LayeredWave::node_at(std::uint32_t layer_id, TileIndex tile) {
  Node& node = find_node(layer_id, tile);
  return &node != &empty_node_ ? node : make_node(layer_id, tile);
}

Node& LayeredWave::make_node(std::uint32_t layer_id, TileIndex tile) {
  constexpr std::size_t bytes_in_lists = 96;
  memory_.add(bytes_in_lists);
  meter_->spend(24);
  Node& node = *node_arena_.take();
  node_index_.emplace(key_of(layer_id, tile), &node);
  node.layer_id = layer_id;
  node.inventory = &inventories_[layer_id];
  node.planes = empty_node_.planes;
  node.closing = motion_->ground().floor()[tile].any() ? horizon_.closing_tick(tile, *node.inventory, tick_) : long_ago;
  if (node.closing <= tick_) {
    return node;
  }

  MapTile& map_tile = map_tile_at(tile);
  node.map_tile = &map_tile;
  node.next_on_tile = std::exchange(map_tile.nodes, &node);
  node.plane_count = plane_count_.fixed + plane_count_.for_each_rank * map_tile.ranks;
  node.planes = plane_arena_.take(node.plane_count);
  std::fill_n(node.planes, node.plane_count, Tile{});
  node.beside[no_direction] = &node;
  for (Direction direction = 0; direction < motion_->direction_count(); ++direction) {
    Node& other = find_node(layer_id, motion_->layout().neighbour(tile, direction));
    node.beside[direction] = &other;
    other.beside[opposite(direction)] = &node;
  }
  nodes_.push_back(&node);
  prepare(node);
  return node;
}

void LayeredWave::stir_around(Node& node, const Tile& cells, std::uint8_t ways) {
  stir(node, ways);
  const unsigned borders = borders_reached(cells, mode_.gait.diagonal);
  for (unsigned rest = borders & ways; rest != 0; rest &= rest - 1) {
    const auto side = static_cast<Direction>(std::countr_zero(rest));
    if (node.beside[side] == &empty_node_) [[unlikely]] {
      node.beside[side] = &node_at(node.layer_id, motion_->layout().neighbour(node.map_tile->tile, side));
    }
    stir(*node.beside[side], ways);
  }
  for (const LinkStep& link : mode_.backward ? node.map_tile->links_into : node.map_tile->links_from) {
    if (cells.has(Layout::spot_of(mode_.backward ? link.to : link.from))) {
      stir(node_at(node.layer_id, mode_.backward ? link.from_tile : link.to_tile));
    }
    meter_->spend(1);
  }
}

Node* LayeredWave::find_holder() {
  for (const std::vector<Node*>* nodes : {&active_, &nodes_}) {
    for (std::size_t i = nodes->size(); i-- > 0 && !holds_any(*holder_);) {
      holder_ = (*nodes)[i];
    }
  }
  return holds_any(*holder_) ? holder_ : nullptr;
}

void LayeredWave::set_alarm(Node& node, Tick alarm) {
  if (std::exchange(node.alarm, alarm) == alarm || alarm == forever) {
    return;
  }
  if (alarms_.size() > 4 * nodes_.size()) {
    std::erase_if(alarms_, [](const auto& entry) { return entry.first != entry.second->alarm; });
    std::make_heap(alarms_.begin(), alarms_.end(), rings_later);
  }
  alarms_.emplace_back(alarm, &node);
  std::push_heap(alarms_.begin(), alarms_.end(), rings_later);
}

void LayeredWave::review() {
  if (std::exchange(reviewed_, true)) {
    return;
  }
  std::erase_if(active_, [this](Node* node) {
    Tick change = forever;
    if (may_idle(*node)) {
      node->idle_since = moves_;
    } else {
      const Window calm = read(*node, tick_).during;
      if (!calm.covers({node->stepped_in - 1, node->stepped_in + 1})) {
        stir(*node);
      }
      change = mode_.backward ? -calm.first : calm.end;
    }
    node->active = change <= sign() * tick_ + ticks_worth_an_alarm;
    set_alarm(*node, node->active ? forever : change);
    return !node->active;
  });
}

Tick LayeredWave::tick_of(Effort due, bool counts_ticks) const {
  if (mode_.backward) {
    return due > 0 ? -1 : motion_->tick_reaching(1 - due) - 1;
  }
  return std::min(counts_ticks ? narrowed(due) : motion_->tick_reaching(due), far_future);
}

Tick LayeredWave::next_busy_tick() {
  review();
  if (!active_.empty()) {
    return next_tick();
  }
  while (!alarms_.empty() && alarms_.front().first != alarms_.front().second->alarm) {
    std::pop_heap(alarms_.begin(), alarms_.end(), rings_later);
    alarms_.pop_back();
  }
  Tick next = alarms_.empty() ? forever : alarms_.front().first;
  if (!stirred_.empty()) {
    next = std::min(next, sign() * next_step_tick());
  }
  for (Calendar* calendar : {&debts_, &stays_}) {
    if (const auto due = calendar->next_due()) {
      next = std::min(next, sign() * tick_of(*due, calendar == &stays_));
    }
  }
  assert(next > sign() * tick_);
  return sign() * next;
}

void LayeredWave::begin_tick(Tick tick) {
  assert(!unsettled_ && sign() * tick > sign() * tick_);
  review();
  reviewed_ = false;
  tick_ = tick;
  ++moves_;
  while (!alarms_.empty() && alarms_.front().first <= sign() * tick) {
    const auto [alarm, node] = alarms_.front();
    std::pop_heap(alarms_.begin(), alarms_.end(), rings_later);
    alarms_.pop_back();
    if (node->alarm == alarm) {
      node->alarm = forever;
      activate(*node);
    }
  }
  meter_->spend(8 + 3 * active_.size(), mode_.backward ? 0 : tick);
}

void LayeredWave::stir_changed(Tick step_tick) {
  for (Node* node : FixedList(active_)) {
    if (!node->safety.during.covers({step_tick - 1, step_tick + 1})) {
      stir(*node);
    }
  }
}

Tile LayeredWave::test_steps(Node& node, Tick step_tick, std::span<Tile> entered) {
  const SafeCells& safety = read(node, order_.entry_tick(step_tick));
  if (safety.has_cuts || !safety.during.contains(step_tick)) {
    hazards_.drop_swaps(*node.inventory, node.map_tile->tile, step_tick, entered);
  }
  return safety.safe;
}

void LayeredWave::keep_only(Node& node, const Tile& cells) {
  if (!(node.held & ~cells).any()) {
    return;
  }
  node.held &= cells;
  node.threatened = false;
  for (Tile& plane : std::span{node.planes, node.plane_count}) {
    plane &= cells;
  }
  const bool owing_lost = (node.owing & ~cells).any();
  node.owing &= cells;
  for (Entry* entry = owing_lost ? node.entries : nullptr; entry != nullptr; entry = entry->next) {
    if (entry->cells &= cells; !entry->cells.any()) {
      Calendar::unlink(*entry);
    }
  }
}

void LayeredWave::cull() {
  for (Node* node : FixedList(active_)) {
    keep_only(*node, read(*node, tick_).safe);
  }
}

void LayeredWave::show_cells() {
  if (!mode_.shows_cells) {
    return;
  }
  ++showings_;
  recent_.clear();
  const bool whole_tiles = !mode_.shows_only_gains && !mode_.backward;
  for (const Node* changed : FixedList(active_)) {
    MapTile& map_tile = *changed->map_tile;
    if (mode_.backward && changed->layer_id + 1 != inventories_.size()) {
      continue;
    }
    if (std::exchange(map_tile.shown_at, showings_) != showings_) {
      recent_.push_back(map_tile.tile);
      shown_[map_tile.tile] = {};
      for (const Node* node = whole_tiles ? map_tile.nodes : nullptr; node != nullptr; node = node->next_on_tile) {
        shown_[map_tile.tile] |= node->resting(headings_);
        meter_->spend(1);
      }
    }
    shown_[map_tile.tile] |= changed->resting(headings_);
  }
}

bool LayeredWave::all_periodicities(std::uint64_t moves, Tick tick, Tick longest_rest,
                                    const std::function<bool(const Periodicity&)>& visit) {
  return std::ranges::all_of(std::views::reverse(nodes_), [&](const Node* node) {
    if (node->idle_since <= moves) {
      return true;
    }
    if (tick >= node->closing) {
      return visit({1, {node->closing, forever}});
    }
    Periodicity periodicity = hazards_.periodicity(*node->inventory, node->map_tile->tile, tick, longest_rest);
    periodicity.steady &= {long_ago, node->closing};
    return visit(periodicity);
  });
}

void LayeredWave::skip(const Jump& jump, std::uint64_t first_debt, std::uint64_t first_stay) {
  note_jump(jump);
  const Effort effort = sign() * (motion_->end_of(jump.to) - motion_->end_of(jump.from));
  debts_.postpone(first_debt, effort, 0);
  stays_.postpone(first_stay, jump.to - jump.from, effort);
  tick_ = jump.to;
  alarms_.clear();
  for (Node* node : FixedList(nodes_)) {
    node->alarm = forever;
    node->threatened = false;
    if (node->idle_since == Node::not_idle || node->entries != nullptr) {
      activate(*node);
      stir(*node);
    }
  }
  reviewed_ = true;
}

}  // namespace sidestep
