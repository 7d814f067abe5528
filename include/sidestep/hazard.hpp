// The four kinds of hazard. Members are named as in scenario files; docs/hazards.md gives their meaning.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sidestep/grid.hpp"
#include "sidestep/time.hpp"

namespace sidestep {

/// Cells that a spread came to at a tick.
struct Reached {
  Tick tick = 0;
  Cells cells{};

  friend bool operator==(const Reached&, const Reached&) = default;
};

/// Fire, water, ghosts or a blast. Unless it `lasts` only a while, a cell is deadly for ever once it has arrived.
struct Spread {
  std::string name{};
  Cells sources{};
  Tick start = 0;
  Speed speed{};
  int moves = 4;
  bool through_walls = false;
  Cells blocked_by{};
  /// Its switch: the spread is gone for an agent that has rested on one of these cells.
  Cells until{};
  /// If set, the spread exists for an agent only while this lever is on.
  std::string while_{};
  /// If set, the spread exists for an agent only while this lever is off.
  std::string unless{};
  /// It goes no more steps than this from its sources.
  std::optional<Tick> range{};
  /// Each cell is deadly for so many ticks from its first, and then safe.
  std::optional<Tick> lasts{};
  /// An edit sets this for a spread that is under way. It then has the cells of `reached` by this tick, and takes its
  /// later steps from `sources`, which are among them, into cells that are not.
  std::optional<Tick> since{};
  std::vector<Reached> reached{};

  friend bool operator==(const Spread&, const Spread&) = default;
};

struct Waypoint {
  Cell at{};
  /// Further steps spent on this cell.
  Tick pause = 0;

  constexpr Waypoint() = default;
  constexpr Waypoint(int x, int y) : at{x, y} {}
  constexpr Waypoint(Cell cell, Tick steps = 0) : at{cell}, pause{steps} {}  // NOLINT(*-explicit-*)

  friend bool operator==(const Waypoint&, const Waypoint&) = default;
};

enum class Ending { stay, vanish, bounce, loop, wrap };

/// A camera's turning: evenly from one angle to the other, and after a pause back again.
struct Sweep {
  double from = 0;
  double to = 0;
  /// How long it takes to turn one way.
  Tick ticks = 1;
  /// How long it holds still at each end.
  Tick pause = 0;

  friend constexpr bool operator==(const Sweep&, const Sweep&) = default;
};

/// What a mover sees. Directions are in degrees: 0 is +x and 90 is +y.
struct Sight {
  double range = 0;
  /// The cone's whole width.
  double angle = 360;
  /// One direction a tick from the mover's `start`, repeating. If empty, it looks the way it last stepped.
  std::vector<double> facing{};
  /// In place of `facing`. It begins at the mover's `start`.
  std::optional<Sweep> sweep{};

  friend bool operator==(const Sight&, const Sight&) = default;
};

/// A place in cells, where (0, 0) is the centre of the top left cell, and a time in ticks.
struct PathPoint {
  double x = 0;
  double y = 0;
  double time = 0;

  friend constexpr bool operator==(const PathPoint&, const PathPoint&) = default;
};

/// A guard, robot or zombie on a known route.
struct Mover {
  std::string name{};
  std::vector<Waypoint> route{};
  Ending ending = Ending::stay;
  Speed speed{};
  Tick start = 0;
  Tick phase = 0;
  bool jumps = false;
  int moves = 8;
  double radius = 0;
  std::optional<Sight> sight{};
  /// Its switch: the mover is gone for an agent that has rested on one of these cells.
  Cells until{};
  /// Where a mover that was made from a track really is, in straight lines; robots keep their distance from this.
  /// Its route must hold each cell that the path touches, in the tick in which it does. With the ending `loop` this is
  /// one lap; with `stay` the mover remains on the last point. Two points with one time are a jump.
  std::vector<PathPoint> path{};
  /// If set, the mover exists for an agent only while this lever is on.
  std::string while_{};
  /// If set, the mover exists for an agent only while this lever is off.
  std::string unless{};
  /// It is deadly on all that it covers, and sees from its own cell.
  Size size{};

  friend bool operator==(const Mover&, const Mover&) = default;
};

/// Both ends are included.
struct Interval {
  Tick first = 0;
  Tick last = forever;

  friend constexpr bool operator==(Interval, Interval) = default;
};

/// A trap, laser or door: cells that are deadly during given ticks.
struct Timed {
  std::string name{};
  Cells cells{};
  std::vector<Interval> during{};
  std::optional<Tick> every{};
  /// Its switch: the cells are safe for an agent that has rested on one of these.
  Cells until{};
  /// If set, the hazard exists for an agent only while this lever is on.
  std::string while_{};
  /// If set, the hazard exists for an agent only while this lever is off.
  std::string unless{};

  friend bool operator==(const Timed&, const Timed&) = default;
};

/// The output of a simulation: the tick from which each cell is deadly, and that from which it is safe again.
struct Onset {
  std::string name{};
  /// Row after row, one entry a cell; `forever` for a cell that stays safe. If this is empty, the cells that
  /// `clears` has a tick for are deadly from tick 0.
  std::vector<Tick> ticks{};
  /// Its switch: the table is gone for an agent that has rested on one of these cells.
  Cells until{};
  /// If set, the table exists for an agent only while this lever is on.
  std::string while_{};
  /// If set, the table exists for an agent only while this lever is off.
  std::string unless{};
  /// Empty, or like `ticks`: the tick from which each cell is safe again, or `forever`.
  std::vector<Tick> clears{};

  friend bool operator==(const Onset&, const Onset&) = default;
};

/// A hazard without a name is called hazard0, hazard1, … by its position.
using Hazard = std::variant<Spread, Mover, Timed, Onset>;

[[nodiscard]] inline const std::string& name_of(const Hazard& hazard) {
  return std::visit([](const auto& kind) -> const std::string& { return kind.name; }, hazard);
}

}  // namespace sidestep
