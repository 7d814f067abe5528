// From the world's numbers to the model's: seconds to ticks, and measured speeds and costs to fractions.
//
// Tick t is the moment t · tick_seconds. Under some order or other, a test of tick t answers for an agent's whereabouts
// in the tick before that moment or in the tick after it. So what is deadly at any time less than a tick from that
// moment is deadly at t: a danger's beginning is rounded down, and its end up.
#pragma once

#include <cmath>
#include <span>
#include <string_view>

#include "io/document/loader.hpp"
#include "io/schema/frame.hpp"
#include "sidestep/terrain.hpp"
#include "sidestep/time.hpp"

namespace sidestep::formats {

/// Both take 0.3 / 0.1, which is just under 3 in binary, for 3. They require a value that a Tick can hold.
[[nodiscard]] inline Tick tick_at_or_before(double ticks) {
  const double nearest = std::round(ticks);
  const bool is_whole = std::abs(ticks - nearest) <= 1e-9 + 1e-15 * std::abs(ticks);
  return static_cast<Tick>(is_whole ? nearest : std::floor(ticks));
}
[[nodiscard]] inline Tick tick_at_or_after(double ticks) { return -tick_at_or_before(-ticks); }

/// The tick from which a cell is deadly if it is so from `seconds` on. Throws InputError, with a cause that follows
/// the value, if that is negative or past the limit.
[[nodiscard]] Tick onset_tick(double seconds, double tick_seconds);

/// The tick from which a cell is safe if it is so from `seconds` on. Throws likewise.
[[nodiscard]] Tick clearing_tick(double seconds, double tick_seconds);

/// As Speed::parse, but a decimal that is too fine, such as 0.5833333333333334, gives the nearest allowed fraction.
[[nodiscard]] Speed nearest_speed(std::string_view text);
/// Likewise for Cost::parse.
[[nodiscard]] Cost nearest_cost(std::string_view text);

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
void follow_path(Mover& mover, const MapView& map, Loader& loader);

}  // namespace sidestep::formats
