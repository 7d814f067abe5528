// The rules and limits that tie items, levers, energy and slides to the rest of a scenario, and to the questions.
#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "base/cells.hpp"
#include "core/model/field_checks.hpp"

namespace sidestep {
namespace {

/// For a gate, or any kind of hazard.
template <typename Record>
void require_levers_of(const Record& record, const KnownNames& levers, const FieldChecks& fields) {
  if (!record.while_.empty()) {
    levers.require(record.while_, "while", fields);
  }
  if (!record.unless.empty()) {
    levers.require(record.unless, "unless", fields);
  }
}

void require_levers_of(const Hazard& hazard, const KnownNames& levers, const MapView& map) {
  std::visit([&](const auto& kind) { require_levers_of(kind, levers, FieldChecks("hazard", kind.name, map)); }, hazard);
}

void require_names_of(const Gate& gate, const KnownNames& items, const KnownNames& levers) {
  const FieldChecks fields("gate", gate.name);
  for (const auto& [name, count] : gate.needs) {
    items.require(name, "needs", fields);
  }
  if (!gate.spends.empty()) {
    items.require(gate.spends, "spends", fields);
  }
  require_levers_of(gate, levers, fields);
}

void require_known_names(const Scenario& scenario) {
  const KnownNames items("item", std::span{scenario.items});
  const KnownNames levers("lever", std::span{scenario.levers});
  check_entries("gates", scenario.gates, [&](const Gate& gate) { require_names_of(gate, items, levers); });
  check_entries("hazards", scenario.hazards,
                [&](const Hazard& hazard) { require_levers_of(hazard, levers, scenario.grid); });
}

/// For one of the lists of an agent's state.
void require_each_once(std::vector<std::string> names, const KnownNames& known, const char* key,
                       const FieldChecks& fields) {
  for (const std::string& name : names) {
    known.require(name, key, fields);
  }
  std::ranges::sort(names);
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
    fields.fail(key, "names '" + *twice + "' twice");
  }
}

KnownNames spending_gates(std::span<const Gate> gates) {
  std::vector<std::string_view> names;
  for (const Gate& gate : gates) {
    if (!gate.spends.empty()) {
      names.emplace_back(gate.name);
    }
  }
  return {"spending gate", std::move(names)};
}

void require_own_names(const Scenario& scenario) {
  std::unordered_set<std::string_view> names;
  const auto claim = [&](const auto& entry) {
    if (!names.insert(entry.name).second) {
      throw FieldError("name", "the name '" + entry.name + "' is repeated: each item and lever needs its own");
    }
  };
  check_entries("items", scenario.items, claim);
  check_entries("levers", scenario.levers, claim);
}

/// Adds the cells of each rectangle to `total`, walls and all.
void count_cells(const Cells& cells, std::int64_t& total, std::int64_t limit, const char* whose) {
  for (const Rect rect : cells.rects()) {
    total += cell_count(rect);
    if (total > limit) {
      throw FieldError("cells", std::string("together, ") + whose + " cover more than the limit of " +
                                    std::to_string(limit) + " cells");
    }
  }
}

void require_locks_apart(const Scenario& scenario) {
  std::int64_t total = 0;
  std::vector<std::tuple<int, int, const Gate*>> locked;
  check_entries("gates", scenario.gates, [&](const Gate& gate) {
    if (gate.spends.empty()) {
      return;
    }
    count_cells(gate.cells, total, limits::spending_cells, "the gates that spend");
    for (const Rect rect : gate.cells.rects()) {
      for (const Cell cell : CellsIn{rect}) {
        if (scenario.grid.is_floor(cell)) {
          locked.emplace_back(cell.y, cell.x, &gate);
        }
      }
    }
  });
  std::ranges::sort(locked);
  for (std::size_t i = 1; i < locked.size(); ++i) {
    const auto [y, x, gate] = locked[i];
    if (const auto [last_y, last_x, other] = locked[i - 1]; y == last_y && x == last_x && gate != other) {
      throw EntryError("gates", static_cast<std::size_t>(gate - scenario.gates.data()),
                       {"cells", subject_text("gate", gate->name) + " shares " + cell_text({x, y}) + " with " +
                                     subject_text("gate", other->name) + ", but gates that spend must lie apart"});
    }
  }
}

bool has_slide(const Terrain& terrain) { return terrain.slide.value_or(Slide::none) != Slide::none; }

void require_sliding_moves(const Agent& agent) {
  if (agent.moves != 4 || agent.turn_cost != Cost::zero()) {
    throw FieldError(agent.moves != 4 ? "moves" : "turn_cost",
                     subject_text("agent", agent.name) + ": the terrain has a slide, which needs " +
                         (agent.moves != 4 ? "moves: 4" : "an agent without a turn_cost"));
  }
}

/// Names each of the keys that is in use.
void refuse_keys(const std::string& subject, std::initializer_list<std::pair<const char*, bool>> keys,
                 const char* asker) {
  const char* first = nullptr;
  std::string named;
  for (const auto& [key, is_used] : keys) {
    if (is_used) {
      first = first != nullptr ? first : key;
      named.append(named.empty() ? "'" : ", '").append(key).append("'");
    }
  }
  if (first != nullptr) {
    throw FieldError(first, subject + " has " + named + ", which " + asker + " does not support");
  }
}

}  // namespace

void validate_dungeon(const Scenario& scenario) {
  require_own_names(scenario);
  std::int64_t total = 0;
  check_entries("items", scenario.items,
                [&](const Item& item) { count_cells(item.cells, total, limits::item_cells, "the items"); });
  require_known_names(scenario);
  require_locks_apart(scenario);
  if (std::ranges::any_of(scenario.terrain, has_slide)) {
    check_entries("agents", scenario.agents, require_sliding_moves);
  }
  const WorldParts parts{scenario.items, scenario.levers, scenario.gates, scenario.since};
  check_entries("agents", scenario.agents, [&](const Agent& agent) { validate_in_world(agent, parts); });
}

void require_known_levers(const Hazard& hazard, std::span<const Lever> levers, const MapView& map) {
  if (has_lever(hazard)) {
    require_levers_of(hazard, KnownNames("lever", levers), map);
  }
}

void require_known_names(const Gate& gate, std::span<const Item> items, std::span<const Lever> levers) {
  if (!gate.needs.empty() || !gate.spends.empty() || !gate.while_.empty() || !gate.unless.empty()) {
    require_names_of(gate, KnownNames("item", items), KnownNames("lever", levers));
  }
}

void validate_in_world(const Agent& agent, const WorldParts& world) {
  const FieldChecks fields("agent", agent.name);
  if (agent.start_tick < world.since) {
    fields.fail("start_tick", "is " + std::to_string(agent.start_tick) + ", but the world was edited at tick " +
                                  std::to_string(world.since) + ", and no agent can appear before that");
  }
  const AgentState& state = agent.state;
  if (!state.items.empty()) {
    const KnownNames items("item", world.items);
    for (const auto& [name, count] : state.items) {
      items.require(name, "state.items", fields);
    }
  }
  if (!state.on.empty() || !state.armed.empty()) {
    const KnownNames levers("lever", world.levers);
    require_each_once(state.on, levers, "state.on", fields);
    require_each_once(state.armed, levers, "state.armed", fields);
  }
  if (!state.unlocked.empty()) {
    require_each_once(state.unlocked, spending_gates(world.gates), "state.unlocked", fields);
  }
}

DungeonKeys DungeonKeys::of(const Scenario& scenario) {
  DungeonKeys keys{.items = !scenario.items.empty(), .levers = !scenario.levers.empty()};
  const auto note_levers = [&](const auto& record) {
    keys.while_ = keys.while_ || !record.while_.empty();
    keys.unless = keys.unless || !record.unless.empty();
  };
  for (const Gate& gate : scenario.gates) {
    keys.needs = keys.needs || !gate.needs.empty();
    keys.spends = keys.spends || !gate.spends.empty();
    note_levers(gate);
  }
  for (std::size_t i = 0; keys.levers && i < scenario.hazards.size(); ++i) {
    std::visit(note_levers, scenario.hazards[i]);
  }
  for (const Terrain& terrain : scenario.terrain) {
    keys.drain = keys.drain || terrain.drain.value_or(0) != 0;
    keys.refill = keys.refill || terrain.refill.value_or(0) != 0;
    keys.slide = keys.slide || has_slide(terrain);
  }
  return keys;
}

void require_supported(const Agent& agent, DungeonKeys world, Question question) {
  if (question == Question::fleet || question == Question::dispatch || question == Question::slack) {
    const char* of_fleet = question == Question::fleet ? "fleet" : "dispatch";
    const char* asker = question == Question::slack ? "a slack map" : of_fleet;
    refuse_keys(subject_text("agent", agent.name),
                {{"energy", agent.energy.has_value()},
                 {"max_energy", agent.max_energy.has_value()},
                 {"drain", agent.drain != 0},
                 {"size", question != Question::slack && agent.size != Size{}}},
                asker);
    refuse_keys("the scenario",
                {{"items", world.items},
                 {"needs", world.needs},
                 {"spends", world.spends},
                 {"levers", world.levers},
                 {"while", world.while_},
                 {"unless", world.unless},
                 {"drain", world.drain},
                 {"refill", world.refill},
                 {"slide", world.slide}},
                asker);
  }
  if (world.slide) {
    require_sliding_moves(agent);
  }
  if (question == Question::stuck && !agent.wait) {
    throw FieldError("wait", subject_text("agent", agent.name) + " may not wait, and stuck needs wait: true");
  }
}

}  // namespace sidestep
