#include "core/search/heuristic/stop_graph.hpp"

namespace sidestep {
namespace {

using Way = StopGraph::Way;

int count_of(const TileSet& cells) {
  int count = 0;
  for (const Patch& patch : cells) {
    count += patch.cells.count();
  }
  return count;
}

/// The ways to one node of which none dominates another. When there are too many, two become one that is as short as
/// either and needs only what both do.
class BestWays {
 public:
  [[nodiscard]] std::span<const Way> ways() const { return {ways_.data(), count_}; }

  /// False for most of the ways that `offer` would turn down, at the cost of one branch.
  [[nodiscard]] bool may_take(const Way& way) const {
    const Way& known = ways_[0];
    const std::int64_t length = way.length - std::int64_t{(way.passes & ~known.passes) != 0};
    return (int{length < known.length} | int{(known.needs & ~way.needs) != 0}) != 0;
  }

  /// Returns whether it has changed anything.
  bool offer(Way way) {
    for (Way& known : std::span{ways_.data(), count_}) {
      if (known.length == way.length && known.needs == way.needs) {
        return std::exchange(known.passes, known.passes | way.passes) != (known.passes | way.passes);
      }
      if (dominates(known, way)) {
        return false;
      }
    }
    for (;;) {
      const auto worse = [&](const Way& known) { return dominates(way, known); };
      count_ = static_cast<std::size_t>(std::remove_if(ways_.data(), ways_.data() + count_, worse) - ways_.data());
      if (count_ < ways_.size()) {
        ways_[count_++] = way;
        return true;
      }
      const Way& longest = *std::ranges::max_element(ways_, {}, &Way::length);
      way = {std::min(way.length, longest.length), way.needs & longest.needs, 0, way.to};
    }
  }

 private:
  [[nodiscard]] static bool dominates(const Way& a, const Way& b) {
    return a.length <= b.length && (a.needs & ~b.needs) == 0;
  }

  std::array<Way, 6> ways_{{{.length = no_distance}}};
  std::size_t count_ = 0;
};

}  // namespace

StopGraph::StopGraph(const Motion& motion, Locks& locks, Flood& flood, const MeasureEffort& measure_effort,
                     Meter& meter)
    : motion_(&motion), meter_(&meter), memory_(meter.budget()), given_keys_(motion.first_inventory().keys) {
  add_nodes(locks);
  const Tile* unlocked = locks.open_for(given_keys_);
  memory_.add(motion.layout().size() * sizeof(Tile));
  std::vector<Tile> open(unlocked, unlocked + motion.layout().size());
  for (Choices rest = points_; rest != 0; rest &= rest - 1) {
    Node& node = nodes_[std::countr_zero(rest)];
    const auto& [tile, cell] = node.cells.front();
    int exits = 0;
    motion.for_each_successor(tile * no_spot + cell.first(), [&](const Successor&) { ++exits; });
    node.is_in_passage = exits == 2;
    open[tile] &= node.is_in_passage ? ~cell : Tile::full();
  }
  // A cell of the goal that is locked is reached by way of its lock.
  const TileSet& goal = motion.goal().cells();
  for (Patch& patch : nodes_[goal_].cells) {
    patch.cells &= unlocked[patch.tile];
  }
  add_edges(open.data(), flood);
  nodes_[goal_].cells = goal;
  for (std::uint32_t lock = start() + 1; lock < nodes_.size(); ++lock) {
    if (std::ranges::any_of(nodes_[lock].cells, [&](const Patch& patch) { return shared_cells(goal, patch).any(); })) {
      edges_[lock].push_back({goal_, 0});
    }
  }
  ways_.resize(nodes_.size());
  // A flood counts each step as 1, which is too rough for a round of stops where steps cost more.
  constexpr std::uint32_t most_measured = 16;
  if (measure_effort && !motion.has_unit_costs() && goal_ > 1 && goal_ <= most_measured) {
    measure_efforts(measure_effort);
  }
}

void StopGraph::add_nodes(Locks& locks) {
  constexpr int most_cells_apart = 16;
  constexpr std::size_t most_locks_apart = 128;
  for (std::uint32_t stop = 0; stop < std::min<std::size_t>(motion_->collect().size(), most_choices); ++stop) {
    stops_ |= Choices{1} << stop;
    nodes_.push_back({motion_->collect()[stop], stop});
  }
  std::vector<Node> doors;
  for (std::uint32_t key = 0; key < motion_->keys().size(); ++key) {
    const TileSet& locked = locks.locked_by(key);
    const TileSet& cells = motion_->keys()[key];
    // One rest makes a stop and takes a key that has the same cells, so they are one choice.
    const auto is_twin = [&](const Node& stop) { return !stop.is_key && stop.cells == cells; };
    const auto choice = static_cast<std::size_t>(std::ranges::find_if(nodes_, is_twin) - nodes_.begin());
    if (locked.empty() || given_keys_.has(key) || choice == most_choices) {
      given_keys_.add(key);
      continue;
    }
    const Choices bit = Choices{1} << choice;
    nodes_.resize(std::max(nodes_.size(), choice + 1));
    nodes_[choice] = {cells, key, true};
    if (count_of(locked) > most_cells_apart || doors.size() > most_locks_apart) {
      doors.push_back({.cells = locked, .needs = bit});
      continue;
    }
    for (const Patch& patch : locked) {
      patch.cells.for_each([&](Spot spot) {
        doors.push_back({.cells = {{patch.tile, spot_tiles[spot]}}, .needs = bit});
      });
    }
  }
  goal_ = static_cast<std::uint32_t>(nodes_.size());
  for (std::uint32_t choice = 0; choice < goal_; ++choice) {
    points_ |= Choices{count_of(nodes_[choice].cells) == 1} << choice;
  }
  nodes_.push_back({motion_->goal().cells()});
  nodes_.push_back({{patch_of(motion_->agent().start, motion_->layout())}});
  std::ranges::move(doors, std::back_inserter(nodes_));
}

TileSet StopGraph::exits_of(const TileSet& cells, const Tile* open) const {
  TileSet exits;
  for (const Patch& patch : cells) {
    (patch.cells & ~open[patch.tile]).for_each([&](Spot spot) {
      motion_->for_each_successor(patch.tile * no_spot + spot, [&](const Successor& next) {
        if (exits.empty() || exits.back().tile != next.to / no_spot) {
          exits.push_back({next.to / no_spot});
        }
        exits.back().cells.set(next.to % no_spot);
      });
      meter_->spend(4);
    });
  }
  merge_patches(exits);
  return exits;
}

/// Returns whether it is the first between these nodes. Those to one node must come together.
bool StopGraph::add_edge(std::uint32_t from, Edge edge) {
  std::vector<Edge>& edges = edges_[from];
  if (!edges.empty() && edges.back().to == edge.to) {
    edges.back().length = std::min(edges.back().length, edge.length);
    return false;
  }
  edges.reserve(8);
  edges.push_back(edge);
  return true;
}

/// Floods back from each node, as far as the locks and the choices that are in a passage.
void StopGraph::add_edges(const Tile* open, Flood& flood) {
  /// Cells that are `steps` from a node.
  struct Origin {
    Patch patch;
    std::uint32_t node;
    std::uint32_t steps;
  };
  std::vector<Origin> origins;
  std::size_t origin_nodes = 0;
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
    if (node != goal_ && !nodes_[node].cells.empty()) {
      ++origin_nodes;
      std::ranges::for_each(nodes_[node].cells, [&](const Patch& patch) { origins.push_back({patch, node, 0}); });
      std::ranges::for_each(exits_of(nodes_[node].cells, open), [&](const Patch& patch) {
        origins.push_back({patch, node, 1});
      });
    }
  }
  std::ranges::sort(origins, {}, [](const Origin& origin) { return origin.patch.tile; });
  Reservation scratch(meter_->budget());
  scratch.add(motion_->layout().size() * (sizeof(Tile) + sizeof(std::uint32_t)));
  // By tile, the cells of its origins and where those end.
  std::vector<Tile> marked(motion_->layout().size());
  std::vector<std::uint32_t> ends(marked.size());
  for (std::uint32_t end = 0; const Origin& origin : origins) {
    marked[origin.patch.tile] |= origin.patch.cells;
    ends[origin.patch.tile] = ++end;
  }

  edges_.resize(nodes_.size());
  FloodArea area = motion_->flood_area(FloodArea::Kind::backward);
  area.open = open;
  for (std::uint32_t to = 0; to < nodes_.size(); ++to) {
    if (to == start()) {
      continue;
    }
    std::size_t left = origin_nodes;
    const auto note = [&](TileIndex tile, const Tile& fresh) {
      for (std::size_t i = ends[tile]; i-- > 0 && origins[i].patch.tile == tile;) {
        if ((origins[i].patch.cells & fresh).any()) {
          left -= add_edge(origins[i].node, {to, flood.steps() + origins[i].steps}) ? 1 : 0;
        }
      }
    };
    for (flood.start(area, nodes_[to].cells, *meter_); !flood.finished() && left > 0; flood.step()) {
      flood.for_each_fresh(note, marked.data());
    }
    nodes_[to].steps = DistanceTable::blank(motion_->layout(), memory_, *meter_);
    nodes_[to].steps.fill(flood);
    std::erase_if(edges_[to], [to](Edge edge) { return edge.to == to; });
    memory_.add(2 * (origin_nodes - left) * sizeof(Edge));
  }
}

void StopGraph::measure_efforts(const MeasureEffort& measure_effort) {
  std::vector<const TileSet*> origins;
  for (std::uint32_t node = 0; node <= start(); ++node) {
    origins.push_back(&nodes_[node].cells);
  }
  for (std::uint32_t to = 0; to <= goal_; ++to) {
    Node& node = nodes_[to];
    node.effort = DistanceTable::blank(motion_->layout(), memory_, *meter_);
    efforts_.push_back(measure_effort(node.cells, origins, node.effort));
  }
}

StopGraph::Choices StopGraph::choices_of(const Inventory& held) const {
  Choices choices = 0;
  for (std::uint32_t choice = 0; choice < goal_; ++choice) {
    const Node& node = nodes_[choice];
    choices |= Choices{node.is_key && held.keys.has(node.index)} << choice;
    choices |= stops_ & Choices{held.collected.has(choice)} << choice;
  }
  return choices;
}

Way StopGraph::with_effort(Way way, std::uint32_t from) const {
  if (efforts_.empty()) {
    return way;
  }
  const std::int64_t effort = from <= start() && way.to <= goal_ ? efforts_[way.to][from] : 0;
  return {std::max(way.length, std::min(effort, no_distance / 128)), way.needs, 0, way.to};
}

const std::vector<Way>& StopGraph::find_ways(std::uint32_t from) {
  const auto leads_on = [this](std::uint32_t node) {
    return node > goal_ || (node < goal_ && (points_ >> node & 1U) != 0);
  };
  std::vector<BestWays> best(nodes_.size());
  std::vector<std::uint8_t> is_queued(nodes_.size());
  std::vector<std::uint32_t> queue;
  queue.reserve(2 * nodes_.size());
  queue.push_back(from);
  best[from].offer({.to = from});
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const std::uint32_t node = queue[next];
    const Choices passed = node < goal_ && node != from ? Choices{1} << node : 0;
    is_queued[node] = 0;
    for (const Way way : best[node].ways()) {
      for (const auto [to, length] : edges_[node]) {
        const Way longer{way.length + length, way.needs | nodes_[to].needs, way.passes | (length > 0 ? passed : 0), to};
        if (best[to].may_take(longer) && best[to].offer(longer) && leads_on(to) &&
            std::exchange(is_queued[to], 1) == 0) {
          queue.push_back(to);
        }
      }
      meter_->spend(edges_[node].size());
    }
  }

  std::vector<Way>& ways = ways_[from];
  ways.reserve(start());
  for (const BestWays& to_node : std::span{best}.first(from == start() ? nodes_.size() : start())) {
    std::ranges::transform(to_node.ways(), std::back_inserter(ways), [&](Way way) { return with_effort(way, from); });
  }
  if (ways.empty()) {
    ways.push_back({.length = no_distance, .to = goal_});
  }
  std::ranges::sort(ways, {}, [](const Way& way) { return std::tuple{way.length, way.to, way.needs}; });
  memory_.add(ways.capacity() * sizeof(Way));
  return ways;
}

}  // namespace sidestep
