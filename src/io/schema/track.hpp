// A mover that follows a track in metres and seconds.
#pragma once

#include <span>

#include "io/document/loader.hpp"
#include "io/schema/frame.hpp"

namespace sidestep::formats {

struct TrackPoint {
  Metres at{};
  double seconds = 0;
};

/// Gives `mover` the route, speed and start with which it is deadly, at each tick, on every cell that the track is in
/// less than a tick from then (see seconds.hpp), and ends the tick where the track then is. At tick 0 a mover has just
/// one cell. `frame` is tied to `area` of the map. Honours the mover's `ending` and `jumps`.
/// Its `path` is the track itself. Throws InputError. Costs O(cells crossed), however long the track stands still.
void follow_track(Mover& mover, std::span<const TrackPoint> track, const Frame& frame, Rect area, Loader& loader);

/// The same for a mover that has a `path` but no route: that is a track in cells and ticks.
void follow_path(Mover& mover, const Grid& grid, Loader& loader);

}  // namespace sidestep::formats
