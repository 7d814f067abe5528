// A motion's steps and turns as a graph, which a dispatcher reads millions of times a tick.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/motion/motion.hpp"

namespace sidestep::dispatch {

/// A floor cell.
using Node = std::uint32_t;
/// A node and, for a robot that turns, its heading.
using Pose = std::uint32_t;
/// A step, numbered by its node and direction, or a link. Links come after the steps.
using Arc = std::uint32_t;
inline constexpr std::uint32_t none = UINT32_MAX;
inline constexpr Arc turning = none - 1;

/// Effort in parts of a unit. As an instant, all the effort given since tick 0.
using Parts = std::int64_t;
/// A multiple of every number up to 16. Finer costs are rounded up.
inline constexpr Parts whole = 720'720;

/// Numbers the floor cells tile by tile, so that near cells have near numbers. No edit changes a number.
class Nodes {
 public:
  /// Numbers the floor that is new.
  void add(const Ground& ground, Reservation& memory, Meter& meter);

  [[nodiscard]] std::size_t size() const { return cells_.size(); }
  [[nodiscard]] Cell cell(Node node) const { return cells_[node]; }
  [[nodiscard]] Place place(Node node) const { return layout_.place_of(cells_[node]); }
  [[nodiscard]] Node at(Place place) const { return by_place_[place]; }
  /// `none` for a cell of the map that has never been floor.
  [[nodiscard]] Node at(Cell cell) const { return at(layout_.place_of(cell)); }

 private:
  Layout layout_;
  std::vector<Cell> cells_;
  std::vector<Node> by_place_;
};

class Roads {
 public:
  Roads(const Motion& motion, const Nodes& nodes, Meter& meter);
  friend bool operator==(const Roads&, const Roads&) = default;

  [[nodiscard]] std::size_t nodes() const { return flags_.size(); }
  [[nodiscard]] std::size_t poses() const { return nodes() << heading_bits_; }
  [[nodiscard]] std::size_t arcs() const { return ahead_.size(); }
  [[nodiscard]] static std::size_t bytes_for(const Motion& motion, const Nodes& nodes) {
    return nodes.size() * (16 * std::size_t{motion.direction_count()} + 28);
  }

  [[nodiscard]] bool turns() const { return heading_bits_ != 0; }
  [[nodiscard]] Direction headings() const { return turns() ? 4 : 1; }
  [[nodiscard]] Node node_of(Pose pose) const { return pose >> heading_bits_; }
  [[nodiscard]] Direction heading_of(Pose pose) const { return turns() ? pose % 4 : any_heading; }
  [[nodiscard]] Pose pose_of(Node node, Direction heading) const { return turns() ? 4 * node + heading % 4 : node; }

  /// Whether the robot can stand there.
  [[nodiscard]] bool fits(Node node) const { return node != none && (flags_[node] & fitting) != 0; }
  [[nodiscard]] bool is_link(Arc arc) const { return arc >= first_link_; }
  /// no_direction for a link.
  [[nodiscard]] Direction way_of(Arc arc) const {
    return is_link(arc) ? no_direction : static_cast<Direction>(arc % (1U << direction_bits_));
  }
  /// `none` if there is no such step.
  [[nodiscard]] Node end_of(Arc arc) const { return ahead_[arc]; }
  [[nodiscard]] Parts effort(Arc arc) const {
    return arc == turning ? turn_ : efforts_.empty() ? whole : efforts_[arc];
  }
  /// Whether `check` times each step just as the efforts here do. It may else begin earlier within its unit.
  [[nodiscard]] bool is_exact() const { return is_exact_; }

  /// Calls `visit(arc, to)` for each step and link from a node,
  template <class Visitor>
  void for_each_arc(Node from, Visitor visit) const {
    for (Arc arc = from << direction_bits_; arc < (from + 1) << direction_bits_; ++arc) {
      if (ahead_[arc] != none) {
        visit(arc, ahead_[arc]);
      }
    }
    for_each_link(links_from_, from, visit);
  }
  /// and `visit(arc, from)` for each into one.
  template <class Visitor>
  void for_each_arc_into(Node to, Visitor visit) const {
    for (Arc way = 0; way < 1U << direction_bits_; ++way) {
      const Node from = behind_[(to << direction_bits_) + way];
      if (from != none) {
        visit((from << direction_bits_) + way, from);
      }
    }
    for_each_link(links_into_, to, visit);
  }

  /// The same for poses, with quarter turns as the arc `turning`.
  template <class Visitor>
  void for_each_move(Pose from, Visitor visit) const {
    if (!turns()) {
      return for_each_arc(from, visit);
    }
    if (ahead_[from] != none) {
      visit(from, 4 * ahead_[from] + from % 4);
    }
    visit(turning, from ^ 2U);
    visit(turning, from ^ 3U);
    for_each_link(links_from_, from / 4, [&](Arc arc, Node to) { for_each_pose(to, arc, visit); });
  }
  template <class Visitor>
  void for_each_move_into(Pose to, Visitor visit) const {
    if (!turns()) {
      return for_each_arc_into(to, visit);
    }
    if (behind_[to] != none) {
      visit(4 * behind_[to] + to % 4, 4 * behind_[to] + to % 4);
    }
    visit(turning, to ^ 2U);
    visit(turning, to ^ 3U);
    for_each_link(links_into_, to / 4, [&](Arc arc, Node from) { for_each_pose(from, arc, visit); });
  }

  /// The nodes that an arc joins it to, either way.
  void neighbours_of(Node node, std::vector<Node>& out) const;
  /// Whether a step leads out of a dead end, or towards its mouth.
  [[nodiscard]] bool leads_out(Node from, Node to) const { return peeled_[from] < peeled_[to]; }
  [[nodiscard]] bool is_dead_end(Node node) const { return peeled_[node] != none; }
  /// As `find_spurs` gives it.
  [[nodiscard]] Node spur_of(Node node) const { return spurs_[node]; }

 private:
  static constexpr std::uint8_t fitting = 1;
  static constexpr std::uint8_t linked = 2;
  /// By one end, each link's arc and other end.
  using Links = std::multimap<Node, std::pair<Arc, Node>>;

  template <class Visitor>
  void for_each_link(const Links& links, Node end, Visitor visit) const {
    if (!links.empty() && (flags_[end] & linked) != 0) [[unlikely]] {
      for (auto [link, last] = links.equal_range(end); link != last; ++link) {
        visit(link->second.first, link->second.second);
      }
    }
  }
  template <class Visitor>
  static void for_each_pose(Node node, Arc arc, Visitor& visit) {
    for (Pose pose = 4 * node; pose < 4 * node + 4; ++pose) {
      visit(arc, pose);
    }
  }
  void add_arc(Node from, Node to, Direction way, Parts effort);
  void peel_dead_ends();

  unsigned heading_bits_;
  unsigned direction_bits_;
  Arc first_link_;
  Parts turn_ = 0;
  bool is_exact_ = true;
  std::vector<std::uint8_t> flags_;
  /// By arc.
  std::vector<Node> ahead_;
  /// Empty if each is a whole.
  std::vector<Parts> efforts_;
  /// By node and direction, where the step that enters it so comes from.
  std::vector<Node> behind_;
  Links links_from_;
  Links links_into_;
  /// The order in which nodes go when those with one neighbour are taken away again and again; `none` if it stays.
  std::vector<std::uint32_t> peeled_;
  std::vector<Node> spurs_;
};

/// Which nodes can be reached from which, without entering a closed one.
class Reach {
 public:
  Reach() = default;
  Reach(const Roads& roads, std::vector<bool> closed);

  [[nodiscard]] bool is_closed(Node node) const { return closed_[node]; }
  /// The nodes of a component can all be reached from one another.
  [[nodiscard]] std::uint32_t component(Node node) const { return components_[node]; }
  /// Costs a search of the map for each of the last few components from which another is asked for.
  [[nodiscard]] bool leads(Node from, Node to) const;

 private:
  [[nodiscard]] std::vector<Node> finishing_order() const;

  const Roads* roads_ = nullptr;
  std::vector<bool> closed_;
  std::vector<std::uint32_t> components_;
  mutable std::map<std::uint32_t, std::vector<bool>> reached_;
};

}  // namespace sidestep::dispatch
