// libMultiRobotPlanning's inputs: `map` and `agents` for its fleet solvers, `environment` for its `sipp`.
// Cells keep their numbers, so a picture is the mirror image of that library's, whose y points up.
#include <map>
#include <utility>

#include "io/import/readers.hpp"
#include "io/mapf/plans.hpp"
#include "io/schema/node_values.hpp"

namespace sidestep::foreign {
namespace {

/// An unknown key with text for its value is a label. Any other may be obstacles or a rule, misspelt or from a fork.
void question_other_keys(Node map, std::initializer_list<std::string_view> known, Loader& loader) {
  report_other_keys(map, known, loader, [](const Node::Member& member, std::string_view /*nearest*/) {
    return member.value.is_scalar() ? member.value.is_number() : member.value.size() > 0;
  });
}

Grid read_lmrp_grid(Node map, std::string_view size_key, Loader& loader) {
  const Node size = map.at(size_key);
  size.expect_items(2, 2, "[width, height]");
  Grid grid = blank_grid(size.item(0).integer(), size.item(1).integer(), Place(size), loader);
  for (const Node obstacle : items_of(map, "obstacles", loader)) {
    loader.spend(10);
    if (const Cell cell = cell_from(obstacle); grid.contains(cell)) {
      grid.set_wall(cell);
    } else {
      Place(obstacle).warn(loader, concat("the obstacle [", cell.x, ", ", cell.y, "] is off the map, and is ignored"));
    }
  }
  return grid;
}

/// One with no potential goal has no task, and may end anywhere.
Agent read_lmrp_agent(Node node, const Grid& grid, Loader& loader) {
  question_other_keys(node, {"name", "start", "goal", "potentialGoals"}, loader);
  Agent agent{.start = cell_from(node.at("start")), .at_goal = AtGoal::stay};
  if (const auto name = node.find("name")) {
    agent.name = name->text();
  }
  if (node.has("goal") || !node.has("potentialGoals")) {
    agent.goal.add(cell_from(node.at("goal")));
    return agent;
  }
  for (const Node goal : node.at("potentialGoals")) {
    agent.goal.add(cell_from(goal));
  }
  if (agent.goal.empty()) {
    agent.goal = area_of(grid);
  }
  return agent;
}

/// Matches agents with goals of their own, by augmenting paths.
class TaskMatching {
 public:
  /// False if the agents so far cannot all have a task. Each rectangle of `goal` is one cell.
  bool add(const Cells& goal, Loader& loader) {
    const auto& own = tasks_.emplace_back(mapped(goal.rects(), [](Rect rect) { return Task{rect.x, rect.y}; }));
    loader.charge(own.size() * bytes_per_task);
    // For each task reached, the one whose holder would take it; nothing for the new agent's own.
    std::map<Task, std::optional<Task>> reached_from;
    std::vector<Task> queue;
    const auto reach = [&](std::size_t agent, std::optional<Task> from) {
      loader.spend(10 * tasks_[agent].size());
      for (const Task& task : tasks_[agent]) {
        if (reached_from.emplace(task, from).second) {
          queue.push_back(task);
        }
      }
    };
    reach(tasks_.size() - 1, std::nullopt);
    std::size_t next = 0;
    for (; next < queue.size() && holders_.contains(queue[next]); ++next) {
      reach(holders_.at(queue[next]), queue[next]);
    }
    if (next == queue.size()) {
      return false;
    }
    for (std::optional<Task> task = queue[next]; task;) {
      const std::optional<Task> from = reached_from.at(*task);
      holders_[*task] = from ? holders_.at(*from) : tasks_.size() - 1;
      task = from;
    }
    return true;
  }

 private:
  using Task = std::pair<int, int>;
  static constexpr std::size_t bytes_per_task = 64;

  std::vector<std::vector<Task>> tasks_;
  std::map<Task, std::size_t> holders_;
};

void add_lmrp_agents(Scenario& scenario, Node root, Loader& loader) {
  const std::vector<Node> agents = items_of(root, "agents", loader);
  TaskMatching matching;
  bool has_enough_tasks = true;
  for (const Node node : std::span{agents}.first(agents_to_keep(agents.size(), root.source(), loader.options()))) {
    add_agent(scenario, read_lmrp_agent(node, scenario.grid, loader), Place(node), loader);
    const bool seeks_task = !node.has("goal") && node.at("potentialGoals").size() > 0;
    if (seeks_task && has_enough_tasks && !matching.add(scenario.agents.back().goal, loader)) {
      has_enough_tasks = false;
      Place(node).ask(
          loader,
          "there are too few potentialGoals for each agent to have its own, but every agent is sent to one; "
          "write 'potentialGoals: []' for those that get no task");
    }
  }
}

Scenario read_lmrp_fleet(Node root, Loader& loader) {
  question_other_keys(root, {"map", "agents", "dynamic_obstacles"}, loader);
  question_other_keys(root.at("map"), {"dimensions", "obstacles"}, loader);
  Scenario scenario{.grid = read_lmrp_grid(root.at("map"), "dimensions", loader)};
  add_lmrp_agents(scenario, root, loader);
  if (const auto movers = root.find("dynamic_obstacles"); movers && (movers->is_scalar() || movers->size() > 0)) {
    add_as_movers(scenario, read_schedule(*movers, loader), loader);
  }
  return scenario;
}

/// Both ends are included, and the largest `int` means for ever.
Timed read_collision_intervals(Node node, Loader& loader) {
  question_other_keys(node, {"location", "intervals"}, loader);
  Timed timed{.cells = cell_from(node.at("location"))};
  for (const Node interval : node.at("intervals")) {
    interval.expect_items(2, 2, "[first, last]");
    const Tick last = tick_or_forever_from(interval.item(1));
    loader.charge(2 * sizeof(Interval));
    loader.spend(10);
    timed.during.push_back({interval.item(0).integer(), last == INT32_MAX ? forever : last});
  }
  return timed;
}

Scenario read_lmrp_sipp(Node root, Loader& loader) {
  const Node environment = root.at("environment");
  question_other_keys(root, {"start", "goal", "environment"}, loader);
  question_other_keys(environment, {"size", "obstacles", "collisionIntervals"}, loader);
  Scenario scenario{.grid = read_lmrp_grid(environment, "size", loader)};
  if (agents_to_keep(1, root.source(), loader.options()) == 1) {
    Agent agent{.start = cell_from(root.at("start")), .goal = cell_from(root.at("goal")), .at_goal = AtGoal::stay};
    add_agent(scenario, std::move(agent), Place(root.at("start")), loader);
  }
  for (const Node node : items_of(environment, "collisionIntervals", loader)) {
    if (Timed timed = read_collision_intervals(node, loader); !timed.during.empty()) {
      add_hazard(scenario, std::move(timed), Place(node), loader);
    }
  }
  return scenario;
}

}  // namespace

bool is_lmrp(Node root) {
  return (root.has("map") && root.at("map").has("dimensions")) || root.has("environment") || root.has("roadmap");
}

Scenario read_lmrp(Node root, Loader& loader) {
  if (root.has("roadmap")) {
    root.at("roadmap").fail("libMultiRobotPlanning's roadmaps are not read, only its grids");
  }
  refuse_unused_options(root.source(), loader.options(), "a libMultiRobotPlanning file", {"agents"});
  return root.has("environment") ? read_lmrp_sipp(root, loader) : read_lmrp_fleet(root, loader);
}

}  // namespace sidestep::foreign
