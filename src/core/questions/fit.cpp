#include "core/questions/fit.hpp"

#include <cmath>

#include "core/model/cell_text.hpp"
#include "core/model/pixels.hpp"
#include "core/world/world_access.hpp"

namespace sidestep {
namespace {

/// To six decimals, without zeros at the end.
std::string decimal_text(double value) {
  constexpr std::int64_t million = 1'000'000;
  const std::int64_t millionths = std::llround(value * million);
  std::string text =
      std::to_string(millionths / million) + '.' + std::to_string(million + millionths % million).substr(1);
  text.erase(text.find_last_not_of('0') + 1);
  return text.erase(text.find_last_not_of('.') + 1);
}

/// A place that the robot must get to.
struct Errand {
  Cells cells;
  std::string name;
};

std::vector<Errand> errands_of(const Agent& agent, bool has_errands) {
  std::vector<Errand> errands{{agent.start, "its start, " + cell_text(agent.start)}};
  for (const auto& [stops, key] : {std::pair{&agent.via, "via"}, std::pair{&agent.collect, "collect"}}) {
    for (std::size_t i = 0; has_errands && i < stops->size(); ++i) {
      if (stops == &agent.via || !has_rested_on(agent.state, (*stops)[i])) {
        errands.push_back({(*stops)[i], "stop " + std::to_string(i + 1) + " of its " + key});
      }
    }
  }
  if (has_errands && !agent.goal.empty()) {
    errands.push_back({agent.goal, "its goal"});
  }
  return errands;
}

/// The first place that the agent cannot get to among the walls, and whether it fits there.
struct Obstacle {
  std::size_t errand = 0;
  bool fits = false;
};

std::optional<Obstacle> first_obstacle(const Ground& ground, Gait gait, std::span<const Errand> errands,
                                       const Search& search) {
  std::vector<TileSet> places;
  for (const Errand& errand : errands) {
    if (places.emplace_back(floor_among(errand.cells, ground, search.meter)).empty()) {
      return Obstacle{places.size() - 1, false};
    }
  }
  Flood& flood = search.workspace.flood();
  flood.start({&ground, ground.floor(), gait, FloodArea::Kind::forward}, places[0], search.meter);
  flood.extend_to(UINT64_MAX);
  const auto missed = std::ranges::find_if(places, [&](const TileSet& place) { return !flood.has_reached(place); });
  return missed == places.end() ? std::nullopt
                                : std::optional{Obstacle{static_cast<std::size_t>(missed - places.begin()), true}};
}

/// The world's walls and links under cells of another size.
class Regridded {
 public:
  Regridded(const World& world, double per_cell, Meter& meter)
      : pixels_{{}, per_cell, world.pixels()[0].walls},
        old_height_(world.grid().height()),
        scale_(world.pixels()[0].per_cell / per_cell),
        map_{.grid = coarsen(pixels_.walls, per_cell, meter)} {
    pixels_.area = {0, 0, map_.grid.width(), map_.grid.height()};
    for (const Link& link : world.links()) {
      map_.links.push_back({middle_of(link.from), middle_of(link.to), {}, link.both_ways});
    }
  }

  /// A place is any of the new cells that overlap its old ones. Call it once.
  [[nodiscard]] bool lets_through(const Agent& agent, std::vector<Errand> errands, const Search& search) {
    for (Errand& errand : errands) {
      Cells cells;
      std::ranges::for_each(errand.cells.rects(), [&](Rect rect) { cells.add(cover_of(rect)); });
      errand.cells = std::move(cells);
    }
    Reservation memory(search.meter.budget());
    const Ground map(map_, memory, search.meter);
    const Ground ground(map, {&pixels_, 1}, agent.radius.value_or(0) * scale_, agent.moves == 8, search.meter);
    return !first_obstacle(ground, gait_of(agent), errands, search);
  }

 private:
  [[nodiscard]] Rect cover_of(Rect rect) const {
    const auto along = [this](int first, int count, int most) {
      const int begin = std::min(static_cast<int>(first * scale_ + 1e-6), most - 1);
      return std::pair{begin,
                       std::clamp(static_cast<int>(std::ceil((first + count) * scale_ - 1e-6)), begin + 1, most)};
    };
    const auto [left, right] = along(rect.x, rect.width, pixels_.area.width);
    const auto [bottom, top] = along(old_height_ - rect.y - rect.height, rect.height, pixels_.area.height);
    return {left, pixels_.area.height - top, right - left, top - bottom};
  }

  [[nodiscard]] Cell middle_of(Cell cell) const {
    const Rect cover = cover_of({cell.x, cell.y});
    return {cover.x + cover.width / 2, cover.y + cover.height / 2};
  }

  Pixels pixels_;
  int old_height_;
  double scale_;
  Scenario map_;
};

/// In pixels, the side of finer cells on which the walls leave the robot a way that they do not leave it now.
std::optional<double> cell_size_that_works(const World& world, const Agent& agent, const std::vector<Errand>& errands,
                                           const Search& search) {
  if (!agent.radius || world.pixels().size() != 1 || world.floors().size() > 1 || world.pixels()[0].per_cell == 1) {
    return std::nullopt;
  }
  const auto works = [&](double size) {
    return Regridded(world, size, search.meter).lets_through(agent, errands, search);
  };
  const double now = world.pixels()[0].per_cell;
  if (works(now) || !works(1)) {
    return std::nullopt;
  }
  double size = std::max(std::floor(now / 2 + 1e-6), 1.0);
  while (size > 1 && !works(size)) {
    size = std::floor(size / 2);
  }
  return size;
}

std::string words_for(const World& world, const Agent& agent, const std::vector<Errand>& errands,
                      const Search& search) {
  Reservation memory(search.meter.budget());
  const Dangers none = WorldAccess::no_dangers(world, Dangers::View::of(agent), memory, search.meter.budget());
  const auto obstacle = first_obstacle(none.ground(), gait_of(agent), errands, search);
  if (!obstacle) {
    return {};
  }
  const std::optional<double> metres = WorldAccess::cell_size(world);
  const auto length = [&](double cells) {
    return decimal_text(cells * metres.value_or(1)) + (metres ? " m" : " cells");
  };
  const std::string bulk = agent.radius > 0.0 ? ", of radius " + length(*agent.radius) + ","
                           : agent.radius     ? ""
                                              : ", of size " + std::to_string(agent.size.width) + " by " +
                                                std::to_string(agent.size.height) + ",";
  const std::string robot = (!agent.name.empty() ? agent.name : agent.radius ? "The robot" : "The agent") + bulk;
  const std::string& place = errands[obstacle->errand].name;
  const std::optional<double> size = cell_size_that_works(world, agent, errands, search);
  const std::string advice = size ? " Cells of " + length(1) + " are too coarse: with a cell size of " +
                                        length(*size / world.pixels()[0].per_cell) + ", the walls leave it " +
                                        (obstacle->fits ? "a way." : "room within that cell.")
                                  : "";
  if (!obstacle->fits) {
    return robot + " does not fit at " + place + "." + advice;
  }
  if (size) {
    return robot + " has no way to " + place + "." + advice;
  }
  const bool point_passes = !first_obstacle(WorldAccess::dangers(world).ground(), gait_of(agent), errands, search);
  return point_passes ? robot + " is too wide for every way to " + place + "." : "";
}

}  // namespace

std::string why_body_fails(const World& world, const Agent& agent, bool has_errands, const Search& within) {
  std::string reason;
  if (has_bulk(agent)) {
    Meter meter(within.meter.budget());
    limit_reached_by(
        [&] { reason = words_for(world, agent, errands_of(agent, has_errands), Search(within.workspace, meter)); });
  }
  return reason;
}

}  // namespace sidestep
