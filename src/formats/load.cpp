// Tells the formats apart by their content.
#include "formats/foreign/foreign.hpp"
#include "formats/map_rows.hpp"
#include "formats/result_reader.hpp"
#include "formats/scenario_reader.hpp"
#include "sidestep/formats.hpp"

namespace sidestep {
namespace formats {
namespace {

void decode_input(Source& source) {
  foreign::refuse_image(source);
  source.decode();
  if (trimmed(source.content()).empty()) {
    source.fail("the file is empty");
  }
}

Scenario read_scenario_document(const Source& source, Loader& loader, int depth) {
  const Document document(source, loader);
  const Node root = document.root();
  if (root.has("sidestep")) {
    return read_own_scenario(root, loader, depth);
  }
  if (auto scenario = foreign::read_scenario_tree(root, loader)) {
    return std::move(*scenario);
  }
  if (root.has("map") || root.has("hazards")) {
    source.fail(root.line(), "the key 'sidestep' is missing; a scenario begins with 'sidestep: 1'");
  }
  source.fail(
      "the format is not recognised: expected a scenario, which begins with 'sidestep: 1', or a map from MovingAI, "
      "libMultiRobotPlanning, ROS, Tiled or LDtk");
}

Scenario read_scenario_content(const Source& source, Loader& loader, int depth) {
  if (auto scenario = foreign::read_scenario_text(source, loader)) {
    return std::move(*scenario);
  }
  if (auto scenario = read_bare_map(source, loader)) {
    foreign::refuse_map_options(source, loader.options());
    return std::move(*scenario);
  }
  return read_scenario_document(source, loader, depth);
}

Result read_any_result(Source source, const Scenario& scenario, Loader& loader) {
  decode_input(source);
  if (auto result = foreign::read_plans_text(source, scenario, loader)) {
    return std::move(*result);
  }
  const Document document(source, loader);
  const Node root = document.root();
  if (root.has("sidestep") || root.has("question")) {
    return read_own_result(root, loader);
  }
  if (auto result = foreign::read_plans_tree(root, scenario, loader)) {
    return std::move(*result);
  }
  source.fail(
      "the format is not recognised: expected a result as --json prints it, or plans from EECBS, LNS2, LaCAM or "
      "libMultiRobotPlanning");
}

}  // namespace

Scenario read_any_scenario(Source bytes, Loader& loader, int depth) {
  decode_input(bytes);
  Scenario scenario = read_scenario_content(bytes, loader, depth);
  foreign::add_paths(scenario, loader);
  return scenario;
}

}  // namespace formats

Scenario load(const std::filesystem::path& file, const LoadOptions& options) {
  formats::Loader loader(options);
  return formats::read_any_scenario(loader.read(file), loader);
}

Scenario parse(std::string_view content, const std::filesystem::path& name, const LoadOptions& options) {
  formats::Loader loader(options);
  return formats::read_any_scenario(loader.copy(content, name), loader);
}

Result load_result(const std::filesystem::path& file, const Scenario& scenario, const LoadOptions& options) {
  formats::Loader loader(options);
  return formats::read_any_result(loader.read(file), scenario, loader);
}

Result parse_result(std::string_view content, const Scenario& scenario, const std::filesystem::path& name,
                    const LoadOptions& options) {
  formats::Loader loader(options);
  return formats::read_any_result(loader.copy(content, name), scenario, loader);
}

}  // namespace sidestep
