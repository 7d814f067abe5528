// What the robots that move alike share: their clock, their roads, their dangers and their guide.
#pragma once

#include <optional>

#include "core/search/states/safe_times.hpp"
#include "fleet/dispatch/guide.hpp"
#include "sidestep/world.hpp"

namespace sidestep::dispatch {

/// A run ends by this tick, which keeps efforts and instants within 64 bits.
inline constexpr Tick latest_tick = 1'000'000'000'000;
/// Later than any effort or instant of a run.
inline constexpr Parts never = 4 * latest_tick * whole;

/// Turns a robot's effort into time. Instants are in `whole` parts of a tick.
struct Pace {
  Speed speed;
  /// It moves steadily, so a step may begin before the tick that it counts in.
  bool has_body = false;

  /// The tick in which a move counts that begins at `effort`.
  [[nodiscard]] Tick tick_of(Parts effort) const {
    return speed.ticks() == 1 ? effort / whole + 1 : std::min(ticks_for(speed, effort / whole + 1), never / whole);
  }
  /// The first tick at whose end a debt up to `effort` is paid.
  [[nodiscard]] Tick tick_paying(Parts effort) const { return effort == 0 ? 0 : tick_of(effort - 1); }
  /// The first whole effort at which a move can begin once `tick` is over.
  [[nodiscard]] Parts after(Tick tick) const {
    const WideTick gained = WideTick{std::min(tick, 2 * latest_tick)} * speed.steps();
    return narrowed(quotient(gained + (has_body ? speed.ticks() - 1 : 0), speed.ticks())) * whole;
  }
  /// When a move that begins at `effort` sets off, rounded down or up.
  [[nodiscard]] Parts instant_of(Parts effort, bool rounds_up = false) const {
    if (!has_body) {
      return (tick_of(effort) - 1) * whole;
    }
    const WideTick scaled = WideTick{effort} * speed.ticks() + (rounds_up ? speed.steps() - 1 : 0);
    return std::min(narrowed(quotient(scaled, speed.steps())), never);
  }
  [[nodiscard]] Tick ticks_for_units(std::int64_t units) const { return ticks_for(speed, units); }
};

class Kind {
 public:
  /// `agent` is from `with_body`. All but it must outlive the kind. The guide gets about `bytes`.
  Kind(const Agent& agent, const Nodes& nodes, std::size_t bytes, Meter& meter);

  /// Only what changes how the agent moves, or what it must keep clear of.
  [[nodiscard]] static Agent essence_of(const Agent& agent);
  /// Moves into a world, which must last until the next. Returns whether its roads have changed.
  bool enter(const World& world);

  [[nodiscard]] const Agent& agent() const { return agent_; }
  [[nodiscard]] Pace pace() const { return pace_; }
  [[nodiscard]] const Motion& motion() const { return *motion_; }
  [[nodiscard]] const Inventory& held() const { return held_; }
  [[nodiscard]] const Roads& roads() const { return *roads_; }
  [[nodiscard]] const Reach& reach() const { return reach_; }
  [[nodiscard]] Guide& guide() { return *guide_; }
  /// The nodes among the cells on which it fits.
  [[nodiscard]] std::vector<Node> nodes_among(const Cells& cells) const;

  [[nodiscard]] bool has_dangers() const { return times_.has_value(); }
  /// The first tick from `tick` on at which the node is deadly, or `forever`.
  [[nodiscard]] Tick safe_until(Node node, Tick tick);
  /// Whether a step into a safe node is forbidden at that tick all the same.
  [[nodiscard]] bool is_cut(Arc arc, Tick tick);

  /// Notes which nodes are shut for long at `tick`. Returns whether that has changed.
  bool survey(Tick tick);
  /// Counts those changes, and those of its roads.
  [[nodiscard]] std::uint64_t version() const { return version_; }
  void set_prices(const Flows& flows) { guide_->set_prices(flows, tolls_); }

 private:
  Agent agent_;
  Pace pace_;
  Inventory held_;
  const Nodes* nodes_;
  std::size_t guide_bytes_;
  Meter* meter_;
  Relaxation true_world_;
  std::shared_ptr<const Dangers> dangers_;
  std::optional<Motion> motion_;
  std::optional<SafeTimes> times_;
  ScratchCharge charge_;
  std::optional<Roads> roads_;
  std::optional<Guide> guide_;
  Reach reach_;
  /// By node, if there are dangers: what waiting for it to open costs, and when to look at it again.
  std::vector<Price> tolls_;
  std::vector<Tick> surveyed_until_;
  Tick next_survey_ = 0;
  bool has_new_roads_ = false;
  std::uint64_t version_ = 0;
};

}  // namespace sidestep::dispatch
