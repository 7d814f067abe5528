// Everything that a picture shows, worked out frame by frame. The page and the drawings only look it up.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "show/scene/icons.hpp"
#include "show/scene/motion.hpp"
#include "show/scene/palette.hpp"
#include "show/scene/raster.hpp"
#include "show/scene/time_axis.hpp"
#include "show/scene/wave_log.hpp"
#include "show/words/time_unit.hpp"
#include "show/words/words.hpp"
#include "sidestep/render.hpp"

namespace sidestep::render {

/// Where a figure is while it is absent. A faulty plan's cells are kept within one cell of the map.
inline constexpr Cell nowhere{-2, -2};

/// A figure steps to `cell` in `frame`, and stays until its next position. A fast one has several in a frame.
struct Position {
  int frame = 0;
  Cell cell{};
};

/// Something takes a value in `frame`.
struct Change {
  int frame = 0;
  int value = absent;
};

/// The last of some positions or changes that has begun by `frame`, or null.
template <typename Entry>
const Entry* entry_at(const std::vector<Entry>& entries, int frame) {
  const auto later = std::ranges::partition_point(entries, [&](const Entry& entry) { return entry.frame <= frame; });
  return later == entries.begin() ? nullptr : &*std::prev(later);
}

using Shape = std::vector<Rect>;

/// The floor among `cells`, so that a goal such as the map's edge shows its doors. A vast area is left as it is.
[[nodiscard]] Shape floor_shape(const Cells& cells, const Grid& grid);

/// The rectangles of a shape that carry an icon: all, unless there are very many.
[[nodiscard]] inline std::span<const Rect> icon_rects(const Shape& shape) {
  return std::span{shape}.first(std::min<std::size_t>(shape.size(), 64));
}

/// Rectangles of pixels, each `size` cells wide. The top left pixel's corner is that far from the map's, in cells.
struct PixelShape {
  double left = 0;
  double top = 0;
  double size = 1;
  Shape rects{};
};

struct Disc {
  Place centre{};
  double radius = 0;
};

struct Caption {
  /// "found", "impossible", "undecided", "valid", "invalid", "stuck", "never stuck", or empty.
  std::string verdict{};
  std::string headline{};
  std::string detail{};
};

/// The ways in which a figure is drawn. Things that are drawn the same way differ only in their marks.
enum class Kind {
  agent,
  mover,
  /// Cells that are filled while they are deadly, and dashed otherwise.
  timed,
  spread,
  /// The same with an icon while it is shut, which covers routes.
  gate,
  /// An icon in a frame, which goes or changes when its trigger is met. If it has a route, that leads to its other end.
  badge
};

struct Figure {
  Kind kind = Kind::agent;
  std::string name{};
  Ink ink = Ink::text;
  /// An agent's goal, a spread's sources, or the cells of anything else that does not move.
  Shape cells{};
  /// Drawn on each rectangle of `cells`, with a number that pairs a gate with its key, or the ends of a link.
  std::string icon{};
  std::string tag{};
  /// What the replay's legend calls things of its sort, and the heading under which pointing at its cells names it.
  std::string_view legend{};
  std::string_view topic{};
  /// The number of the Trigger that opens it, switches it off, takes it or throws it.
  int trigger = absent;
  /// While that is met, the word that follows its name, and the icon of a badge that stays.
  std::string_view word_when_met{};
  std::string icon_when_met{};
  /// What pointing at it tells besides its name, such as what a gate needs.
  std::string terms{};
  /// Whether a badge has its name on the map.
  bool labelled = false;
  /// What an agent or a mover covers.
  Size size{};
  /// Among the followed agent's `blames`.
  bool blamed = false;
  /// One of so many of its kind that their names and routes would hide the map.
  bool in_crowd = false;
  std::vector<Position> positions{};
  /// Among robots, an agent or a mover is drawn by these, and is there from the first to the last. Times are in frames.
  std::vector<Pose> poses{};
  /// A robot's, or that of a mover among robots, in cells.
  std::optional<double> radius{};
  /// The scene's shape that it makes deadly, or `absent`.
  std::vector<Change> areas{};
  /// The corners of its whole way; `nowhere` breaks the line.
  std::vector<Place> route{};

  [[nodiscard]] bool detailed() const { return blamed || !in_crowd; }
};

/// A key, a kind of item, a lever that is on, or energy.
struct Held {
  std::string name{};
  Ink ink = Ink::text;
  std::string icon{};
  /// Whether its amount is told.
  bool counted = false;
  /// `absent` while the agent does not hold it.
  std::vector<Change> amounts{};
};

/// What only an agent's figure has.
struct AgentFacts {
  /// Its own answer; empty if the scene's caption says all.
  Caption caption{};
  /// False where the question leaves its goal and stops aside.
  bool seeks_goal = true;
  std::vector<Shape> stops{};
  std::vector<Shape> collect{};
  /// In the order in which it first holds each.
  std::vector<Held> held{};
  /// The trigger that becomes met or ceases to be, in order for each.
  std::vector<Change> flips{};
  /// The stop that it has collected, and its heading in quarter turns from the right, each from its frame on.
  std::vector<Change> collected{};
  std::vector<Change> headings{};
  Tick margin = 0;
  double clearance = 0;
  /// A robot's, with its unit.
  std::string radius_text{};
  /// The frame from which nothing is claimed for it, as its plan is over.
  int done = 0;
  /// The figures that block its way, the parties to its fault, or a fleet's culprits.
  std::vector<int> blames{};
};

/// A place to point out: a fault, a meeting, a nearest approach, a stop that is cut off, or a dead end.
struct Callout {
  std::string label{};
  Place place{};
  int frame = 0;
  /// It is bad news: a fault, or where an agent gets stuck.
  bool fault = false;
  /// The agent whose answer it belongs to, or `absent` if it holds for all.
  int agent = absent;
  /// If the fault is a contact, the two that touch there. Of a wall or a deadly cell, that is one point.
  std::vector<Disc> discs{};
};

struct HeatMap {
  Question kind = Question::arrival;
  Table table{};
  Caption caption{};
  report::TimeUnit unit{};

  /// That of `dispatch` tells where robots wait.
  [[nodiscard]] report::MapWords words() const {
    return kind == Question::dispatch ? report::MapWords{"waiting", "Time that robots with a job waited"}
                                      : report::map_words(kind);
  }
};

/// What the extra searches found for one agent, or a danger map for none.
struct AgentLayers {
  int agent = absent;
  std::optional<WaveLog> wave{};
  std::vector<HeatMap> maps{};
};

/// When each sample falls to a spread or an onset table that has this trigger, and to which figure. A sample that falls
/// again after it has cleared does so in another layer.
struct OnsetLayer {
  int trigger = absent;
  Table ticks{};
  std::vector<int> owners{};
  /// For each sample, the rank among the same values of the tick at which it is safe again, or `absent`. Empty if none
  /// is.
  std::vector<int> clears{};

  [[nodiscard]] int clear_of(std::size_t sample) const { return clears.empty() ? absent : clears[sample]; }
  [[nodiscard]] bool holds(std::size_t sample, Tick tick) const {
    const auto has_come = [&](int rank) { return rank != absent && ticks.values[rank] <= tick; };
    return has_come(ticks.ranks[sample]) && !has_come(clear_of(sample));
  }
};

/// The jobs of `dispatch` that were begun.
struct JobLayer {
  struct Errand {
    std::string name{};
    std::vector<Shape> stops{};
  };

  /// An agent does an errand once. The frames are those from which it is known, is the agent's next, and is finished.
  struct Run {
    int errand = 0;
    int agent = 0;
    int known = 0;
    int taken = 0;
    int finished = 0;
  };

  std::vector<Errand> errands{};
  std::vector<Run> runs{};
  /// Whether the picture opens on the heat map of waiting.
  bool shows_waiting = false;
};

inline constexpr int slowest = 4;

/// An entry for each sample, `absent` on plain floor. All are empty if there is no terrain.
struct TerrainLayer {
  /// In parts of `denominator`.
  Table costs{};
  std::int64_t denominator = 1;
  /// From 1 to `slowest`.
  std::vector<int> slowness{};
  /// The report::Ways to enter, plus 16 times those to leave.
  std::vector<int> ways{};
  /// Indices into `ground_marks`.
  std::vector<int> marks{};
  /// Indices into `effect_words`, which tell of slides, drains, refills and sight. Empty if there are none.
  std::vector<int> effects{};
  std::vector<std::string> effect_words{};
};

struct Scene {
  std::string title{};
  /// Shown without a heat map, which has its own.
  Caption caption{};
  /// A sentence for each thing that was left out.
  std::vector<std::string> notes{};
  Question question = Question::solve;

  int width = 0;
  int height = 0;
  /// In metres, if the scenario has a frame.
  std::optional<double> cell_size{};
  std::vector<Floor> floors{};
  Raster raster{};
  /// As `wall_shares`, and `absent` between floors.
  std::vector<int> walls{};
  bool has_robots = false;
  /// What robots keep clear of, if that is finer than the samples.
  std::vector<PixelShape> true_walls{};
  TerrainLayer terrain{};
  TimeAxis axis{};
  int opening_frame = 0;
  /// That frame, or the instant of a contact in its tick.
  double opening_time = 0;

  /// The agents, hazards and gates in the scenario's order, then the badges.
  std::vector<Figure> figures{};
  std::vector<AgentFacts> agents{};
  /// For each trigger, 1 if it is met for an agent that holds nothing, and else 0.
  std::vector<int> met_at_first{};
  std::vector<Shape> shapes{};
  std::vector<Callout> callouts{};
  std::vector<OnsetLayer> onsets{};
  std::optional<JobLayer> jobs{};
  /// The first is of the agent that the picture follows. If the result is a map, that is its first.
  std::vector<AgentLayers> layers{};
};

/// How much an output has room for.
struct Capacity {
  std::size_t samples = 0;
  int frames = 0;
  /// Positions, changes and the rectangles of shapes, together.
  std::size_t entries = 0;
  /// Without any, no wave is recorded.
  std::size_t flips = 0;
  /// Whether the reader can choose other agents and heat maps than those that it opens on.
  bool interactive = false;
};

/// Throws as the functions of sidestep/render.hpp do.
[[nodiscard]] Scene build_scene(const Scenario& scenario, const Result& result, const RenderOptions& options,
                                Capacity capacity);

[[nodiscard]] inline bool is_fleet(Question question) {
  return question == Question::fleet || question == Question::dispatch;
}

/// The heat map that the picture opens on: the result, if it is one.
[[nodiscard]] const HeatMap* asked_map(const Scene& scene);
[[nodiscard]] const Caption& opening_caption(const Scene& scene);

/// The layers whose waves are shown unasked: everyone's at a meeting, none in a fleet or over a heat map.
[[nodiscard]] std::span<const AgentLayers> featured_waves(const Scene& scene);

/// The frames from which a trigger is met for the followed agent and is not, by turns. `absent` is never met.
[[nodiscard]] std::vector<int> frames_met(const Scene& scene, int trigger);
[[nodiscard]] bool is_met(const Scene& scene, int trigger, int frame);

/// Whether the scene opens at a fault, or where the agent is stuck.
[[nodiscard]] inline bool opens_at_bad_news(const Scene& scene) {
  return scene.caption.verdict == "invalid" || scene.caption.verdict == "stuck";
}

/// Walls are drawn faint behind a great crowd, which would be lost among them.
[[nodiscard]] double wall_opacity(const Scene& scene);
/// Over a heat map, walls are darker than any of its shades.
[[nodiscard]] inline Ink wall_ink(const Scene& scene) { return asked_map(scene) == nullptr ? Ink::wall : Ink::shade; }
/// That of samples that are wall, which are only a tint under the true walls.
[[nodiscard]] inline double wall_sample_opacity(const Scene& scene) {
  return scene.true_walls.empty() ? wall_opacity(scene) : 0.2;
}

/// If so, its discs show who is at fault, and no ring does.
[[nodiscard]] inline bool has_contact(const Scene& scene) {
  return !scene.callouts.empty() && !scene.callouts.front().discs.empty();
}

}  // namespace sidestep::render
