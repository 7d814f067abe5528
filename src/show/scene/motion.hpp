// Where robots, and the movers and agents among them, are between ticks.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "core/model/route.hpp"
#include "core/model/timing.hpp"
#include "show/scene/time_axis.hpp"

namespace sidestep::render {

/// In cells, where (0, 0) is the centre of the top left cell.
struct Place {
  double x = 0;
  double y = 0;

  constexpr Place() = default;
  constexpr Place(double column, double row) : x{column}, y{row} {}
  constexpr Place(Cell cell) : Place(cell.x, cell.y) {}  // NOLINT(*-explicit-*)

  friend constexpr bool operator==(Place, Place) = default;
};

/// A figure's centre at one time. It goes evenly from each pose to the next.
struct Pose {
  double time = 0;
  Place place{};
  /// In degrees from +x towards +y, and not wrapped.
  double facing = 0;
  /// It gets there at once, and not by way of the cells between.
  bool jump = false;
};

/// Among robots, what holds in a tick holds from the end of the tick before. So it is shown this many frames early.
inline constexpr double frame_lead = 0.9;

/// Appends a pose, dropping the one before it if the figure passes that anyway.
void add_pose(std::vector<Pose>& poses, Pose pose);

/// Nothing before the first pose or after the last.
[[nodiscard]] std::optional<Pose> pose_at(std::span<const Pose> poses, double time);

/// In ticks. A link is taken at once, halfway through its time.
[[nodiscard]] std::vector<Pose> motion_of(std::span<const TrajectoryRow> trajectory);

/// In ticks, for at least as much of `span` as the mover is there. Throws LimitReached rather than pass `most` poses.
[[nodiscard]] std::vector<Pose> motion_of(const Mover& mover, const Route& route, TimeAxis::Span span,
                                          std::size_t most);

/// Appends the part of `motion` that lies in `span`, with its times in frames.
void add_span(std::vector<Pose>& poses, std::span<const Pose> motion, TimeAxis::Span span);

}  // namespace sidestep::render
