// A scenario whose walls and costs come as arrays.
#include <cmath>
#include <map>

#include "arguments.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/limits.hpp"
#include "handles.hpp"
#include "io/schema/costs.hpp"
#include "io/schema/seconds.hpp"
#include "io/text/text.hpp"
#include "planner.hpp"

namespace sidestep::c {
namespace {

void require_array_size(int width, int height) {
  if (width < 1 || height < 1 || width > limits::side || height > limits::side ||
      std::int64_t{width} * height > limits::cells) {
    throw InputError(formats::concat("the map is ", width, " by ", height, " cells; a side is from 1 to the limit of ",
                                     limits::side, ", and the limit on all cells is ", limits::cells));
  }
}

/// Adds the key `map` last, so that the others keep their places in messages.
std::string with_rows(std::string_view rest, int width, int height, const std::uint8_t* walls) {
  rest = formats::trimmed_end(rest);
  if (!rest.ends_with('}')) {
    throw InputError("the rest of the scenario must be a JSON object");
  }
  rest = formats::trimmed_end(rest.substr(0, rest.size() - 1));
  std::string text = formats::concat(rest, rest.ends_with('{') || rest.ends_with(',') ? "" : ",", "\"map\":[");
  for (std::size_t y = 0, cell = 0; y < static_cast<std::size_t>(height); ++y) {
    text += y == 0 ? "\"" : ",\"";
    for (int x = 0; x < width; ++x, ++cell) {
      text += walls != nullptr && walls[cell] != 0 ? '#' : '.';
    }
    text += '"';
  }
  return text += "]}";
}

/// Unset for infinity.
std::optional<Cost> cost_at(Cell cell, double value) {
  if (!(value >= 1) || (std::isfinite(value) && value > limits::cost)) {
    throw InputError(formats::concat("costs: the floor cell ", cell_text(cell), " has ", value,
                                     ", but a cost is from 1 to the limit of ", limits::cost, ", or infinite"));
  }
  return std::isfinite(value) ? std::optional{formats::nearest_cost(formats::concat(value))} : std::nullopt;
}

/// An entry for each cost but 1 that a floor cell has, the highest first.
std::vector<Terrain> terrain_of(const double* costs, const Grid& grid, formats::Loader& loader) {
  std::map<double, Terrain, std::greater<>> entries;
  for (int y = 0; y < grid.height(); ++y, costs += grid.width()) {
    for (int x = 0, end = 1; x < grid.width(); x = end++) {
      if (costs[x] == 1 || !grid.is_floor({x, y})) {
        continue;
      }
      while (grid.is_floor({end, y}) && costs[end] == costs[x]) {
        ++end;
      }
      if (std::isnan(costs[x]) || !entries.contains(costs[x])) {
        loader.charge(2 * sizeof(Terrain));
        loader.spend(500);
        entries.emplace(costs[x], Terrain{.cost = cost_at({x, y}, costs[x])});
      }
      loader.charge(2 * sizeof(Rect));
      entries[costs[x]].cells.add(Rect{x, y, end - x, 1});
    }
    loader.spend(static_cast<std::size_t>(grid.width()));
  }
  std::vector<Terrain> terrain;
  terrain.reserve(entries.size());
  for (auto& [value, entry] : entries) {
    terrain.push_back(std::move(entry));
  }
  return terrain;
}

/// They lie under the scenario's own terrain.
void add_costs(const double* costs, Scenario& scenario, const LoadOptions& options) {
  formats::Loader loader(options);
  std::vector<Terrain> terrain = terrain_of(costs, scenario.grid, loader);
  const bool has_infinite = !terrain.empty() && !terrain.front().cost;
  std::ranges::move(scenario.terrain, std::back_inserter(terrain));
  scenario.terrain = std::move(terrain);
  formats::bar_infinite_costs(scenario, std::vector<std::size_t>(has_infinite ? 1 : 0, 0), loader);
  formats::share_denominator(scenario);
}

}  // namespace

extern "C" SIDESTEP_API SidestepScenario* sidestep_scenario_from_arrays(SidestepPlanner* planner, int32_t width,
                                                                        int32_t height, const uint8_t* walls,
                                                                        const double* costs, const char* rest,
                                                                        const char* options) {
  return guarded(planner, [&] {
    require_array_size(width, height);
    const LoadOptions loading = planner->for_loading(read_format_options(options));
    const std::string text = with_rows(rest != nullptr ? rest : R"({"sidestep": 1})", width, height, walls);
    auto scenario = std::make_shared<Scenario>(parse(text, path_from(nullptr), loading));
    if (costs != nullptr) {
      add_costs(costs, *scenario, loading);
    }
    return new SidestepScenario{std::move(scenario), "<input>"};
  });
}

}  // namespace sidestep::c
