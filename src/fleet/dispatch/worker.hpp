// One robot of a dispatcher: where it is, what it is making for, and its plan for the next few ticks.
#pragma once

#include "fleet/dispatch/kind.hpp"

namespace sidestep::dispatch {

/// A place in the list of workers.
using WorkerId = std::uint32_t;

/// What a move may be besides an arc or `turning`.
inline constexpr Arc waiting = none - 2;
/// Resting on a stop until it is served.
inline constexpr Arc serving = none - 3;
/// Resting for good, as a worker does after its last move.
inline constexpr Arc staying = none - 4;
[[nodiscard]] constexpr bool is_step(Arc arc) { return arc < staying; }

/// It begins when the one before ends.
struct Move {
  Arc arc = waiting;
  /// Where it leaves the worker, and at what effort.
  Pose pose = 0;
  Parts end = 0;
};

struct Plan {
  std::vector<Move> moves;
  /// By how much it misses the guide's cheapest way.
  std::int64_t regret = 0;
  /// The last tick through which the worker is safe if it follows this and then rests.
  Tick safe_through = forever;
};

/// The space that a worker takes up in one move, by all the rules that hold between robots.
struct Claim {
  Cell from;
  Cell to;
  /// The instants between which its body may be anywhere on the way.
  Parts begin = 0;
  Parts end = 0;
  /// The ticks that it ends on `to`.
  Window ticks;
  WorkerId owner = 0;
  /// The move has begun, so the claim cannot be given up.
  bool is_firm = false;
};

struct Task;

/// What a worker is making for.
struct Errand {
  enum class Aim : std::uint8_t {
    idle,
    /// To rest on its stop until that is served.
    serve,
    /// To be on its `aside`, or else in the park, and remain.
    stay,
  };

  Aim aim = Aim::idle;
  /// The nodes of its next stop, if it has one, in rising order.
  std::vector<Node> stop{};
  Tick dwell = 0;
  /// No dwell begins before this tick.
  Tick since = 0;
  /// The node that it makes for from afar, unless that is in the park, and where it set out.
  Node target = none;
  Pose origin = 0;
  /// What it was made for. It is made again when that changes.
  struct Cause {
    const Task* task = nullptr;
    std::size_t stop = 0;
    const Kind* kind = nullptr;
    std::uint64_t version = 0;
    std::uint32_t component = 0;
    Node aside = none;
    bool queues = false;

    friend bool operator==(const Cause&, const Cause&) = default;
  } cause{};
  /// The nearest that it has come, and when.
  Pose nearest = 0;
  Tick progressed = 0;
};

struct Worker {
  Kind* kind = nullptr;

  // What it has begun, and cannot take back.

  Pose pose = 0;
  /// The effort at which its next move begins.
  Parts free = 0;
  /// The tick from which it rests on its node, if it takes no step.
  Tick rests_from = 0;
  /// The last tick through which that much is safe.
  Tick firmly_safe_through = forever;
  /// Its claims up to `free`, as far back as a margin reaches.
  std::vector<Claim> trail{};

  Plan plan{};
  Errand errand{};
  /// Null if it is idle. Either shared, or `own`.
  const Distances* distances = nullptr;
  std::unique_ptr<Distances> own{};
  /// Whether the distances are to the very nodes that it makes for, not to their region.
  bool is_near = false;
  Tick measured = 0;
  /// Where it is to get out of another's way, if anywhere.
  Node aside = none;
  /// Whether it is to wait its turn for a spur. It is idle meanwhile.
  bool queues = false;
  /// If above 0, it is breaking up a jam, and this is its weight.
  std::int64_t urgency = 0;
  /// What its regret counts for.
  std::int64_t weight = 1;

  [[nodiscard]] Node node() const { return kind->roads().node_of(pose); }
  [[nodiscard]] Price distance() const { return distances == nullptr ? 0 : distances->at(pose); }
  /// The nodes that it makes for, unless they are the park's.
  [[nodiscard]] std::span<const Node> goals() const {
    return errand.cause.aside != none ? std::span{&errand.cause.aside, 1} : errand.stop;
  }
  /// For how many units of effort it has made no progress.
  [[nodiscard]] std::int64_t held_up(Tick now) const {
    return narrowed(steps_within(kind->pace().speed, std::max<Tick>(now - errand.progressed, 0)));
  }
  [[nodiscard]] bool is_on_its_stop() const { return std::ranges::binary_search(errand.stop, node()); }
  /// When it will have served its stop if it rests there from `tick`, and none is served before `earliest`.
  [[nodiscard]] Tick served_at(Tick tick, Tick earliest) const {
    return std::max(std::max(tick, errand.since) + errand.dwell, earliest);
  }
};

}  // namespace sidestep::dispatch
