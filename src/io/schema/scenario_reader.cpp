// Sidestep's own scenario files.

#include <unordered_map>

#include "core/model/validate.hpp"
#include "io/schema/costs.hpp"
#include "io/schema/floors.hpp"
#include "io/schema/names.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/pixels.hpp"
#include "io/schema/readers.hpp"
#include "io/schema/robot_keys.hpp"

namespace sidestep::formats {
namespace {

/// What an entry takes beyond its own size: its name, and a slot in the table of names.
constexpr std::size_t bytes_per_entry_name = 96;
/// Seeking a wall on a route may fill in millions of cells, so the clock is read every few hazards.
constexpr std::size_t filled_in_units = 8192;

/// Keys that are left out keep what the map's file gave.
Frame frame_from(const Node& node, Frame frame) {
  node.expect_keys({"origin", "cell_size", "tick_seconds"});
  if (const auto origin = node.find("origin")) {
    origin->expect_items(2, 3, "[x, y, yaw]");
    frame.origin_x = frame_number(origin->item(0), -limits::frame_largest);
    frame.origin_y = frame_number(origin->item(1), -limits::frame_largest);
    frame.yaw = origin->size() == 3 ? frame_number(origin->item(2), -limits::frame_largest) : 0;
  }
  const auto positive = [](const Node& value) { return frame_number(value, limits::frame_smallest); };
  read_key(node, "cell_size", frame.cell_size, positive);
  read_key(node, "tick_seconds", frame.tick_seconds, positive);
  return frame;
}

[[noreturn]] void fail_at_key(const Node& record, const FieldError& error) {
  Node place = record;
  // A key within a key is written as in "state.on".
  for (std::string_view path = error.key(); !path.empty() && place.is_map();) {
    place = place.find(take_until(path, '.')).value_or(place);
  }
  record.source().fail_at(place.source_text(), error.what());
}

/// Reports what `validate` finds at the line of the key at fault.
template <typename Validate>
void blame_key(const Node& record, Validate validate) {
  try {
    validate();
  } catch (const FieldError& error) {
    fail_at_key(record, error);
  }
}

void read_robot_map(const Node& root, Scenario& scenario, const CellReader& cells, Loader& loader) {
  read_key(root, "pixels", scenario.pixels, [&](const Node& node) { return read_pixels(node, scenario, loader); });
  read_key(root, "robot_radius", scenario.robot_radius, [&](const Node& node) {
    // The same key of `map` is in metres, and an agent's radius is in cells.
    if (!node.is_map() && cells.has_frame()) {
      node.fail("give the unit: {metres: R} or {cells: N}");
    }
    const double radius = cells.distance(node);
    if (radius < 0 || radius > limits::side) {
      node.fail(concat("must be from 0 to the limit of ", limits::side, " cells"));
    }
    return radius;
  });
  // A map's file may have brought agents that only now become robots.
  for (Agent& agent : scenario.agents) {
    if (!agent.radius) {
      fill_robot_keys(agent, scenario.robot_radius, [](const char* /*key*/) { return false; });
    }
  }
}

/// Reads the lists of records, each after the map and the places.
class ListReader {
 public:
  ListReader(const Node& root, const Scenario& scenario, CellReader& cells, Loader& loader)
      : root_(root), grid_(&scenario.grid), cells_(&cells), loader_(&loader) {}

  /// Puts the file's own entries after those that the map's file brought, so that its terrain wins.
  template <typename Entry>
  void add(std::string_view key, std::size_t limit, std::vector<Entry>& entries) {
    if (const auto list = checked_list(key, limit, entries)) {
      first_own_[key] = entries.size();
      for (const Node node : *list) {
        read_record(node, entries.emplace_back(), *cells_, *loader_);
        check(node, entries.back());
      }
    }
  }

  /// Puts them before those, and names them.
  template <typename Entry>
  void add_named(std::string_view kind, std::size_t limit, std::vector<Entry>& entries) {
    const auto list = checked_list(concat(kind, 's'), limit, entries);
    if (!list) {
      return;
    }
    const std::size_t own = list->size();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      if (name_in(entries[i]) == concat(kind, i)) {
        name_in(entries[i]) = concat(kind, own + i);  // A default name follows the new position.
      }
    }
    bool may_repeat = !entries.empty();
    auto entry = entries.insert(entries.begin(), own, Entry{});
    for (const Node node : *list) {
      read_record(node, *entry, *cells_, *loader_);
      may_repeat = may_repeat || !name_in(*entry).empty();
      if (name_in(*entry).empty()) {
        name_in(*entry) = concat(kind, entry - entries.begin());
      }
      check(node, *entry);
      warn(node, *entry++);
    }
    if (may_repeat) {
      refuse_repeated_names(*list, kind, entries);
    }
  }

  /// Reports what is wrong between the records at the entry at fault or, if the map's file brought that, at the map.
  void check_together(Scenario& scenario) {
    blame_key(root_, [&] {
      try {
        validate_together(scenario);
        name_and_validate_jobs(scenario);
      } catch (const EntryError& error) {
        const auto list = root_.find(error.list());
        const std::size_t first = first_own_[error.list()];
        const bool is_own = list && error.position() >= first && error.position() - first < list->size();
        fail_at_key(is_own ? list->item(error.position() - first) : root_.at("map"), error);
      }
    });
  }

 private:
  /// Makes room in `entries` for those of the list, if there is one.
  template <typename Entry>
  std::optional<Node> checked_list(std::string_view key, std::size_t limit, std::vector<Entry>& entries) {
    const auto list = root_.find(key);
    const std::string_view noun = key == "terrain" ? "terrain entries" : key;
    if (list && !list->is_list()) {
      list->fail_expecting(concat("a list of ", noun, ", each beginning with '- '"));
    }
    const std::size_t count = entries.size() + (list ? list->size() : 0);
    if (count > limit) {
      list.value_or(root_).fail(concat("there are ", count, ' ', noun, ", over the limit of ", limit));
    }
    loader_->charge((count - entries.size()) * (sizeof(Entry) + bytes_per_entry_name));
    entries.reserve(count);
    return list;
  }

  template <typename Entry>
  void check(const Node& node, const Entry& entry) {
    loader_->spend(100);
    blame_key(node, [&] {
      if constexpr (std::is_same_v<Entry, Agent>) {
        validate(entry, *grid_, cells_->robot_radius(), loader_->may_be_wall());
      } else {
        validate(entry, *grid_);
      }
    });
  }

  template <typename Entry>
  void warn(const Node& node, const Entry& entry) {
    if constexpr (std::is_same_v<Entry, Agent> || std::is_same_v<Entry, Hazard>) {
      if (loader_->wants_warnings()) {
        loader_->spend(filled_in_units);
        for (const std::string& warning : warnings_about(entry, *grid_)) {
          loader_->warn(node.source().message(node.line(), warning));
        }
      }
    }
  }

  template <typename Entry>
  void refuse_repeated_names(const Node& list, std::string_view kind, std::vector<Entry>& entries) {
    std::unordered_map<std::string_view, std::size_t> positions(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
      loader_->spend(20);
      const auto [first, is_new] = positions.emplace(name_in(entries[i]), i);
      if (!is_new) {
        const Node earlier = first->second < list.size() ? list.item(first->second) : list;
        const bool own = i < list.size();
        (own ? list.item(i) : earlier)
            .fail(concat("the name ", in_quotes(first->first), " is repeated: ",
                         own ? concat("the ", kind, " on line ", earlier.line()) : "the map's file", " has it too"));
      }
    }
  }

  Node root_;
  const Grid* grid_;
  CellReader* cells_;
  Loader* loader_;
  /// For each list, where the file's own entries begin.
  std::unordered_map<std::string_view, std::size_t> first_own_;
};

/// `drawn` is the scenario as its map alone gave it. A file that brought more than a map has answered for itself.
std::vector<std::pair<Node, Rect>> drawn_maps(const Node& map, const Scenario& drawn) {
  const bool is_bare = drawn.agents.empty() && drawn.hazards.empty() && drawn.terrain.empty() && drawn.gates.empty() &&
                       drawn.items.empty() && drawn.levers.empty();
  std::vector<std::pair<Node, Rect>> maps;
  const auto add = [&](const Node& node, Rect area) {
    if (is_bare || !node.is_map()) {
      maps.emplace_back(node, area);
    }
  };
  if (!map.has("floors")) {
    add(map, area_of(drawn.grid));
    return maps;
  }
  auto floor = drawn.floors.begin();
  for (const Node::Member& member : map.at("floors").members()) {
    add(member.value, (floor++)->area);
  }
  return maps;
}

/// The scenario's own entries are the last of its terrain.
void settle_costs(const Node& root, Scenario& scenario, Loader& loader) {
  if (const auto list = root.find("terrain")) {
    std::vector<std::size_t> infinite;
    std::size_t position = scenario.terrain.size() - list->size();
    for (const Node entry : *list) {
      if (has_infinite_cost(entry)) {
        infinite.push_back(position);
      }
      ++position;
    }
    blame(*list, [&] { bar_infinite_costs(scenario, infinite, loader); });
  }
  share_denominator(scenario);
}

}  // namespace

void require_format(const Node& version) {
  const auto number = version.is_scalar() ? to_integer(version.text()) : std::nullopt;
  if (number > 1) {
    version.fail(concat("this is format ", *number, ", but this release reads format 1; use a newer Sidestep"));
  }
  if (number != 1) {
    version.fail_expecting("the format's number, 1");
  }
}

Scenario read_own_scenario(const Node& root, Loader& loader, const MapFileReader& read_map_file) {
  require_format(root.at("sidestep"));
  if (root.has("question") && !root.has("map")) {
    root.source().fail("this is a result, but a scenario is expected");
  }
  root.expect_keys(
      word_list("sidestep", "map", "places", "frame", "terrain", "links", "items", "levers", "gates", "agents",
                "hazards", "rules", "robot_radius", "pixels", "since", "jobs", "open_jobs", "repeat_jobs", "park"),
      "x-");
  FloorFrames frames;
  Scenario scenario = read_map(root.at("map"), read_map_file, frames, loader);
  const auto maps = drawn_maps(root.at("map"), scenario);
  read_key(root, "frame", scenario.frame,
           [&](const Node& node) { return frame_from(node, scenario.frame.value_or(Frame{})); });
  CellReader cells(scenario, std::move(frames), loader);
  if (const auto rules = root.find("rules")) {
    read_record(*rules, scenario.rules, cells, loader);
  }
  if (const auto places = root.find("places")) {
    cells.add_places(*places, scenario.places);
  }
  read_robot_map(root, scenario, cells, loader);
  ListReader lists(root, scenario, cells, loader);
  lists.add("terrain", limits::terrain, scenario.terrain);
  lists.add("links", limits::links, scenario.links);
  lists.add("items", limits::items, scenario.items);
  lists.add("levers", limits::levers, scenario.levers);
  lists.add_named("gate", limits::gates, scenario.gates);
  lists.add_named("agent", limits::agents, scenario.agents);
  lists.add_named("hazard", limits::hazards, scenario.hazards);
  lists.add_named("job", limits::jobs, scenario.jobs);
  read_key(root, "since", scenario.since, tick_from);
  read_key(root, "open_jobs", scenario.open_jobs, [](const Node& node) { return node.integer(1, limits::tick); });
  read_key(root, "repeat_jobs", scenario.repeat_jobs, &Node::boolean);
  read_key(root, "park", scenario.park, [&](const Node& node) { return cells.cells(node); });
  settle_costs(root, scenario, loader);
  lists.check_together(scenario);
  cells.ask_about_pairs_of_marks();
  for (const auto& [map, area] : maps) {
    for (const std::string& cause : suspect_marks(scenario, area, cells.used_names())) {
      loader.note_ambiguity({map.message(cause)});
    }
  }
  return scenario;
}

}  // namespace sidestep::formats
