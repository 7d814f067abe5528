// The rules and limits that tie items, levers, energy and slides to the rest of a scenario, and to the questions.
#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "base/cells.hpp"
#include "base/lists.hpp"
#include "base/spelling.hpp"
#include "core/model/field_checks.hpp"

namespace sidestep {
namespace {

/// Calls `check` for each entry, and adds the entry's position to a FieldError.
template <typename Entry, typename Check>
void check_entries(const char* list, const std::vector<Entry>& entries, Check check) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    try {
      check(entries[i]);
    } catch (const FieldError& error) {
      throw EntryError(list, i, error);
    }
  }
}

/// The names of a world's items, or of its levers.
class KnownNames {
 public:
  template <typename Entry>
  KnownNames(const char* kind, std::span<const Entry> entries)
      : kind_(kind), names_(mapped(entries, [](const Entry& entry) { return std::string_view{entry.name}; })) {
    std::ranges::sort(names_);
  }

  void require(const std::string& name, const char* key, const FieldChecks& fields) const {
    if (!std::ranges::binary_search(names_, std::string_view{name})) {
      fields.fail(key, "names '" + name + "', but " +
                           (names_.empty() ? "the scenario has no " + kind_ + 's'
                                           : "no " + kind_ + " has that name; the nearest is '" +
                                                 std::string(nearest_spelling(name, names_)) + "'"));
    }
  }

 private:
  std::string kind_;
  std::vector<std::string_view> names_;
};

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

void require_levers_of(const Hazard& hazard, const KnownNames& levers, const Grid& grid) {
  std::visit([&](const auto& kind) { require_levers_of(kind, levers, FieldChecks("hazard", kind.name, grid)); },
             hazard);
}

void require_known_names(const Scenario& scenario) {
  const KnownNames items("item", std::span{scenario.items});
  const KnownNames levers("lever", std::span{scenario.levers});
  check_entries("gates", scenario.gates, [&](const Gate& gate) {
    const FieldChecks fields("gate", gate.name, scenario.grid);
    for (const auto& [name, count] : gate.needs) {
      items.require(name, "needs", fields);
    }
    if (!gate.spends.empty()) {
      items.require(gate.spends, "spends", fields);
    }
    require_levers_of(gate, levers, fields);
  });
  check_entries("hazards", scenario.hazards,
                [&](const Hazard& hazard) { require_levers_of(hazard, levers, scenario.grid); });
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
}

void require_known_levers(const Hazard& hazard, std::span<const Lever> levers, const Grid& grid) {
  if (has_lever(hazard)) {
    require_levers_of(hazard, KnownNames("lever", levers), grid);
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
  if (question == Question::fleet || question == Question::slack) {
    const char* asker = question == Question::fleet ? "fleet" : "a slack map";
    refuse_keys(subject_text("agent", agent.name),
                {{"energy", agent.energy.has_value()},
                 {"max_energy", agent.max_energy.has_value()},
                 {"drain", agent.drain != 0},
                 {"size", question == Question::fleet && agent.size != Size{}}},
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
