// What happens between the layers of a forward wave.
#include "core/search/layered/forward_wave.hpp"

namespace sidestep {

void ForwardWave::prepare(Node& node) {
  const Patch all{node.map_tile->tile, Tile::full()};
  node.has_stations = motion_->stop_on(*node.inventory, all) || motion_->key_on(*node.inventory, all) ||
                      motion_->dwell_on(*node.inventory, all);
  node.has_goal =
      motion_->has_made_all_stops(*node.inventory) && find_patch(motion_->goal().cells(), all.tile) != nullptr;
  comparisons_left_ = inventories_.size() > 1 ? 4 : 0;
}

/// The cells leave their layer. For an agent that may wait they stay marked as entered there: the layer that they go to
/// dominates it, and keeps them at least as long.
void ForwardWave::take_transitions(Taking taking) {
  const auto next_transition = [&](const Arrival& arrival) {
    const Patch resting{arrival.node->map_tile->tile, arrival.cells};
    return taking == Taking::stops ? motion_->stop_on(*arrival.node->inventory, resting)
                                   : motion_->key_on(*arrival.node->inventory, resting);
  };
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t i = 0; i < arrivals_.size(); ++i) {
    Node& from = *arrivals_[i].node;
    arrivals_[i].cells &= from.held;
    while (const auto transition = next_transition(arrivals_[i])) {
      assert(transition->to.dominates(*from.inventory));
      Arrival moved = arrivals_[i];
      moved.cells = transition->cells;
      moved.node = &node_at(inventories_.id_of(transition->to), from.map_tile->tile);
      arrivals_[i].cells &= ~moved.cells;
      for (Tile& plane : std::span{from.planes, headings_}) {
        plane &= ~moved.cells;
      }
      if (moved.node->closing > tick_) {
        if (mode_.keeps_history) {
          journal_.add(*moved.node, moved.cells, {moved.since, tick_}, Record::rest, moved.heading, from.layer_id,
                       moved.standing);
        }
        arrive(moved, motion_->end_of(tick_));
      }
      meter_->spend(16);
    }
  }
}

void ForwardWave::begin_dwells() {
  const auto let_pause = [this](Node& node, const Tile& cells, Tick last) {
    stays_.add(node, Entry::Kind::pause, cells, last, 0);
    node.has_pauses = true;
  };
  for (const Arrival& arrival : FixedList(arrivals_)) {
    Node& from = *arrival.node;
    const auto dwell = motion_->dwell_on(*from.inventory, {from.map_tile->tile, arrival.cells});
    if (!dwell) {
      if (arrival.standing && arrival.cells.any()) {
        let_pause(from, arrival.cells, forever);
      }
      continue;
    }
    const Tick dwelt = motion_->standing() && tick_ == motion_->agent().start_tick ? motion_->standing()->dwelt : 0;
    if (!mode_.waits) {
      from.planes[0] &= ~dwell->cells;
      let_pause(from, dwell->cells, tick_ + dwell->dwell - dwelt);
    }
    if (Node& to = node_at(inventories_.id_of(dwell->to), from.map_tile->tile);
        to.closing > tick_ && (dwelt == 0 || mode_.waits)) {
      activate(to);
      Entry& entry = stays_.add(to, Entry::Kind::dwell, dwell->cells, tick_ + dwell->dwell, arrival.heading);
      entry.since = arrival.since;
      entry.standing = arrival.standing;
      if (mode_.keeps_history) {
        journal_.add(to, dwell->cells, {arrival.since, tick_}, Record::dwell, arrival.heading, from.layer_id,
                     arrival.standing);
      }
    }
  }
}

void ForwardWave::drop_cells_of(const Node& higher, Node& lower) {
  for (Direction heading = 0; heading < headings_; ++heading) {
    if (const Tile covered = lower.planes[heading] & higher.planes[heading]; covered.any()) {
      lower.planes[heading] &= ~covered;
      stir_around(lower, covered);
      shortcuts_->count(Shortcut::dominance);
    }
  }
}

/// Takes out of each layer the cells that a dominating layer holds. As after a transition, they stay marked as entered.
void ForwardWave::drop_covered_cells() {
  constexpr Tick ticks_apart = 8;
  constexpr std::uint64_t work_apart = 4;
  if (comparisons_left_ == 0 || !shortcuts_->is_on(Shortcut::dominance) ||
      (!shortcuts_->forced && (tick_ - ticks_apart < compared_at_ || meter_->spent() < compare_after_work_))) {
    return;
  }
  const std::uint64_t spent_before = meter_->spent();
  std::vector<Node*> holders;
  // Dropping cells can reach new tiles, whose nodes hold nothing yet.
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows
  for (std::size_t i = 0, count = touched().size(); i < count; ++i) {
    holders.clear();
    for (Node* node = map_tile_of(touched()[i]).nodes; node != nullptr; node = node->next_on_tile) {
      if (node->idle_since == Node::not_idle && node->resting(headings_).any()) {
        holders.push_back(node);
      }
      meter_->spend(1);
    }
    for (Node* lower : holders) {
      for (const Node* higher : holders) {
        if (higher != lower && higher->inventory->dominates(*lower->inventory)) {
          drop_cells_of(*higher, *lower);
        }
      }
      meter_->spend(holders.size() / 2);
    }
  }
  --comparisons_left_;
  compared_at_ = tick_;
  compare_after_work_ = meter_->spent() + work_apart * (meter_->spent() - spent_before);
}

}  // namespace sidestep
