#include "fleet/dispatch/roads.hpp"

#include <ranges>

#include "fleet/dispatch/spurs.hpp"

namespace sidestep::dispatch {

void Nodes::add(const Ground& ground, Reservation& memory, Meter& meter) {
  if (by_place_.empty()) {
    layout_ = ground.layout();
    memory.add(layout_.size() * no_spot * sizeof(Node));
    by_place_.assign(layout_.size() * no_spot, none);
  }
  layout_.for_each_tile([&](TileIndex tile, Cell origin) {
    meter.spend(64);
    ground.floor()[tile].for_each([&](Spot spot) {
      if (Node& node = by_place_[tile * no_spot + spot]; node == none) {
        memory.make_room(cells_);
        node = static_cast<Node>(cells_.size());
        cells_.push_back(Layout::cell_at(origin, spot));
      }
    });
  });
}

Roads::Roads(const Motion& motion, const Nodes& nodes, Meter& meter)
    : heading_bits_(motion.turns() ? 2 : 0),
      direction_bits_(motion.direction_count() == 8 ? 3 : 2),
      first_link_(static_cast<Arc>(nodes.size() << direction_bits_)),
      flags_(nodes.size()),
      ahead_(first_link_, none),
      efforts_(motion.has_unit_costs() ? 0 : first_link_, whole),
      behind_(first_link_, none) {
  const auto in_parts = [&](Effort effort) {
    const Effort scaled = effort * whole;
    const Effort parts = (scaled + motion.unit_cost() - 1) / motion.unit_cost();
    // A turn is timed as if it came straight after the step before, which only whole units hide.
    is_exact_ = is_exact_ && parts * motion.unit_cost() == scaled && (!turns() || parts % whole == 0);
    return narrowed(parts);
  };
  turn_ = in_parts(motion.turn_cost(0, 2));
  for (Node from = 0; from < nodes.size(); ++from) {
    meter.spend(8);
    if (has(motion.ground().floor(), nodes.place(from))) {
      flags_[from] |= fitting;
      motion.for_each_successor(nodes.place(from), [&](const Successor& step) {
        const Effort cost = motion.cost(step);
        add_arc(from, nodes.at(step.to), step.direction, cost == motion.unit_cost() ? whole : in_parts(cost));
      });
    }
  }
  if (std::ranges::all_of(efforts_, [](Parts effort) { return effort == whole; })) {
    efforts_ = {};
  }
  peel_dead_ends();
  spurs_ = find_spurs(*this);
}

void Roads::add_arc(Node from, Node to, Direction way, Parts effort) {
  const auto arc = static_cast<Arc>(way == no_direction ? ahead_.size() : (from << direction_bits_) + way);
  if (way == no_direction) {
    ahead_.push_back(to);
    efforts_.resize(efforts_.empty() ? 0 : ahead_.size());
    links_from_.insert({from, {arc, to}});
    links_into_.insert({to, {arc, from}});
    flags_[from] |= linked;
    flags_[to] |= linked;
  } else {
    ahead_[arc] = to;
    behind_[(to << direction_bits_) + way] = from;
  }
  if (!efforts_.empty()) {
    efforts_[arc] = effort;
  }
}

void Roads::neighbours_of(Node node, std::vector<Node>& out) const {
  out.clear();
  const auto note = [&](Arc /*arc*/, Node other) {
    if (std::ranges::find(out, other) == out.end()) {
      out.push_back(other);
    }
  };
  for_each_arc(node, note);
  for_each_arc_into(node, note);
}

void Roads::peel_dead_ends() {
  peeled_.assign(nodes(), none);
  std::vector<std::size_t> degrees(nodes());
  std::vector<Node> neighbours;
  std::vector<Node> leaves;
  for (Node node = 0; node < nodes(); ++node) {
    neighbours_of(node, neighbours);
    if (degrees[node] = neighbours.size(); degrees[node] == 1) {
      leaves.push_back(node);
    }
  }
  for (std::uint32_t i = 0; i < leaves.size(); ++i) {
    peeled_[leaves[i]] = i;
    neighbours_of(leaves[i], neighbours);
    for (const Node other : neighbours) {
      if (--degrees[other] == 1) {
        leaves.push_back(other);
      }
    }
  }
}

// Kosaraju's method.
Reach::Reach(const Roads& roads, std::vector<bool> closed)
    : roads_(&roads), closed_(std::move(closed)), components_(roads.nodes(), none) {
  std::vector<Node> order = finishing_order();
  std::ranges::reverse(order);
  std::vector<Node> stack;
  for (const Node root : order) {
    const auto join = [&](Arc /*arc*/, Node node) {
      if (components_[node] == none) {
        components_[node] = root;
        stack.push_back(node);
      }
    };
    for (join(0, root); !stack.empty();) {
      const Node node = stack.back();
      stack.pop_back();
      if (!closed_[node]) {
        roads.for_each_arc_into(node, join);
      }
    }
  }
}

std::vector<Node> Reach::finishing_order() const {
  std::vector<Node> order;
  std::vector<bool> seen(closed_.size());
  // Each with whether all that it leads to is done.
  std::vector<std::pair<Node, bool>> stack;
  for (Node root = 0; root < seen.size(); ++root) {
    for (stack.emplace_back(root, false); !stack.empty();) {
      const auto [node, is_done] = stack.back();
      stack.pop_back();
      if (is_done) {
        order.push_back(node);
      } else if (!seen[node]) {
        seen[node] = true;
        stack.emplace_back(node, true);
        roads_->for_each_arc(node, [&](Arc /*arc*/, Node to) {
          if (!seen[to] && !closed_[to]) {
            stack.push_back({to, false});
          }
        });
      }
    }
  }
  return order;
}

bool Reach::leads(Node from, Node to) const {
  constexpr std::size_t most_kept = 64;
  if (closed_[to] || components_[from] == components_[to]) {
    return !closed_[to];
  }
  if (reached_.size() == most_kept && !reached_.contains(components_[from])) {
    reached_.clear();
  }
  const auto [entry, is_new] = reached_.try_emplace(components_[from], closed_.size());
  std::vector<bool>& reached = entry->second;
  for (std::vector<Node> stack(is_new ? 1 : 0, from); !stack.empty();) {
    const Node node = stack.back();
    stack.pop_back();
    roads_->for_each_arc(node, [&](Arc /*arc*/, Node next) {
      if (!reached[next] && !closed_[next]) {
        reached[next] = true;
        stack.push_back(next);
      }
    });
  }
  return reached[to];
}

}  // namespace sidestep::dispatch
