// All that can catch an agent: one timeline for what always can, and one for what each key lifts.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "core/model/index_set.hpp"
#include "core/world/timeline.hpp"

namespace sidestep {

/// A place in `Dangers::keys`.
using Key = std::uint32_t;
inline constexpr Key no_key = UINT32_MAX;

/// What makes a danger exist for some agents only, other than a key. An agent for which it is not met has its place in
/// `Dangers::keys` as if that were a key, but may lose it again.
struct Condition {
  /// Levers that must be on, and off.
  std::string on{};
  std::string off{};
  /// It is not met for an agent that holds all of these. For a gate that spends, that is one item.
  std::map<std::string, std::int64_t> needs{};
  /// Set for a gate that spends. Nor is it met once the agent has unlocked these cells.
  std::string lock{};
  Cells lock_cells{};

  [[nodiscard]] static Condition of(HazardOrGate danger);
  [[nodiscard]] bool empty() const { return on.empty() && off.empty() && needs.empty(); }
  friend bool operator==(const Condition&, const Condition&) = default;
};

[[nodiscard]] Hazard as_hazard(const Gate& gate);

/// Copies share storage, as timelines do.
class Dangers {
 public:
  /// What of an agent changes them.
  struct View {
    Tick margin = 0;
    double clearance = 0;
    bool diagonal = false;
    std::optional<Body> body{};
    Size size{};

    /// For an agent from `with_body`.
    [[nodiscard]] static View of(const Agent& agent) {
      return {agent.margin, agent.clearance >= 1 || agent.radius ? agent.clearance : 0,
              agent.margin > 0 && agent.moves == 8, Body::of(agent), agent.size};
    }
    friend bool operator==(const View&, const View&) = default;
  };

  struct Source {
    Timeline timeline;
    /// It does not exist for an agent that holds either of these. The second stands for a Condition.
    Key unless = no_key;
    Key condition = no_key;

    [[nodiscard]] bool exists_for(const IndexSet& keys) const { return !keys.has(unless) && !keys.has(condition); }
    /// If set, it holds no deadly cells, but those that may not be entered in this direction.
    [[nodiscard]] Direction cut() const { return timeline.widening().cut; }
  };

  /// For a view with a body or a size, `ground` must be that agent's.
  Dangers(std::shared_ptr<const Ground> ground, View view, Tick since = 0);

  /// The tick of the world's last edit.
  [[nodiscard]] Tick since() const { return since_; }
  /// These two require the world's own view. The first is as Timeline's.
  void set_ground(const std::shared_ptr<const Ground>& ground);
  void set_since(Tick tick) { since_ = tick; }

  /// As Timeline's. A key past the limit throws InputError.
  void add(std::span<const HazardOrGate> dangers, Reservation& memory, Meter& meter);
  void remove(HazardOrGate danger, Reservation& memory, Meter& meter);
  /// Adds a hazard to which the view does nothing. If it `has_key`, that is a new last key, which lies on no cell.
  void add_exactly(Timed timed, bool has_key, Reservation& memory, Meter& meter);

  [[nodiscard]] const Ground& ground() const { return base().ground(); }
  [[nodiscard]] const Layout& layout() const { return ground().layout(); }
  [[nodiscard]] const View& view() const { return view_; }
  /// With the same ground, and no dangers.
  [[nodiscard]] Dangers emptied(View view) const { return {base().shared_ground(), view, since_}; }

  /// The first is the base, which no key lifts, and is all that a plain wave can read.
  [[nodiscard]] std::span<const Source> sources() const { return sources_; }
  [[nodiscard]] const Timeline& base() const { return sources_.front().timeline; }
  [[nodiscard]] Timeline& edit_base() { return sources_.front().timeline; }
  /// The source of a robot's cuts in a direction that no key lifts, which is made if need be.
  [[nodiscard]] Timeline& edit_cuts(Direction cut) { return sources_[source_for(no_key, no_key, cut)].timeline; }
  /// Whether a straight step may be forbidden though the cell that it leaves stays safe. Only robots' bodies do that.
  [[nodiscard]] bool has_bodies() const { return has_bodies_; }
  void expect_bodies() { has_bodies_ = true; }
  /// Each key's cells; none for a place that is out of use or stands for a condition.
  [[nodiscard]] std::span<const Cells> keys() const { return keys_; }
  [[nodiscard]] const std::map<Key, Condition>& conditions() const { return conditions_; }

  /// Whether every cell that becomes deadly stays so.
  [[nodiscard]] bool only_grows() const { return sources_.size() == 1 && base().only_grows(); }
  /// 0 if there is no cycle.
  [[nodiscard]] Tick longest_period() const;

  /// As `find_threats` of a timeline, for an agent that holds `keys`.
  void find_threats(const IndexSet& keys, TileIndex tile, const Tile& cells, Tick from, const ThreatSink& sink,
                    Meter& meter) const;
  /// The first tick from `from` on at which the cell is deadly, or `forever`.
  [[nodiscard]] Tick next_deadly_tick(const IndexSet& keys, Cell cell, Tick from, Meter& meter) const;

 private:
  [[nodiscard]] Key key_of(const Cells& until);
  [[nodiscard]] Key key_of(Condition condition);
  [[nodiscard]] Key free_key();
  /// Its index. It is made if need be.
  [[nodiscard]] std::size_t source_for(Key key, Key condition, Direction cut);
  /// The indices of the sources that hold parts of a danger, which are made if need be.
  void sources_for(HazardOrGate danger, std::vector<std::size_t>& indices);
  void drop_empty_sources();

  View view_;
  Tick since_;
  std::vector<Source> sources_;
  std::vector<Cells> keys_;
  std::map<Key, Condition> conditions_;
  bool has_bodies_ = false;
};

}  // namespace sidestep
