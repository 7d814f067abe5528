#include "fleet/bays.hpp"

#include <unordered_map>

#include "fleet/conflict.hpp"

namespace sidestep {
namespace {

bool has_one_goal_cell(const Agent& agent) {
  const std::span<const Rect> goal = agent.goal.rects();
  return goal.size() == 1 && goal[0].width == 1 && goal[0].height == 1;
}

/// A matching of robots to cells, by augmenting paths. For robots that keep a distance, a search over their choices.
class BayAssigner {
 public:
  BayAssigner(std::span<Robot> robots, Roadmap& roadmap, const Search& search)
      : robots_(robots), roadmap_(&roadmap), search_(&search), bays_(robots.size()), met_from_(robots.size(), none) {
    for (std::size_t robot = 0; robot < robots.size(); ++robot) {
      if (agent(robot).at_goal == AtGoal::stay) {
        staying_.push_back(robot);
        spacing_.include(agent(robot));
      }
    }
    std::ranges::stable_partition(staying_,
                                  [this](std::size_t robot) { return agent(robot).goal == agent(robot).start; });
  }

  BayShortage run() {
    BayShortage shortage;
    for (const std::size_t robot : staying_) {
      if (std::vector<std::size_t> rivals = match(robot); !rivals.empty()) {
        if (shortage.left_over.empty()) {
          shortage.robots = std::move(rivals);
        }
        shortage.left_over.push_back(robot);
      }
    }
    if (shortage.robots.empty() && (spacing_.clearance >= 1 || spacing_.radius > 0.5)) {
      constexpr std::uint64_t work = 10'000'000;
      search_->meter.within(work, [&] { shortage.robots = spread_out(); });
      shortage.are_too_near = true;
    }
    for (const std::size_t robot : staying_) {
      robots_[robot].bay = has_one_goal_cell(agent(robot)) ? std::nullopt : std::optional{bays_[robot]};
    }
    std::ranges::sort(shortage.robots);
    return shortage;
  }

 private:
  static constexpr std::size_t none = SIZE_MAX;

  struct Choice {
    std::size_t robot = 0;
    /// In reading order.
    std::vector<Cell> cells;
  };

  [[nodiscard]] const Agent& agent(std::size_t robot) const { return robots_[robot].agent; }
  [[nodiscard]] bool too_near(std::size_t a, Cell a_cell, std::size_t b, Cell b_cell) const {
    search_->meter.spend(1);
    return stand_too_near(agent(a), a_cell, agent(b), b_cell, roadmap_->ground().floors());
  }

  /// Tests the cells on which the robot could stay, the nearest first, until one passes. Some may come twice.
  template <class Test>
  bool any_bay(std::size_t robot, Test test) {
    bool found = test(robots_[robot].alone.steps.back().cell);
    if (found || has_one_goal_cell(agent(robot))) {
      return found;
    }
    const Motion motion(roadmap_->dangers_for(agent(robot)), agent(robot), Aim::goal, search_->meter);
    FloodArea area = motion.flood_area(FloodArea::Kind::forward);
    area.open = roadmap_->open_floor(motion, motion.best_keys());
    Flood& flood = search_->workspace.flood();
    for (flood.start(area, {patch_of(agent(robot).start, motion.layout())}, search_->meter);
         !found && !flood.finished(); flood.step()) {
      flood.for_each_fresh([&](TileIndex tile, const Tile& fresh) {
        shared_cells(motion.goal().cells(), {tile, fresh}).for_each([&](Spot spot) {
          found = found || test(motion.layout().cell_at(tile, spot));
          search_->meter.spend(2);
        });
      });
    }
    return found;
  }

  /// Finds the robot a cell, moving others on as need be. If there is none, gives it and those that have all of theirs.
  std::vector<std::size_t> match(std::size_t first) {
    std::vector<std::size_t> met{first};
    met_from_[first] = first;
    for (std::size_t next = 0; next < met.size(); ++next) {
      const std::size_t robot = met[next];
      const auto is_free = [&](Cell cell) {
        const auto owner = owners_.find(roadmap_->id_of(cell));
        if (owner == owners_.end()) {
          move_up(robot, cell);
          return true;
        }
        if (met_from_[owner->second] == none) {
          met_from_[met.emplace_back(owner->second)] = robot;
        }
        return false;
      };
      if (any_bay(robot, is_free)) {
        std::ranges::for_each(met, [this](std::size_t each) { met_from_[each] = none; });
        return {};
      }
    }
    // They stay marked, since no later robot can move them on either.
    return met;
  }

  /// Each robot on the way to this one takes the cell that the next gives up.
  void move_up(std::size_t robot, Cell cell) {
    for (;; robot = met_from_[robot]) {
      owners_[roadmap_->id_of(cell)] = robot;
      std::swap(bays_[robot], cell);
      if (met_from_[robot] == robot) {
        return;
      }
    }
  }

  /// Moves bays that are too near each other. If that cannot be done, gives the robots concerned.
  std::vector<std::size_t> spread_out() {
    for (const std::size_t robot : staying_) {
      const auto crowds = [&](std::size_t other) {
        return other != robot && too_near(robot, bays_[robot], other, bays_[other]);
      };
      if (has_one_goal_cell(agent(robot)) || std::ranges::none_of(staying_, crowds)) {
        continue;
      }
      if (const std::vector<Choice> group = group_round(robot); !place(group)) {
        std::vector<std::size_t> robots(group.size());
        std::ranges::transform(group, robots.begin(), &Choice::robot);
        return robots;
      }
    }
    return {};
  }

  [[nodiscard]] Choice choice_of(std::size_t robot) {
    Choice choice{robot, {}};
    any_bay(robot, [&](Cell cell) {
      choice.cells.push_back(cell);
      return false;
    });
    std::ranges::sort(choice.cells, {}, [this](Cell cell) { return roadmap_->id_of(cell); });
    choice.cells.erase(std::ranges::unique(choice.cells).begin(), choice.cells.end());
    return choice;
  }

  /// The robot and all whose present bays could get in the way of its choices, or of theirs.
  [[nodiscard]] std::vector<Choice> group_round(std::size_t first) {
    std::vector<Choice> group{choice_of(first)};
    std::vector<std::size_t> rest = staying_;
    std::erase(rest, first);
    for (std::size_t next = 0; next < group.size(); ++next) {
      const Choice member = group[next];
      std::erase_if(rest, [&](std::size_t other) {
        const bool joins = std::ranges::any_of(
            member.cells, [&](Cell cell) { return too_near(member.robot, cell, other, bays_[other]); });
        if (joins) {
          group.push_back(choice_of(other));
        }
        return joins;
      });
    }
    std::ranges::stable_sort(group, {}, [](const Choice& choice) { return choice.cells.size(); });
    return group;
  }

  /// At most so many of the robots fit: their cells fall into this many sets, none of which has room for two.
  [[nodiscard]] std::size_t most_room(std::span<const Choice> choices) const {
    Agent least{.clearance = agent(choices[0].robot).clearance, .radius = agent(choices[0].robot).radius.value_or(0)};
    std::vector<Cell> cells;
    for (const Choice& choice : choices) {
      least.clearance = std::min(least.clearance, agent(choice.robot).clearance);
      least.radius = std::min(*least.radius, agent(choice.robot).radius.value_or(0));
      if (&choice == choices.data() || choice.cells != (&choice - 1)->cells) {
        cells.insert(cells.end(), choice.cells.begin(), choice.cells.end());
      }
    }
    std::ranges::sort(cells, {}, [this](Cell cell) { return roadmap_->id_of(cell); });
    std::vector<std::vector<Cell>> sets;
    for (auto cell = cells.begin(); cell != cells.end() && sets.size() < choices.size(); ++cell) {
      const auto is_near = [&](Cell other) {
        return stand_too_near(least, *cell, least, other, roadmap_->ground().floors());
      };
      const auto set = std::ranges::find_if(sets, [&](const auto& each) { return std::ranges::all_of(each, is_near); });
      (set == sets.end() ? sets.emplace_back() : *set).push_back(*cell);
      search_->meter.spend(sets.size());
    }
    return sets.size();
  }

  /// Tries each cell for the first robot, and the rest in what that leaves them.
  bool place(std::span<const Choice> choices) {  // NOLINT(misc-no-recursion): once for each robot
    if (choices.empty() || most_room(choices) < choices.size()) {
      return choices.empty();
    }
    const std::size_t robot = choices[0].robot;
    for (const Cell cell : choices[0].cells) {
      std::vector<Choice> rest(choices.begin() + 1, choices.end());
      for (Choice& other : rest) {
        // Of two that are alike, the first may as well take the earlier cell.
        const bool is_alike = other.cells == choices[0].cells && agent(other.robot).radius == agent(robot).radius &&
                              agent(other.robot).clearance == agent(robot).clearance;
        std::erase_if(other.cells, [&](Cell each) {
          return (is_alike && roadmap_->id_of(each) < roadmap_->id_of(cell)) ||
                 too_near(robot, cell, other.robot, each);
        });
      }
      if (std::ranges::none_of(rest, [](const Choice& other) { return other.cells.empty(); }) && place(rest)) {
        bays_[robot] = cell;
        return true;
      }
    }
    return false;
  }

  std::span<Robot> robots_;
  Roadmap* roadmap_;
  const Search* search_;
  Spacing spacing_;
  std::vector<std::size_t> staying_;
  std::vector<Cell> bays_;
  std::unordered_map<CellId, std::size_t> owners_;
  /// For each robot that a search for a free cell has met, the one that wants its cell.
  std::vector<std::size_t> met_from_;
};

}  // namespace

BayShortage assign_bays(std::span<Robot> robots, Roadmap& roadmap, const Search& search) {
  return BayAssigner(robots, roadmap, search).run();
}

}  // namespace sidestep
