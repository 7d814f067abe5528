#include "reference/follower.hpp"

#include <algorithm>
#include <cmath>

#include "reference/movers.hpp"
#include "reference/states.hpp"

namespace sidestep::reference {
namespace {

/// One shape may take a place at the very time at which another jumps away from it.
constexpr double blink = 1e-7;

double real(std::int64_t value) { return static_cast<double>(value); }
double ticks_of_effort(Speed speed, Tick effort) { return real(effort * speed.ticks()) / real(speed.steps()); }

struct Stretch {
  Spot from;
  Spot to;
  double begin = 0;
  double end = 0;

  [[nodiscard]] bool stands() const { return from.x == to.x && from.y == to.y; }
  [[nodiscard]] Cell cell() const { return {static_cast<int>(std::lround(to.x)), static_cast<int>(std::lround(to.y))}; }
  [[nodiscard]] Spot at(double time) const {
    const double share = end > begin ? (time - begin) / (end - begin) : 0;
    return {from.x + share * (to.x - from.x), from.y + share * (to.y - from.y)};
  }
};

using Course = std::vector<Stretch>;

/// The first tick with a part of the time from `begin` to `end` for which `holds(tick, begin, end)`.
template <typename Test>
std::optional<Tick> first_tick_in(double begin, double end, const Test& holds) {
  for (double tick = std::ceil(begin); begin <= end && tick - 1 < end; ++tick) {
    if (holds(static_cast<Tick>(tick), std::max(begin, tick - 1), std::min(end, tick))) {
      return static_cast<Tick>(tick);
    }
  }
  return std::nullopt;
}

/// Other agents also meet it while it is parked, and at the near end of a link.
Course course_of(const Drive& drive, bool for_others) {
  Course course;
  double appears = 0;
  const auto add = [&](Cell from, Cell to, double begin, double end) {
    const Stretch stretch{spot_of(from), spot_of(to), begin, end};
    if (const double first = std::max(begin, appears), last = std::min(end, drive.leaves);
        first <= drive.leaves && end >= appears) {
      course.push_back({stretch.at(first), stretch.at(last), first, last});
    }
  };
  if (for_others && drive.agent.parked) {
    add(drive.agent.start, drive.agent.start, 0, drive.rows[0].time);
  }
  // A resumed robot may have begun its first step before it appears.
  appears = drive.agent.state == AgentState{} ? 0 : real(drive.agent.start_tick);
  for (std::size_t i = 0; i < drive.rows.size(); ++i) {
    const Row row = drive.rows[i];
    const Row next = i + 1 < drive.rows.size() ? drive.rows[i + 1] : Row{row.cell, drive.leaves};
    if (row.cell == next.cell || touch(row.cell, next.cell)) {
      add(row.cell, next.cell, row.time, next.time);
    } else {
      add(row.cell, row.cell, row.time, for_others ? next.time - blink : row.time);
      add(next.cell, next.cell, row.time + blink, next.time);
    }
  }
  return course;
}

Course course_along_path(const Mover& mover, double until) {
  const std::vector<PathPoint>& path = mover.path;
  const double lap = mover.ending == Ending::loop ? path.back().time - path.front().time : never_leaves;
  Course course;
  for (int laps = 0; laps * lap <= until; ++laps) {
    for (std::size_t i = 1; i < path.size(); ++i) {
      const PathPoint from = path[i - 1];
      course.push_back({{from.x, from.y}, {path[i].x, path[i].y}, from.time + laps * lap, path[i].time + laps * lap});
    }
  }
  if (const Spot last{path.back().x, path.back().y}; mover.ending == Ending::stay) {
    course.push_back({last, last, path.back().time, until});
  }
  return course;
}

Course course_along_route(const Mover& mover, double until) {
  const std::vector<Cell> lap = lap_of(mover);
  const auto time_of = [&](Tick step) { return real(mover.start) + ticks_of_effort(mover.speed, step - mover.phase); };
  Course course;
  for (Tick step = mover.phase; time_of(step) <= until && place_at(mover, lap, step); ++step) {
    const Cell here = *place_at(mover, lap, step);
    Stretch stretch{spot_of(here), spot_of(here), time_of(step), time_of(step + 1) - blink};
    if (const std::optional<Cell> next = place_at(mover, lap, step + 1); !next) {
      stretch.end = std::max(stretch.begin, std::ceil(time_of(step + 1)) - 1);
    } else if (touch(here, *next)) {
      stretch = {spot_of(here), spot_of(*next), time_of(step), time_of(step + 1)};
    }
    course.push_back(stretch);
  }
  return course;
}

/// The rows at which each of the steps ends, from the first step after appearing.
std::vector<std::size_t> arrival_rows(const Drive& drive) {
  std::vector<std::size_t> rows;
  for (std::size_t i = 1; i < drive.rows.size(); ++i) {
    if (drive.rows[i].cell != drive.rows[i - 1].cell) {
      rows.push_back(i);
    }
  }
  return rows;
}

/// Both ends are included.
struct Spell {
  double begin = 0;
  double end = never_leaves;
};

class Follower {
 public:
  Follower(const Scenario& scenario, std::span<const Drive> drives)
      : scenario_(scenario), ground_(scenario), drives_(drives) {
    for (const Drive& drive : drives) {
      courses_.push_back(course_of(drive, false));
      all_still_ = std::max(all_still_, drive.rows.back().time);
    }
  }

  [[nodiscard]] const std::optional<Touch>& first() const { return first_; }

  void follow_on_the_map() {
    const std::vector<Room> rooms = rooms_of(scenario_);
    const std::vector<DeadlySquares> all_squares = deadly_squares_of(scenario_, ground_);
    for (std::size_t i = 0; i < drives_.size(); ++i) {
      if (drives_[i].agent.radius) {
        follow_past_walls(i, rooms);
        std::ranges::for_each(all_squares, [&](const DeadlySquares& squares) { follow_past(i, squares); });
      }
    }
    for (const Hazard& hazard : scenario_.hazards) {
      if (const auto* mover = std::get_if<Mover>(&hazard)) {
        follow_past(*mover);
      }
    }
  }

  /// Two agents that are no robots count only with `points_too`.
  void follow_past_one_another(bool points_too) {
    std::vector<Course> courses;
    for (std::size_t i = 0; i < drives_.size(); ++i) {
      const Agent& agent = drives_[i].agent;
      courses.push_back(course_of(drives_[i], true));
      for (std::size_t j = 0; j < i; ++j) {
        if (const Agent& other = drives_[j].agent; agent.radius || other.radius || points_too) {
          compare(i, courses[i], courses[j], other.radius.value_or(0), {.end = all_still_ + 1}, other.name);
        }
      }
    }
  }

 private:
  void note(std::optional<Tick> tick, std::size_t robot, const std::string& other) {
    if (tick && (!first_ || *tick < first_->tick)) {
      first_ = {*tick, drives_[robot].agent.name + " overlaps " + other + " in tick " + std::to_string(*tick)};
    }
  }

  /// The times at which a hazard is there for the robot. It goes as the robot comes to rest on what lifts it, and comes
  /// as a tick ends.
  [[nodiscard]] std::vector<Spell> times_of(Keys lifters, const Drive& drive) const {
    const std::vector<std::size_t> arrivals = arrival_rows(drive);
    const Agent& agent = drive.agent;
    const double appears = real(agent.start_tick);
    const Cost debt = first_debt(agent);
    const double first_rest = ticks_of_effort(agent.speed, steps_by(agent.speed, agent.start_tick)) +
                              ticks_of_effort(agent.speed, debt.numerator()) / real(debt.denominator());
    State state = first_state(ground_, agent);
    std::vector<Spell> spells((state.keys & lifters) == 0 ? 1 : 0);
    const auto end_tick = [&](double tick, double rested_at) {
      const bool was_there = (state.keys & lifters) == 0;
      state = after_tick(ground_, agent, state);
      if (const bool is_there = (state.keys & lifters) == 0; is_there && !was_there) {
        spells.push_back({tick + blink});
      } else if (was_there && !is_there) {
        spells.back().end = std::max(rested_at - blink, appears);
      }
    };
    for (std::size_t i = 0; i < drive.steps.size() && lifters != 0; ++i) {
      const double time = i == 0 ? first_rest : drive.rows[arrivals[i - 1]].time;
      // Effort is paid in whole units, so it rests only once the unit in which it arrives is over.
      const auto units = static_cast<Tick>(std::ceil(time / ticks_of_effort(agent.speed, 1) - 1e-9));
      const double rests = std::max(std::ceil(ticks_of_effort(agent.speed, units)), appears);
      state = i == 0 ? state : after_step(ground_, agent, state, drive.steps[i].cell, 1);
      if (state.unlocking != 0 && rests > real(drive.steps[i].tick)) {
        end_tick(real(drive.steps[i].tick), time);
      }
      if (i + 1 == drive.steps.size() || rests < real(drive.steps[i + 1].tick)) {
        state.debt = 0;
        end_tick(rests, time);
      }
    }
    return spells;
  }

  void follow_past_walls(std::size_t robot, const std::vector<Room>& rooms) {
    for (const Stretch& stretch : courses_[robot]) {
      const auto scrapes = [&](Tick, double begin, double end) {
        return !room_of(rooms, stretch.cell())
                    .lets_pass(stretch.at(begin), stretch.at(end), *drives_[robot].agent.radius);
      };
      note(first_tick_in(stretch.begin, stretch.stands() ? stretch.begin : stretch.end, scrapes), robot, "a wall");
    }
  }

  void follow_past(std::size_t robot, const DeadlySquares& squares) {
    for (Spell spell : times_of(squares.lifters, drives_[robot])) {
      const double settled = std::max({all_still_, spell.begin, real(squares.settled())});
      spell.end = std::min(spell.end, settled + real(squares.every.value_or(1)) + 1);
      follow_past(robot, squares, spell);
    }
  }

  void follow_past(std::size_t robot, const DeadlySquares& squares, Spell spell) {
    const double radius = *drives_[robot].agent.radius;
    for (const Stretch& stretch : courses_[robot]) {
      for (const DeadlySquares::Square& square : squares.cells) {
        const auto burns = [&](Tick tick, double begin, double end) {
          return square.holds_at(tick) && squares.in_timetable(tick) &&
                 sweeps(stretch.at(begin), stretch.at(end), radius, block_of(square.cell));
        };
        if (sweeps(stretch.from, stretch.to, radius, block_of(square.cell)) &&
            ground_.may_reach(stretch.cell(), square.cell)) {
          note(first_tick_in(std::max(stretch.begin, spell.begin), std::min(stretch.end, spell.end), burns), robot,
               "a deadly cell");
        }
      }
    }
  }

  void follow_past(const Mover& mover) {
    const double lap = ticks_of_effort(mover.speed, std::ssize(lap_of(mover)));
    for (std::size_t i = 0; i < drives_.size(); ++i) {
      for (Spell spell :
           drives_[i].agent.radius ? times_of(ground_.lifters_of(mover), drives_[i]) : std::vector<Spell>{}) {
        const double until = std::max({all_still_, spell.begin, real(mover.start)}) + lap + 2;
        spell.end = std::min(spell.end, until);
        const Course course = mover.path.empty() ? course_along_route(mover, until) : course_along_path(mover, until);
        compare(i, courses_[i], with_parts(course, mover.size), mover.radius, spell, mover.name);
      }
    }
  }

  /// A large mover has a disc on each cell that it covers.
  [[nodiscard]] Course with_parts(const Course& course, Size size) const {
    Course all = course;
    for (int i = 1; i < size.width * size.height; ++i) {
      const Cell offset{i % size.width, i / size.width};
      const auto moved = [&](Spot spot) { return Spot{spot.x + offset.x, spot.y + offset.y}; };
      const auto is_part = [&](Spot spot) {
        const Cell own{static_cast<int>(std::lround(spot.x)), static_cast<int>(std::lround(spot.y))};
        const Cell part{own.x + offset.x, own.y + offset.y};
        return ground_.grid().contains(part) && ground_.may_reach(own, part);
      };
      for (const Stretch& stretch : course) {
        if (is_part(stretch.from) && is_part(stretch.to)) {
          all.push_back({moved(stretch.from), moved(stretch.to), stretch.begin, stretch.end});
        }
      }
    }
    return all;
  }

  void compare(std::size_t robot, const Course& own, const Course& others, double other_radius, Spell spell,
               const std::string& name) {
    const double radii = drives_[robot].agent.radius.value_or(0) + other_radius;
    for (const Stretch& a : own) {
      for (const Stretch& b : others) {
        const auto apart = [&](double time) { return Spot{a.at(time).x - b.at(time).x, a.at(time).y - b.at(time).y}; };
        const auto meet = [&](Tick, double begin, double end) {
          return sweeps(apart(begin), apart(end), radii, {}) && ground_.may_reach(b.cell(), a.cell());
        };
        const double begin = std::max({a.begin, b.begin, spell.begin});
        if (const double end = std::min({a.end, b.end, spell.end}); begin <= end && meet(0, begin, end)) {
          note(first_tick_in(begin, end, meet), robot, name);
        }
      }
    }
  }

  const Scenario& scenario_;
  Ground ground_;
  std::span<const Drive> drives_;
  std::vector<Course> courses_;
  double all_still_ = 0;
  std::optional<Touch> first_;
};

/// When the agent's next step may begin, or nothing if that is not yet known. `ends` has those of the steps so far.
std::optional<double> free_to_go(std::size_t agent, const std::vector<std::vector<double>>& ends,
                                 std::span<const Wait> waits) {
  double time = ends[agent].empty() ? 0 : ends[agent].back();
  for (const Wait& wait : waits) {
    if (wait.agent == agent && wait.step == ends[agent].size()) {
      if (wait.other_step >= ends.at(wait.other).size()) {
        return std::nullopt;
      }
      time = std::max(time, ends[wait.other][wait.other_step]);
    }
  }
  return time;
}

}  // namespace

std::optional<Touch> first_touch(const Scenario& scenario, std::span<const Drive> drives, bool fleet) {
  Follower follower(scenario, drives);
  follower.follow_on_the_map();
  if (fleet) {
    follower.follow_past_one_another(false);
  }
  return follower.first();
}

std::optional<std::string> speeding(const Ground& ground, const Drive& drive) {
  const Agent& agent = drive.agent;
  const std::vector<std::size_t> arrivals = arrival_rows(drive);
  const double early = real(agent.start_tick) - drive.rows[0].time;
  if (drive.rows[0].cell != agent.start || early < 0 || (early > 0 && agent.state == AgentState{}) ||
      arrivals.size() + 1 != drive.steps.size() ||
      std::ranges::adjacent_find(drive.rows, std::greater_equal{}, &Row::time) != drive.rows.end()) {
    return agent.name + "'s trajectory does not run through its steps, in rising times from when it appears";
  }
  for (std::size_t i = 0; i < arrivals.size(); ++i) {
    const Row from = drive.rows[arrivals[i] - 1];
    const Row to = drive.rows[arrivals[i]];
    const double effort = (to.time - from.time + 1e-8) / ticks_of_effort(agent.speed, 1);
    const double length = touch(from.cell, to.cell) ? std::hypot(to.cell.x - from.cell.x, to.cell.y - from.cell.y) : 0;
    if (to.cell != drive.steps[i + 1].cell || effort < length ||
        effort * real(ground.parts(agent)) < real(ground.cost_of_step(agent, from.cell, to.cell).value())) {
      return agent.name + " is too fast in step " + std::to_string(i + 1);
    }
  }
  return std::nullopt;
}

std::optional<std::string> mishap_when_late(const Scenario& scenario, std::vector<Drive> drives,
                                            std::span<const Wait> waits, Choices& choices) {
  std::vector<std::vector<double>> ends(drives.size());
  std::ranges::for_each(drives, [](Drive& drive) { drive.rows.clear(); });
  for (bool moved = true; std::exchange(moved, false);) {
    for (std::size_t i = 0; i < drives.size(); ++i) {
      Drive& drive = drives[i];
      const std::size_t step = ends[i].size();
      if (const auto free = step < drive.steps.size() ? free_to_go(i, ends, waits) : std::nullopt) {
        const double begin = *free + choices.pick({0.001, 0.001, 0.001, 0.3, 2.0, 25.0});
        ends[i].push_back(begin + choices.pick({0.1, 1.0, 1.0, 7.0}));
        drive.rows.push_back({drive.steps[step == 0 ? 0 : step - 1].cell, begin});
        drive.rows.push_back({drive.steps[step].cell, ends[i].back()});
        moved = true;
      }
    }
  }
  for (std::size_t i = 0; i < drives.size(); ++i) {
    if (ends[i].size() < drives[i].steps.size()) {
      return drives[i].agent.name + " waits for ever before step " + std::to_string(ends[i].size());
    }
    drives[i].leaves = drives[i].agent.at_goal == AtGoal::touch ? ends[i].back() : never_leaves;
  }
  Follower follower(scenario, drives);
  follower.follow_past_one_another(true);
  return follower.first() ? std::optional{follower.first()->text} : std::nullopt;
}

}  // namespace sidestep::reference
