// libMultiRobotPlanning's schedules: for each robot, states {x, y, t}. A robot waits through the ticks left out.
#include "io/mapf/plans.hpp"
#include "io/schema/node_values.hpp"

namespace sidestep::foreign {
namespace {

bool is_state_list(Node node) { return node.is_list() && node.size() > 0 && node.item(0).has("t"); }

/// A map from names to states. A robot that the solver failed on has none.
bool is_bare_schedule(Node node) {
  if (node.is_map()) {
    for (const Node::Member& member : node.members()) {
      if (!member.value.is_list() || member.value.size() > 0) {
        return is_state_list(member.value);
      }
    }
  }
  return false;
}

void read_states(Node states, Plan& plan, Loader& loader) {
  Tick previous = -1;
  for (const Node state : states) {
    const Node time = state.at("t");
    if (time.is_number() && !to_integer(time.text())) {
      time.fail_expecting("a whole tick (schedules in continuous time are not read)");
    }
    const Tick tick = tick_from(time);
    if (tick <= previous) {
      time.fail(concat("tick ", tick, " follows tick ", previous, ", but ticks must rise"));
    }
    if (previous < 0) {
      report_other_keys(state, {"x", "y", "t"}, loader);
    }
    plan.visit({int_from(state.at("x")), int_from(state.at("y"))}, tick, loader);
    previous = tick;
  }
}

}  // namespace

bool is_schedule(Node root) { return root.has("schedule") || is_bare_schedule(root); }

std::vector<Plan> read_schedule(Node root, Loader& loader) {
  const Node schedule = root.has("schedule") && !is_state_list(root.at("schedule")) ? root.at("schedule") : root;
  std::vector<Plan> plans;
  for (const Node::Member& member : schedule.members()) {
    read_states(member.value, add_plan(plans, std::string(member.key.text()), Place(member.key), loader), loader);
  }
  return plans;
}

}  // namespace sidestep::foreign
