// The rules and limits on terrain, links, gates, items and levers.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <set>
#include <tuple>
#include <unordered_set>

#include "core/model/field_checks.hpp"
#include "core/model/floors.hpp"
#include "core/model/pace.hpp"

namespace sidestep {
namespace {

void require_at_most(const char* key, std::size_t count, std::size_t limit) {
  if (count > limit) {
    throw FieldError(key, std::string(key) + " has " + std::to_string(count) + " entries, over the limit of " +
                              std::to_string(limit));
  }
}

void require_distinct_steps(std::span<const Link> links) {
  std::vector<std::array<int, 4>> steps;
  for (const Link& link : links) {
    steps.push_back({link.from.x, link.from.y, link.to.x, link.to.y});
    if (link.both_ways) {
      steps.push_back({link.to.x, link.to.y, link.from.x, link.from.y});
    }
  }
  std::sort(steps.begin(), steps.end());
  if (const auto twice = std::adjacent_find(steps.begin(), steps.end()); twice != steps.end()) {
    const auto [from_x, from_y, to_x, to_y] = *twice;
    throw FieldError("links",
                     "two links give the step from " + cell_text({from_x, from_y}) + " to " + cell_text({to_x, to_y}));
  }
}

void require_distinct_names(std::span<const Gate> gates, std::span<const Hazard> hazards) {
  std::unordered_set<std::string_view> names;
  for (const Gate& gate : gates) {
    names.insert(gate.name);
  }
  for (std::size_t i = 0; !gates.empty() && i < hazards.size(); ++i) {
    if (names.contains(name_of(hazards[i]))) {
      throw FieldError("gates", "a gate and a hazard have the name '" + name_of(hazards[i]) + "'");
    }
  }
}

void require_few_keys(const Scenario& scenario) {
  std::vector<const Cells*> keys;
  std::size_t locks = 0;
  using Needs = decltype(Gate::needs);
  const Needs nothing;
  std::set<std::tuple<const Needs&, const std::string&, const std::string&>> conditions;
  const auto count = [&](const char* list, const Cells& key, const Needs& needs, const auto& record) {
    if (!key.empty() && std::none_of(keys.begin(), keys.end(), [&](const Cells* other) { return *other == key; })) {
      keys.push_back(&key);
    }
    if (!needs.empty() || !record.while_.empty() || !record.unless.empty()) {
      conditions.emplace(needs, record.while_, record.unless);
    }
    if (keys.size() + locks + conditions.size() > limits::keys) {
      throw FieldError(
          list, std::string("the different keys and switches") +
                    (keys.size() > limits::keys ? "" : ", gates that spend, and uses of needs, while and unless") +
                    " are over the limit of " + std::to_string(limits::keys));
    }
  };
  for (const Gate& gate : scenario.gates) {
    locks += gate.spends.empty() ? 0 : 1;
    count("gates", gate.key, gate.needs, gate);
  }
  for (const Hazard& hazard : scenario.hazards) {
    std::visit([&](const auto& kind) { count("hazards", kind.until, nothing, kind); }, hazard);
  }
}

void validate_robot_map(const Scenario& scenario) {
  const FieldChecks fields("map", {}, scenario.grid);
  fields.reach("robot_radius", "", scenario.robot_radius.value_or(0));
  int left = 0;
  for (const Pixels& pixels : scenario.pixels) {
    const Rect area = pixels.area;
    const auto is_area = [area](const Floor& floor) { return floor.area == area; };
    if (area.x < left || (scenario.floors.empty() ? area != Rect{0, 0, scenario.grid.width(), scenario.grid.height()}
                                                  : std::ranges::none_of(scenario.floors, is_area))) {
      fields.fail("pixels", "must lie under the whole map, or each under one floor, from left to right");
    }
    left = area.x + area.width;
    if (std::isnan(pixels.per_cell) || pixels.per_cell < 1 || pixels.per_cell > limits::side) {
      fields.fail("pixels", "must be from 1 to " + std::to_string(limits::side) + " to the side of a cell");
    }
    const auto fills = [&](int count, int cells) {
      return count > 0 && std::abs(count / pixels.per_cell - cells) <= 1;
    };
    if (!fills(pixels.walls.width(), area.width) || !fills(pixels.walls.height(), area.height)) {
      fields.fail("pixels", "do not have the size of the cells that they lie under");
    }
  }
}

void validate_lock(const Gate& gate, const FieldChecks& fields) {
  for (const auto& [key, is_given] :
       {std::pair{"key", !gate.key.empty()}, std::pair{"needs", !gate.needs.empty()},
        std::pair{"shut", gate.shut.size() != 1 || gate.shut.front() != Interval{}},
        std::pair{"every", gate.every.has_value()}, std::pair{"while", !gate.while_.empty()},
        std::pair{"unless", !gate.unless.empty()}}) {
    if (is_given) {
      fields.fail(key, "cannot go with spends: such a gate is locked until an item opens it for good");
    }
  }
}

void validate_named_cells(const char* kind, const std::string& name, const Cells& cells, const MapView& map) {
  const FieldChecks fields(kind, name, map);
  if (name.empty()) {
    fields.fail("name", "must not be empty");
  }
  fields.on_map("cells", cells);
}

}  // namespace

void validate(const Terrain& terrain, const MapView& map) {
  const FieldChecks fields("terrain", {}, map);
  fields.on_map("cells", terrain.cells);
  fields.at_least_one("cost", terrain.cost.value_or(Cost{}));
  fields.amount("drain", terrain.drain.value_or(0));
  fields.amount("refill", terrain.refill.value_or(0));
}

void validate(const Link& link, const MapView& map) {
  const FieldChecks fields("link", {}, map);
  for (const auto& [key, cell] : {std::pair{"from", link.from}, std::pair{"to", link.to}}) {
    fields.on_map(key, cell);
    if (!map.is_floor(cell)) {
      fields.fail(key, cell_text(cell) + " is a wall" + fields.axes_hint(cell));
    }
  }
  if (std::max(std::abs(link.from.x - link.to.x), std::abs(link.from.y - link.to.y)) <= 1) {
    fields.fail("to", cell_text(link.to) + (link.from == link.to ? " is" : " touches " + cell_text(link.from) + ",") +
                          " its other end; a link joins cells that lie apart");
  }
  fields.at_least_one("cost", link.cost.value_or(Cost{}));
}

void validate(const Gate& gate, const MapView& map) {
  const FieldChecks fields("gate", gate.name, map);
  fields.on_map("cells", gate.cells);
  fields.on_map("key", gate.key);
  fields.timetable("shut", gate.shut, gate.every);
  for (const auto& [name, count] : gate.needs) {
    fields.amount("needs", count);
  }
  if (!gate.needs.empty() && !gate.key.empty()) {
    fields.fail("needs", "cannot go with key; a gate has at most one of key, needs and spends");
  }
  if (!gate.spends.empty()) {
    validate_lock(gate, fields);
  }
}

void validate(const Item& item, const MapView& map) { validate_named_cells("item", item.name, item.cells, map); }

void validate(const Lever& lever, const MapView& map) { validate_named_cells("lever", lever.name, lever.cells, map); }

void validate(const Cells& cells, const MapView& map, const char* kind, const char* key) {
  FieldChecks(kind, {}, map).on_map(key, cells);
}

std::int64_t common_denominator(std::span<const Terrain> terrain, std::span<const Link> links) {
  std::int64_t common = 1;
  const auto include = [&common](const auto& entry) {
    if (entry.cost && common <= limits::cost_denominator) {
      common = std::min(joint_period(common, entry.cost->denominator()), limits::cost_denominator + 1);
    }
  };
  std::for_each(terrain.begin(), terrain.end(), include);
  std::for_each(links.begin(), links.end(), include);
  return common;
}

void validate_together(const Scenario& scenario) {
  validate_floors(scenario.floors, scenario.grid);
  validate_robot_map(scenario);
  FieldChecks("scenario", {}).tick("since", scenario.since);
  require_at_most("terrain", scenario.terrain.size(), limits::terrain);
  require_at_most("links", scenario.links.size(), limits::links);
  require_at_most("items", scenario.items.size(), limits::items);
  require_at_most("levers", scenario.levers.size(), limits::levers);
  require_distinct_steps(scenario.links);
  require_distinct_names(scenario.gates, scenario.hazards);
  require_few_keys(scenario);
  validate_dungeon(scenario);
  if (common_denominator(scenario.terrain, scenario.links) > limits::cost_denominator) {
    throw FieldError(scenario.terrain.empty() ? "links" : "terrain",
                     "the common denominator of the costs is over the limit of " +
                         std::to_string(limits::cost_denominator) + "; round them, as to three decimals");
  }
}

void name_and_validate_world(Scenario& scenario) {
  assign_names(scenario.hazards);
  assign_names(scenario.gates);
  const auto validate_each = [&](const auto& records) {
    for (const auto& record : records) {
      validate(record, scenario.grid);
    }
  };
  validate_each(scenario.hazards);
  validate_each(scenario.terrain);
  validate_each(scenario.links);
  validate_each(scenario.items);
  validate_each(scenario.levers);
  validate_each(scenario.gates);
  validate_together(scenario);
}

}  // namespace sidestep
