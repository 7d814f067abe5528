// Everything that a picture shows, worked out frame by frame. The page, the SVG and the PNG only look it up.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "render/raster.hpp"
#include "render/reel.hpp"
#include "render/wave_log.hpp"
#include "sidestep/render.hpp"

namespace sidestep::render {

/// Where a figure is while it is off the stage. A faulty plan's cells are kept within one cell of the map.
inline constexpr Cell nowhere{-2, -2};

/// A figure steps to `cell` in `frame`, and stays until its next key. A fast one has several keys in a frame.
struct Key {
  int frame = 0;
  Cell cell{};
};

/// From `frame` until its next cover, a hazard makes one of the film's shapes deadly, or none (`absent`).
struct Cover {
  int frame = 0;
  int shape = absent;
};

/// The last of a figure's keys or covers that has begun by `frame`, or null.
template <typename Entry>
const Entry* entry_at(const std::vector<Entry>& entries, int frame) {
  const auto later =
      std::partition_point(entries.begin(), entries.end(), [&](const Entry& entry) { return entry.frame <= frame; });
  return later == entries.begin() ? nullptr : &*std::prev(later);
}

using Shape = std::vector<Rect>;

enum class Kind { agent, mover, timed, spread };

struct Figure {
  Kind kind = Kind::agent;
  std::string name{};
  /// An agent's answer, in words.
  std::string status{};
  /// A hazard that blocks the way, or either party to a fault.
  bool marked = false;
  std::vector<Key> keys{};
  std::vector<Cover> covers{};
  /// The corners of its whole way; `nowhere` breaks the line.
  std::vector<Cell> route{};
  /// An agent's goal, a timed hazard's cells or a spread's sources.
  Shape home{};
  std::vector<Shape> stops{};
  /// The frame from which nothing is claimed for an agent, as its plan is over.
  int done = 0;
};

/// A cell to point out: a fault, a meeting or a nearest approach.
struct Mark {
  std::string label{};
  Cell cell{};
  int frame = 0;
  bool fault = false;
};

struct HeatMap {
  Question kind = Question::arrival;
  Table table{};
};

/// What the extra searches found for one agent.
struct Study {
  std::size_t agent = 0;
  std::optional<WaveLog> wave{};
  std::vector<HeatMap> maps{};
};

struct Film {
  std::string title{};
  /// "found", "impossible", "undecided", "invalid", or empty for a scenario alone.
  std::string verdict{};
  std::string headline{};
  std::string detail{};
  /// A sentence for each thing that was left out.
  std::vector<std::string> notes{};
  Question question = Question::solve;

  int width = 0;
  int height = 0;
  Raster raster{};
  std::vector<int> walls{};
  Reel reel{};
  int opening_frame = 0;

  /// The agents, then the hazards, each in the scenario's order.
  std::vector<Figure> figures{};
  std::vector<Shape> shapes{};
  std::vector<Mark> marks{};
  /// When each sample falls to a spread or an onset table, and to which figure. Empty if there are none.
  Table onsets{};
  std::vector<int> onset_owners{};
  /// The first is of the agent that the picture follows. If the result is a map, that is its first.
  std::vector<Study> studies{};
};

/// How much an output has room for.
struct Room {
  std::size_t samples = 0;
  int frames = 0;
  /// Keys, covers and the rectangles of shapes, together.
  std::size_t keys = 0;
  /// Without any, no wave is recorded.
  std::size_t flips = 0;
  /// Whether to add the heat maps that were not asked for.
  bool heat_maps = false;
};

/// Throws as the functions of sidestep/render.hpp do.
[[nodiscard]] Film shoot(const Scenario& scenario, const Result& result, const RenderOptions& options, Room room);

[[nodiscard]] constexpr bool is_map(Question question) {
  return question == Question::arrival || question == Question::deadline || question == Question::slack;
}

/// The heat map that the result is, if it is one.
[[nodiscard]] const HeatMap* asked_map(const Film& film);

/// The studies whose waves are shown unasked: everyone's at a meeting, none in a fleet or over a heat map.
[[nodiscard]] std::span<const Study> featured_waves(const Film& film);

/// Whether there are so many agents or movers that their names and routes would hide the map.
[[nodiscard]] bool crowded(const Film& film, Kind kind);

/// Walls are drawn faint behind a great crowd, which would be lost among them.
[[nodiscard]] double wall_opacity(const Film& film);

}  // namespace sidestep::render
