#include "reference/random_robots.hpp"

#include <algorithm>
#include <cmath>

#include "reference/discs.hpp"

namespace sidestep::reference {
namespace {

/// The route that a track needs: in each tick it jumps to every cell that its path touches then, and last to the one
/// on which the path ends that tick. Requires a path that begins inside a cell.
void add_route_of_path(Mover& mover, Rect area) {
  const std::vector<PathPoint>& path = mover.path;
  const auto cell_at = [](Spot spot) {
    return Cell{static_cast<int>(std::lround(spot.x)), static_cast<int>(std::lround(spot.y))};
  };
  mover.start = static_cast<Tick>(path[0].time);
  std::vector<std::vector<Cell>> by_tick(
      static_cast<std::size_t>(std::ceil(path.back().time) - std::floor(path[0].time)));
  std::size_t most = 1;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const PathPoint from = path[i - 1];
    const PathPoint to = path[i];
    const auto at = [&](double time) {
      const double share = std::clamp((time - from.time) / (to.time - from.time), 0.0, 1.0);
      return Spot{from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
    };
    for (auto tick = static_cast<int>(from.time); tick < to.time; ++tick) {
      std::vector<Cell>& cells = by_tick[tick - mover.start];
      for_each_cell(area, [&](Cell cell) {
        if (sweeps(at(tick), at(tick + 1), 0, block_of(cell))) {
          cells.push_back(cell);
        }
      });
      cells.push_back(cell_at(at(tick + 1)));
      most = std::max(most, cells.size());
    }
  }
  mover.jumps = true;
  mover.speed = static_cast<std::int64_t>(most);
  mover.route = {cell_at({path[0].x, path[0].y})};
  for (std::vector<Cell>& cells : by_tick) {
    cells.resize(most, Cell{cells.back()});
    mover.route.insert(mover.route.end(), cells.begin(), cells.end());
  }
}

class RobotDraft {
 public:
  RobotDraft(Choices& choices, Question question) : choices_(choices), fleet_(question == Question::fleet) {
    draw_map();
    draw_ground();
    if (choices.chance(75)) {
      scenario_.robot_radius = any_radius();
    }
    if (!fleet_) {
      scenario_.rules.order = choices.pick({Order::together, Order::hazards_first, Order::agents_first});
    }
    scenario_.rules.swaps = choices.chance(20) ? Swaps::allowed : Swaps::deadly;
    const int agents = fleet_ ? choices.between(2, choices.pick({2, 3, 4, 6})) : (question == Question::meet ? 2 : 1);
    for (int i = 0; i < agents; ++i) {
      add_agent();
    }
    for (int left = fleet_ ? choices.pick({0, 0, 1, 1, 2}) : choices.between(0, 3); left > 0; --left) {
      add_danger();
    }
  }

  [[nodiscard]] Scenario take() && { return std::move(scenario_); }

 private:
  double any_radius() {
    return choices_.pick({0.0, 0.2, 0.3, 0.45, 0.5, 0.5, 0.55, 0.7, 0.75, 1.0, 1.2, large_ ? 2.3 : 0.4});
  }
  Speed any_speed(bool may_be_fast) {
    return may_be_fast && choices_.chance(30)
               ? choices_.pick<Speed>({2, 3, {3, 2}, {5, 2}, {4, 3}})
               : choices_.pick<Speed>({1, 1, 1, 1, {1, 2}, {2, 3}, {3, 4}, {1, 3}, {2, 5}});
  }
  Cost any_cost() { return choices_.pick<Cost>({2, 2, 3, 5, {3, 2}, {5, 4}, {7, 3}}); }
  Cell cell_in(Rect area) {
    return {area.x + choices_.between(0, area.width - 1), choices_.between(0, area.height - 1)};
  }
  Cell any_floor() { return choices_.pick_from(floor_); }

  Rect any_rect(int longest) {
    const Rect area = choices_.pick_from(rooms_).area;
    const Cell corner = cell_in(area);
    return {corner.x, corner.y, std::min(choices_.between(1, longest), area.x + area.width - corner.x),
            std::min(choices_.between(1, longest), area.height - corner.y)};
  }

  Pixels any_pixels(Rect area) {
    const double per_cell = choices_.pick({1.0, 1.0, 1.0, 2.0, 2.0, 3.0, 1.5, 2.5});
    const auto count = [&](int cells) {
      return static_cast<int>(cells * per_cell) - (choices_.chance(25) ? static_cast<int>(per_cell) - 1 : 0);
    };
    Pixels pixels{area, per_cell, Grid{count(area.width), count(area.height)}};
    for (int left = choices_.between(0, 1 + area.width * area.height / 25); left > 0; --left) {
      const Cell corner = cell_in({0, 0, pixels.walls.width(), pixels.walls.height()});
      const int length = choices_.between(1, static_cast<int>(3 * per_cell));
      for_each_cell(choices_.chance(50) ? Rect{corner.x, corner.y, length, 1} : Rect{corner.x, corner.y, 1, length},
                    [&](Cell pixel) {
                      // The first cell stays floor.
                      if (pixels.walls.contains(pixel) && std::max(pixel.x, pixel.y) >= 2 * per_cell) {
                        pixels.walls.set_wall(pixel);
                      }
                    });
    }
    return pixels;
  }

  /// Some maps cross the edges of tiles.
  void draw_map() {
    large_ = choices_.chance(12);
    Rect map{0, 0, -1, 1};
    for (int left = choices_.chance(10) ? 2 : 1; left > 0; --left) {
      const Rect area{map.width + 1, 0, large_ ? choices_.pick({17, 18, 20, 35}) : choices_.between(5, 11),
                      large_ ? choices_.pick({7, 17, 19}) : choices_.between(3, 8)};
      scenario_.floors.push_back({"floor" + std::to_string(left), area});
      scenario_.pixels.push_back(any_pixels(area));
      map = {0, 0, area.x + area.width, std::max(map.height, area.height)};
    }
    scenario_.grid = Grid(map.width, map.height);
    rooms_ = rooms_of(scenario_);
    for_each_cell(map, [&](Cell cell) {
      const Room& room = room_of(rooms_, cell);
      const auto overlaps = [&](const Block& wall) {
        return std::max({wall.low.x - cell.x, cell.x - wall.high.x, wall.low.y - cell.y, cell.y - wall.high.y}) < 0.499;
      };
      if (!room.holds(cell) || std::ranges::any_of(room.walls, overlaps)) {
        scenario_.grid.set_wall(cell);
      } else {
        floor_.push_back(cell);
      }
    });
    std::erase_if(scenario_.pixels, [](const Pixels& pixels) { return pixels.per_cell == 1; });
    scenario_.floors.resize(rooms_.size() > 1 ? rooms_.size() : 0);
  }

  void draw_ground() {
    for (int left = choices_.pick({0, 0, 0, 1, 2}); left > 0; --left) {
      scenario_.terrain.push_back({.cells = any_rect(4), .cost = any_cost()});
    }
    if (choices_.chance(5)) {
      scenario_.terrain.push_back({.cells = any_rect(3), .enter = Directions{.right = true, .down = true}});
    }
    for (int left = rooms_.size() > 1 ? 4 : choices_.pick({0, 0, 0, 0, 1, 2}); left > 0; --left) {
      const Link link{any_floor(), any_floor(), choices_.chance(50) ? std::optional{any_cost()} : std::nullopt,
                      !choices_.chance(20)};
      const auto shares_an_end = [&](const Link& other) { return other.from == link.from || other.from == link.to; };
      if (link.from != link.to && !touch(link.from, link.to) && std::ranges::none_of(scenario_.links, shares_an_end)) {
        scenario_.links.push_back(link);
      }
    }
  }

  /// Mostly one where the disc fits, clear of the others that are `taken`.
  Cell place_for(double radius, std::vector<std::pair<Cell, double>>& taken) {
    Cell cell = any_floor();
    const auto crowds = [&](const std::pair<Cell, double>& other) {
      return sweeps(spot_of(cell), spot_of(cell), radius + other.second, {spot_of(other.first), spot_of(other.first)});
    };
    for (int tries = choices_.chance(3) ? 0 : 12; tries > 0; --tries) {
      if (room_of(rooms_, cell).lets_pass(spot_of(cell), spot_of(cell), radius) &&
          std::ranges::none_of(taken, crowds)) {
        break;
      }
      cell = any_floor();
    }
    taken.emplace_back(cell, radius);
    return cell;
  }

  void draw_gait(Agent& agent) {
    agent.speed = any_speed(!fleet_);
    if (choices_.chance(40)) {
      agent.moves = 8;
      agent.corners = choices_.pick({Corners::never, Corners::never, Corners::one, Corners::always});
      agent.diagonal_cost = choices_.pick<Cost>({1, {3, 2}, 2, {17, 12}});
    } else if (choices_.chance(35)) {
      agent.turn_cost = choices_.pick<Cost>({1, 2, {1, 2}, {2, 3}});
      agent.heading = static_cast<Heading>(choices_.between(0, 4));
    }
    agent.wait = agent.turn_cost != Cost::zero() || !choices_.chance(fleet_ ? 5 : 20);
  }

  void add_agent() {
    Agent agent{.name = "robot" + std::to_string(scenario_.agents.size())};
    if (scenario_.robot_radius ? choices_.chance(40) : scenario_.agents.empty() || choices_.chance(60)) {
      agent.radius = std::max(any_radius(), scenario_.robot_radius ? 0 : 0.1);
    }
    const double radius = as_driven(agent, scenario_).radius.value_or(0);
    std::vector<std::pair<Cell, double>> stops;
    agent.start = place_for(radius, starts_);
    if (!fleet_ || !choices_.chance(6)) {
      agent.goal = place_for(radius, goals_);
    }
    agent.at_goal = choices_.chance(35) ? AtGoal::touch : AtGoal::stay;
    agent.start_tick = choices_.chance(35) ? choices_.between(1, 9) : 0;
    agent.parked = !choices_.chance(30);
    draw_gait(agent);
    if (choices_.chance(15)) {
      agent.via = {choices_.chance(20) ? agent.start : place_for(radius, stops)};
      agent.dwell = {choices_.between(0, 3)};
    }
    if (choices_.chance(4)) {
      agent.collect = {place_for(radius, stops)};
    }
    agent.margin = choices_.chance(as_driven(agent, scenario_).radius ? 12 : 50) ? choices_.between(1, 2) : 0;
    agent.clearance = choices_.chance(6) ? choices_.pick({1.0, 1.5}) : 0;
    scenario_.agents.push_back(std::move(agent));
  }

  Mover any_mover() {
    const Rect area = choices_.pick_from(rooms_).area;
    Mover mover{.ending = choices_.pick({Ending::vanish, Ending::vanish, Ending::stay, Ending::bounce, Ending::loop}),
                .speed = any_speed(true),
                .start = choices_.pick({0, 0, 1, 3, 8}),
                .phase = choices_.pick({0, 0, 0, 1, 5}),
                .jumps = choices_.chance(12),
                .moves = choices_.pick({4, 8}),
                .radius = choices_.pick({0.0, 0.0, 0.3, 0.5, 1.0})};
    for (int left = choices_.between(1, 3); left > 0; --left) {
      const Cell cell = cell_in(area);
      mover.route.emplace_back(cell, choices_.pick({0, 0, 0, 1, 3}));
    }
    if (choices_.chance(8)) {
      mover.sight = {.range = 2, .angle = 90};
    }
    return mover;
  }

  Mover any_track() {
    const Rect area = choices_.pick_from(rooms_).area;
    Mover mover{.ending = choices_.pick({Ending::vanish, Ending::vanish, Ending::stay, Ending::loop}),
                .radius = choices_.pick({0.0, 0.25, 0.6})};
    double time = choices_.between(0, 24) / 4.0;
    for (int left = choices_.between(2, 3); left > 0; --left, time += choices_.between(2, 24) / 4.0) {
      const Cell cell = cell_in(area);
      mover.path.push_back({cell.x + choices_.between(-4, 4) / 9.0, cell.y + choices_.between(-4, 4) / 9.0, time});
    }
    if (mover.ending == Ending::loop) {
      mover.path[0].time = std::floor(mover.path[0].time);
      mover.path.push_back({mover.path[0].x, mover.path[0].y, std::ceil(time)});
    }
    add_route_of_path(mover, area);
    return mover;
  }

  Timed any_door() {
    const Tick first = choices_.between(0, 12);
    Timed door{.cells = any_rect(3), .during = {{first, first + choices_.pick({0, 0, 1, 3, 6})}}};
    if (choices_.chance(50)) {
      door.every = choices_.pick({8, 12, 24});
    }
    return door;
  }

  Spread any_fire() {
    return {.sources = cell_in(choices_.pick_from(rooms_).area),
            .start = choices_.between(0, 20),
            .speed = choices_.pick<Speed>({1, {1, 2}, {1, 4}}),
            .moves = choices_.pick({4, 8}),
            .through_walls = choices_.chance(25)};
  }

  Onset any_onset() {
    Onset onset{.ticks = std::vector<Tick>(static_cast<std::size_t>(scenario_.grid.width()) * scenario_.grid.height(),
                                           forever)};
    for (int left = choices_.between(1, 4); left > 0; --left) {
      const Tick tick = choices_.between(0, 20);
      choices_.pick_from(onset.ticks) = tick;
    }
    return onset;
  }

  Cells any_key() { return choices_.chance(25) ? choices_.pick_from(scenario_.agents).start : any_floor(); }

  void add_danger() {
    const auto add = [&](auto hazard, int percent_with_key = 12) {
      hazard.name = "hazard" + std::to_string(scenario_.hazards.size());
      hazard.until = choices_.chance(percent_with_key) ? any_key() : Cells{};
      scenario_.hazards.emplace_back(std::move(hazard));
    };
    if (const int kind = choices_.between(0, 11); kind < 3) {
      add(any_mover());
    } else if (kind < 5) {
      add(any_track());
    } else if (kind < 8) {
      add(any_door());
    } else if (kind < 9) {
      add(any_fire(), 30);
    } else if (kind < 10) {
      add(any_onset());
    } else {
      const Timed door = any_door();
      const bool locked = choices_.chance(60);
      scenario_.gates.push_back({"gate" + std::to_string(scenario_.gates.size()), door.cells,
                                 locked ? any_key() : Cells{}, locked ? std::vector{Interval{}} : door.during,
                                 locked ? std::nullopt : door.every});
    }
  }

  Choices& choices_;
  bool fleet_;
  bool large_ = false;
  Scenario scenario_;
  std::vector<Room> rooms_;
  std::vector<Cell> floor_;
  /// With the radius of the robot on each.
  std::vector<std::pair<Cell, double>> starts_;
  std::vector<std::pair<Cell, double>> goals_;
};

}  // namespace

Scenario random_robots(Choices& choices, Question question) { return RobotDraft(choices, question).take(); }

}  // namespace sidestep::reference
