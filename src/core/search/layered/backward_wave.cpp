// A layered wave from the goal back: the states from which the agent can still succeed. The motion has no stops.
#include <cassert>
#include <ranges>

#include "core/search/layered/layered_wave.hpp"
#include "core/tile/shift.hpp"

namespace sidestep {
namespace {

/// A debt comes before a step here. After its planes by heading, a node has:
/// - for each kind of step, the cells whose debt is covered if they are entered now;
/// - by direction, those of them that the hazards let a step enter;
/// - both of these for each rank of link.
class BackwardWave final : public LayeredWave {
 public:
  BackwardWave(const WaveSetting& setting, const WaveMode& mode, std::span<const IndexSet> key_sets)
      : LayeredWave(
            setting, mode, {},
            {0U + setting.motion.heading_count() + setting.motion.kind_count() + setting.motion.direction_count(), 2}) {
    assert(motion_->via().empty() && motion_->collect().empty());
    std::vector<IndexSet> known(key_sets.begin(), key_sets.end());
    std::ranges::sort(known);
    for (const IndexSet& keys : std::views::reverse(key_sets)) {
      const std::uint32_t id = inventories_.id_of({.keys = keys});
      for (const Patch& patch : motion_->goal().cells()) {
        Node& node = node_at(id, patch.tile);
        node.has_goal = true;
        activate(node);
      }
      meter_->spend(motion_->keys().size());
      for (std::size_t key = 0; key < motion_->keys().size(); ++key) {
        const IndexSet more = keys.with(key);
        for (std::size_t i = 0;
             more != keys && std::ranges::binary_search(known, more) && i < motion_->keys()[key].size(); ++i) {
          const auto& [tile, cells] = motion_->keys()[key][i];
          memory_.make_room(key_cells_);
          key_cells_.push_back({&node_at(id, tile), &node_at(inventories_.id_of({.keys = more}), tile), cells});
          key_cells_.back().before->has_stations = true;
          activate(*key_cells_.back().before);
        }
      }
    }
    add_goal(tick_);
    give_back_keys();
    show_cells();
    unsettled_ = true;
  }

  void move_to(Tick tick) override {
    begin_tick(tick);
    const Effort start = motion_->end_of(tick);
    if (const Effort end = motion_->end_of(tick + 1); start < end) {
      stir_changed(tick + 1);
      mode_.waits ? spend_effort(start, end) : spend_all_effort(start, end);
    }
    cull();
    add_goal(tick);
    give_back_keys();
    show_cells();
    unsettled_ = true;
  }

 private:
  /// The cells of a key, in the layers before and after it is taken.
  struct KeyCells {
    Node* before = nullptr;
    Node* after = nullptr;
    Tile cells{};
  };

  void prepare(Node& /*node*/) override {}
  [[nodiscard]] std::uint32_t state_planes(const Node& node) const override {
    return mode_.waits ? node.plane_count : 1;
  }
  [[nodiscard]] bool may_idle(Node& node) override {
    return !node.has_goal && !node.has_stations && !node.approached && node.entries == nullptr &&
           std::none_of(node.planes, node.planes + node.plane_count, [](const Tile& plane) { return plane.any(); });
  }
  void finish_tick() override {
    if (order_.hazards_move_last && motion_->agent().at_goal == AtGoal::touch && tick_ > 0) {
      add_goal(tick_ - 1);
    }
    for (Node* node : FixedList(active_)) {
      if (!mode_.waits && node->planes[0].any()) {
        stir(*node);
      }
    }
  }

  [[nodiscard]] std::uint32_t covered_plane(Direction kind) const { return headings_ + kind; }
  [[nodiscard]] std::uint32_t enterable_plane(Direction step) const {
    return covered_plane(motion_->kind_count()) + step;
  }
  /// The enterable plane follows it.
  [[nodiscard]] std::uint32_t covered_plane(const LinkStep& link) const {
    return enterable_plane(motion_->direction_count()) + 2 * link.rank;
  }

  /// For an agent that may wait, and so begin a step at any instant: only the last that will do matters.
  void spend_effort(Effort start, Effort end) {
    for (Effort now = end - 1;; now = -debts_.first_due()) {
      release_debts(now);
      offer_steps();
      step_back_into_stirred(
          [&](Node& node, Direction heading, const Tile& cells) { set_free(node, heading, cells, now); });
      if (!debts_.has_due(-start)) {
        return;
      }
    }
  }

  /// For an agent that may not wait, whose every instant is a state of its own. It may stop at any but the first.
  void spend_all_effort(Effort start, Effort end) {
    std::vector<std::pair<Node*, Tile>> stops;
    for (Node* node : FixedList(stirred_)) {
      if (node->planes[0].any()) {
        stops.emplace_back(node, std::exchange(node->planes[0], {}));
      }
    }
    for (Effort now = end; now > start;) {
      for (const auto& [node, cells] : stops) {
        activate(*node);
        add_debts(*node, 0, cells, cells, now);
      }
      now = !stops.empty() || !stirred_.empty() ? now - 1 : debts_.has_due(-start) ? -debts_.first_due() : start;
      release_debts(now);
      offer_steps();
      step_back_into_stirred([&](Node& node, Direction, const Tile& cells) {
        now == start ? set_free(node, 0, cells, now) : add_debts(node, 0, cells, cells, now);
      });
      for (Node* node : released_) {
        std::fill(node->planes + 1, node->planes + node->plane_count, Tile{});
      }
      released_.clear();
    }
  }

  void release_debts(Effort now) {
    while (debts_.has_due(-now)) {
      debts_.release_first([&](const Entry& entry) {
        Node& node = *entry.node;
        activate(node);
        if (entry.kind == Entry::Kind::turn) {
          set_free(node, static_cast<Direction>(entry.gives), entry.cells, -entry.due, true);
        } else {
          node.planes[entry.gives] |= entry.cells;
          stir(node);
          if (!mode_.waits) {
            released_.push_back(&node);
          }
        }
        meter_->spend(4);
      });
    }
    meter_->spend(2);
  }

  /// Brings the enterable planes of the stirred nodes up to date, and stirs the nodes that their new cells concern.
  void offer_steps() {
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (std::size_t i = 0, count = stirred_.size(); i < count; ++i) {
      Node& node = *stirred_[i];
      std::array<Tile, 8> entered;
      for (Direction step = 0; step < motion_->direction_count(); ++step) {
        entered[step] = node.planes[covered_plane(motion_->kind_of(step))] & node.map_tile->steps.entering[step];
      }
      const Tile open = test_steps(node, tick_ + 1, {entered.data(), motion_->direction_count()});
      Tile fresh{};
      const auto offer = [&](Tile& plane, const Tile& cells) {
        fresh |= cells & open & ~plane;
        plane = cells & open;
      };
      for (Direction step = 0; step < motion_->direction_count(); ++step) {
        offer(node.planes[enterable_plane(step)], entered[step]);
      }
      for (std::uint32_t plane = enterable_plane(motion_->direction_count()); plane < node.plane_count; plane += 2) {
        offer(node.planes[plane + 1], node.planes[plane]);
      }
      if (fresh.any()) {
        stir_around(node, fresh);
      }
    }
  }

  /// Calls `gain(node, heading, cells)` with the cells from which an enterable one is a step away.
  template <class Visitor>
  void step_back_into_stirred(Visitor gain) {
    for (Node* each : FixedList(stirred_)) {
      Node& node = *each;
      node.stirred = 0;
      node.stepped_in = tick_ + 1;
      activate(node);
      std::array<Tile, 4> by_heading{};
      for_each_direction<8>([&]<Direction step>() {
        if (step < motion_->direction_count()) {
          by_heading[motion_->turns() ? step % 4 : 0] |= stepped<opposite(step)>(
              [&](Direction side) -> const Tile& { return node.beside[side]->planes[enterable_plane(step)]; });
        }
      });
      Tile by_link{};
      for (const LinkStep& link : node.map_tile->links_from) {
        const Node& target = find_node(node.layer_id, link.to_tile);
        if (target.map_tile != nullptr && target.planes[covered_plane(link) + 1].has(Layout::spot_of(link.to))) {
          by_link.set(Layout::spot_of(link.from));
        }
        meter_->spend(2);
      }
      node.approached = false;
      for (Direction heading = 0; heading < headings_; ++heading) {
        const Tile cells = by_heading[heading] | by_link;
        node.approached = node.approached || cells.any();
        if ((cells & ~node.planes[heading]).any()) {
          gain(node, heading, cells & may_leave(node));
        }
      }
    }
    meter_->spend(stirred_.size() * (4 + 2 * motion_->direction_count()));
    stirred_.clear();
  }

  /// At least the cells that the agent can step from in the tick. Leaving the others out lets a tile settle.
  [[nodiscard]] Tile may_leave(Node& node) {
    const Tile entered = order_.hazards_move_last ? Tile{} : read(node, tick_ + 1).safe;
    return order_.tests_cell_left ? entered : entered | read(node, tick_).safe;
  }

  void set_free(Node& node, Direction heading, const Tile& cells, Effort now, bool by_turning = false) {
    const Tile fresh = cells & ~node.planes[heading];
    if (!fresh.any()) {
      return;
    }
    const Tile first_freed = fresh & ~node.resting(headings_);
    activate(node);
    node.planes[heading] |= fresh;
    node.held |= fresh;
    if (!mode_.waits) {
      return;
    }
    add_debts(node, heading, fresh, first_freed, now);
    for (Direction before = 0; motion_->turns() && !by_turning && before < headings_; ++before) {
      add_debt(node, Entry::Kind::turn, fresh & node.map_tile->steps.entering[before] & ~node.planes[before],
               now - motion_->turn_cost(before, heading), before);
    }
  }

  /// For the steps into cells that the agent must be free on at `now`; for links, into `link_cells`.
  void add_debts(Node& node, Direction heading, const Tile& cells, const Tile& link_cells, Effort now) {
    if (!cells.any()) {
      return;
    }
    motion_->ground().costs().for_each_part(node.map_tile->tile, cells, [&](CostId cost, const Tile& part) {
      for (Direction kind = 0; kind < motion_->kind_count(); ++kind) {
        if (!motion_->turns() || kind == heading) {
          add_debt(node, Entry::Kind::step, part, now - motion_->step_cost(cost, kind), covered_plane(kind));
        }
      }
    });
    for (const LinkStep& link : node.map_tile->links_into) {
      add_debt(node, Entry::Kind::step, link_cells & spot_tiles[Layout::spot_of(link.to)],
               now - motion_->link_cost(link), covered_plane(link));
    }
    meter_->spend(2 + node.map_tile->links_into.size());
  }

  void add_debt(Node& node, Entry::Kind kind, const Tile& cells, Effort due, std::uint32_t gives) {
    if (!cells.any()) {
      return;
    }
    // What the far future holds must be known before the one-off events begin.
    if (tick_ >= after_all_events && due < motion_->end_of(2 * after_all_events)) {
      throw LimitReached(Limit::ticks);
    }
    debts_.add(node, kind, cells, -due, gives);
  }

  void add_goal(Tick safe_at) {
    for (Node* node : FixedList(active_)) {
      if (node->has_goal) {
        const Tile cells =
            motion_->goal_in(node->map_tile->tile, node->inventory->keys, tick_) & read(*node, safe_at).safe;
        for (Direction heading = 0; heading < headings_; ++heading) {
          set_free(*node, heading, cells, motion_->end_of(tick_), true);
        }
      }
    }
  }

  /// An agent that rests on a key is as well off as one that holds it, and may be in the middle of a turn.
  void give_back_keys() {
    for (const auto& [before, after, key] : key_cells_) {
      if (!before->active && !after->active) {
        continue;
      }
      const Tile cells = key & read(*before, tick_).safe;
      activate(*before);
      for (Direction heading = 0; heading < headings_; ++heading) {
        set_free(*before, heading, after->planes[heading] & cells, motion_->end_of(tick_), true);
      }
      for (const Entry* turn = motion_->turns() ? after->entries : nullptr; turn != nullptr; turn = turn->next) {
        Tile turning = turn->kind == Entry::Kind::turn ? turn->cells & cells & ~before->planes[turn->gives] : Tile{};
        for (const Entry* own = before->entries; own != nullptr && turning.any(); own = own->next) {
          turning &=
              own->kind == turn->kind && own->gives == turn->gives && own->due <= turn->due ? ~own->cells : turning;
        }
        add_debt(*before, Entry::Kind::turn, turning, -turn->due, turn->gives);
      }
    }
    meter_->spend(key_cells_.size());
  }

  /// Those with more keys first.
  std::vector<KeyCells> key_cells_;
  /// For an agent that may not wait: the nodes whose planes hold debts covered at the current instant.
  std::vector<Node*> released_;
};

}  // namespace

std::shared_ptr<Wave> backward_wave(const WaveSetting& setting, const WaveMode& mode,
                                    std::span<const IndexSet> key_sets) {
  return std::make_shared<BackwardWave>(setting, mode, key_sets);
}

// Under `agents_first` a run may end on a cell that the hazards then move onto.

}  // namespace sidestep
