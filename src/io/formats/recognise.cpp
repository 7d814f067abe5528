// Picks the reader for a file by its content.
#include "core/model/validate.hpp"
#include "io/import/foreign.hpp"
#include "io/import/readers.hpp"
#include "io/mapf/plans.hpp"

namespace sidestep::foreign {
namespace {

constexpr std::string_view plans_are_no_map =
    "this file holds robots' plans but no map; give the map first, and this file with --paths or as the result to "
    "check";

Scenario with_distinct_names(Scenario scenario, const Source& source) {
  Place(source).blame("", [&] {
    assign_names(scenario.agents);
    assign_names(scenario.hazards);
  });
  return scenario;
}

}  // namespace

std::optional<Scenario> read_scenario_text(const Source& text, Loader& loader) {
  if (is_movingai_map(text.content())) {
    return read_movingai_map(text, loader);
  }
  if (is_movingai_scen(text.content())) {
    return read_movingai_scen(text, loader);
  }
  if (is_tmx(text.content())) {
    return with_distinct_names(read_tmx(text, loader), text);
  }
  if (is_plan_text(text.content())) {
    text.fail(plans_are_no_map);
  }
  return std::nullopt;
}

std::optional<Scenario> read_scenario_tree(Node root, Loader& loader) {
  if (is_ldtk(root)) {
    return with_distinct_names(read_ldtk(root, loader), root.source());
  }
  if (is_tmj(root)) {
    return with_distinct_names(read_tmj(root, loader), root.source());
  }
  if (is_ros_map(root)) {
    return read_ros_map(root, loader);
  }
  if (is_lmrp(root)) {
    return with_distinct_names(read_lmrp(root, loader), root.source());
  }
  if (is_schedule(root)) {
    root.source().fail(plans_are_no_map);
  }
  return std::nullopt;
}

void refuse_map_options(const Source& source, const LoadOptions& options) {
  refuse_unused_options(source, options, "a scenario with its own map", {});
}

}  // namespace sidestep::foreign
