// Tells the formats apart by their content.
#include "core/model/validate.hpp"
#include "io/formats/map_file.hpp"
#include "io/import/foreign.hpp"
#include "io/import/readers.hpp"
#include "io/mapf/plans.hpp"
#include "io/schema/map_rows.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/readers.hpp"
#include "sidestep/formats.hpp"

namespace sidestep {
namespace formats {
namespace {

void decode_input(Source& source) {
  source.decode();
  if (trimmed(source.content()).empty()) {
    source.fail("the file is empty");
  }
}

constexpr std::string_view plans_are_no_map =
    "this file holds robots' plans but no map; give the map first, and this file with --paths or as the result to "
    "check";

/// What the reader of another tool's file gives, with distinct names. A scenario's own keys win over the file of
/// options, so that file joins only here.
template <typename Input>
Scenario read_foreign(Scenario (*read)(Input, Loader&), std::type_identity_t<Input> input, const Source& source,
                      const LoadOptions& for_levels, Loader& loader) {
  Scenario scenario = loader.with_options(for_levels, [&] { return read(input, loader); });
  foreign::Place(source).blame("", [&] {
    assign_names(scenario.agents);
    assign_names(scenario.hazards);
  });
  return scenario;
}

void refuse_map_options(const Source& source, const LoadOptions& options) {
  foreign::refuse_unused_options(source, options, "a scenario with its own map", {});
}

/// From the bytes of a file in any format, with all of the loader's options applied.
/// `depth` counts the scenarios that led here through `map: {file: …}`.
Scenario read_any_scenario(Source bytes, Loader& loader, int depth = 0);

Scenario read_map_file(const Node& root, const Node& map, Loader& loader, int depth) {
  LoadOptions options = map_file_options(map, loader.options());
  const Node file = map.at("file");
  if (depth == limits::map_files) {
    file.fail(concat("scenarios name one another as their map past the limit of ", limits::map_files,
                     " files; does one name itself?"));
  }
  Source bytes = read_named_file(file, loader);
  loader.enter_scenario();
  // The scenario's frame gives the size of a picture's cells too.
  if (const auto frame = root.find("frame"); frame && foreign::is_picture(bytes) && !options.cell_size) {
    read_key(*frame, "cell_size", options.cell_size, &Node::number);
  }
  return loader.with_options(options, [&] { return read_any_scenario(std::move(bytes), loader, depth + 1); });
}

Scenario read_with_map_files(const Node& root, Loader& loader, int depth) {
  bool names_a_file = false;
  Scenario scenario = read_own_scenario(root, loader, [&](const Node& map) {
    names_a_file = true;
    return read_map_file(root, map, loader, depth);
  });
  if (!names_a_file) {
    refuse_map_options(root.source(), loader.options());
  }
  return scenario;
}

Scenario read_scenario_document(const Source& source, const LoadOptions& for_levels, Loader& loader, int depth) {
  const Document document(source, loader);
  const Node root = document.root();
  if (root.has("sidestep")) {
    return read_with_map_files(root, loader, depth);
  }
  using namespace foreign;
  for (const auto& [is_it, read] : {std::pair{&is_ldtk, &read_ldtk},
                                    {is_tmj, read_tmj},
                                    {is_ros_map, read_ros_map},
                                    {is_lmrp, read_lmrp},
                                    {is_lorr, read_lorr}}) {
    if (is_it(root)) {
      return read_foreign(read, root, source, for_levels, loader);
    }
  }
  if (is_schedule(root)) {
    source.fail(plans_are_no_map);
  }
  if (root.has("map") || root.has("hazards")) {
    source.fail(root.line(), "the key 'sidestep' is missing; a scenario begins with 'sidestep: 1'");
  }
  source.fail(
      "the format is not recognised: expected a scenario, which begins with 'sidestep: 1', or a map from MovingAI, "
      "libMultiRobotPlanning, ROS, Tiled or LDtk");
}

Scenario read_scenario_content(Source& source, Loader& loader, int depth) {
  if (foreign::is_picture(source)) {
    return foreign::read_picture(source, loader);
  }
  decode_input(source);
  const LoadOptions for_levels = with_options_file(loader);
  using namespace foreign;
  for (const auto& [is_it, read] :
       {std::pair{&is_movingai_map, &read_movingai_map}, {is_movingai_scen, read_movingai_scen}, {is_tmx, read_tmx}}) {
    if (is_it(source.content())) {
      return read_foreign(read, source, source, for_levels, loader);
    }
  }
  if (is_plan_text(source.content())) {
    source.fail(plans_are_no_map);
  }
  if (auto scenario = read_bare_map(source, loader)) {
    refuse_map_options(source, loader.options());
    return std::move(*scenario);
  }
  return read_scenario_document(source, for_levels, loader, depth);
}

foreign::ResultFile read_any_result(Source source, const Scenario& scenario, Loader& loader) {
  if (foreign::is_picture(source)) {
    source.fail("this is an image, but a result is expected");
  }
  decode_input(source);
  if (foreign::is_plan_text(source.content())) {
    return foreign::fleet_result_of(foreign::read_plan_text(source, loader), source, scenario);
  }
  const Document document(source, loader);
  const Node root = document.root();
  if (root.has("sidestep") || root.has("question")) {
    Result result = read_own_result(root, loader);
    std::vector<Agent> agents = scenario.agents.empty() ? foreign::agents_of(result) : std::vector<Agent>{};
    return {std::move(result), std::move(agents)};
  }
  if (foreign::is_schedule(root)) {
    return foreign::fleet_result_of(foreign::read_schedule(root, loader), source, scenario);
  }
  source.fail(
      "the format is not recognised: expected a result as --json prints it, or plans from EECBS, LNS2, LaCAM or "
      "libMultiRobotPlanning");
}

Scenario read_any_scenario(Source bytes, Loader& loader, int depth) {
  Scenario scenario = read_scenario_content(bytes, loader, depth);
  foreign::add_paths(scenario, loader);
  return scenario;
}

std::vector<std::string>& warnings_in(Scenario& scenario) { return scenario.warnings; }
std::vector<std::string>& warnings_in(foreign::ResultFile& file) { return file.result.warnings; }

/// What `read` gives keeps the warnings, whether or not the caller listens to them.
template <typename Read>
auto load_with(const LoadOptions& given, Read read) {
  std::vector<std::string> warnings;
  LoadOptions options = given;
  options.on_warning = [&](const std::string& warning) {
    warnings.push_back(warning);
    if (given.on_warning) {
      given.on_warning(warning);
    }
  };
  Loader loader(options);
  auto loaded = [&] {
    try {
      return read(loader);
    } catch (const InputError& error) {
      // The error may follow from a wrong reading of what is in doubt.
      loader.refuse_if_in_doubt(error.what());
      throw;
    }
  }();
  loader.refuse_if_in_doubt();
  warnings_in(loaded).insert(warnings_in(loaded).end(), warnings.begin(), warnings.end());
  return loaded;
}

foreign::ResultFile load_result_file(const std::filesystem::path& file, const Scenario& scenario,
                                     const LoadOptions& options) {
  return load_with(options, [&](Loader& loader) { return read_any_result(loader.read(file), scenario, loader); });
}

}  // namespace
}  // namespace formats

Result foreign::load_plans(const std::filesystem::path& file, Scenario& scenario, const LoadOptions& options) {
  ResultFile read = load_result_file(file, scenario, options);
  std::ranges::move(read.agents, std::back_inserter(scenario.agents));
  return std::move(read.result);
}

foreign::ResultFile foreign::parse_plans(std::string_view content, const Scenario& scenario,
                                         const std::filesystem::path& name, const LoadOptions& options) {
  return load_with(options,
                   [&](Loader& loader) { return read_any_result(loader.copy(content, name), scenario, loader); });
}

Scenario load(const std::filesystem::path& file, const LoadOptions& options) {
  return formats::load_with(
      options, [&](formats::Loader& loader) { return formats::read_any_scenario(loader.read(file), loader); });
}

Scenario parse(std::string_view content, const std::filesystem::path& name, const LoadOptions& options) {
  return formats::load_with(
      options, [&](formats::Loader& loader) { return formats::read_any_scenario(loader.copy(content, name), loader); });
}

Result load_result(const std::filesystem::path& file, const Scenario& scenario, const LoadOptions& options) {
  return formats::load_result_file(file, scenario, options).result;
}

Result parse_result(std::string_view content, const Scenario& scenario, const std::filesystem::path& name,
                    const LoadOptions& options) {
  return foreign::parse_plans(content, scenario, name, options).result;
}

}  // namespace sidestep
