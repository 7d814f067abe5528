#include "io/schema/floors.hpp"

#include <set>
#include <unordered_map>

#include "core/model/floors.hpp"
#include "io/document/limits.hpp"
#include "io/schema/keys.hpp"
#include "io/schema/map_rows.hpp"
#include "io/schema/names.hpp"
#include "sidestep/error.hpp"

namespace sidestep::formats {
namespace {

struct FloorMap {
  std::string name;
  Scenario content;
};

/// Moves what a floor holds from its own map to its area of the joined one.
class Shift {
 public:
  Shift(Rect area, const Grid& joined, Loader& loader) : area_(area), joined_(&joined), loader_(&loader) {}

  template <typename T>
  void apply(T& value) const {
    if constexpr (Record<T>) {
      edit_keys(value, [&](const char* /*key*/, auto& member, Presence /*presence*/) { this->apply(member); });
    }
  }

  template <typename T>
  void apply(std::vector<T>& values) const {
    loader_->spend(values.size());
    for (T& value : values) {
      apply(value);
    }
  }

  void apply(Hazard& hazard) const {
    std::visit([&](auto& kind) { this->apply(kind); }, hazard);
  }

  void apply(Cell& cell) const { cell.x += area_.x; }

  void apply(PathPoint& point) const { point.x += area_.x; }

  void apply(Cells& cells) const {
    Cells moved;
    loader_->spend(cells.rects().size());
    for (const Rect rect : cells.rects()) {
      moved.add(Rect{rect.x + area_.x, rect.y, rect.width, rect.height});
    }
    cells = std::move(moved);
  }

  /// An onset's table.
  void apply(std::vector<Tick>& ticks) const {
    if (ticks.empty()) {
      return;
    }
    const auto width = static_cast<std::ptrdiff_t>(joined_->width());
    loader_->charge(width * joined_->height() * sizeof(Tick));
    loader_->spend(width * joined_->height() / 8);
    std::vector<Tick> table(width * joined_->height(), forever);
    for (std::ptrdiff_t y = 0; y < area_.height; ++y) {
      std::copy_n(ticks.begin() + y * area_.width, area_.width, table.begin() + y * width + area_.x);
    }
    ticks = std::move(table);
  }

  template <typename T>
  void append(std::vector<T>& own, std::vector<T>& joined) const {
    apply(own);
    std::move(own.begin(), own.end(), std::back_inserter(joined));
  }

 private:
  Rect area_;
  const Grid* joined_;
  Loader* loader_;
};

/// From old names to new ones.
using Renamed = std::unordered_map<std::string, std::string>;

void follow(const Renamed& renamed, std::string& name) {
  if (const auto found = renamed.find(name); found != renamed.end()) {
    name = found->second;
  }
}

void follow(const Renamed& renamed, std::vector<std::string>& names) {
  for (std::string& name : names) {
    follow(renamed, name);
  }
}

/// For entries that will follow `before` others. A default name follows the new position; a repeated one is numbered.
template <typename Entry>
Renamed rename_entries(std::vector<Entry>& entries, std::string_view kind, std::size_t before, Names& names) {
  Renamed renamed;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    std::string& name = name_in(entries[i]);
    if (const std::string claimed = names.claim(name == concat(kind, i) ? concat(kind, before + i) : name);
        claimed != name) {
      renamed.emplace(std::exchange(name, claimed), claimed);
    }
  }
  return renamed;
}

/// Items of one name are one kind, on whichever floors they lie.
void merge_items(std::vector<Item>& items) {
  std::vector<Item> merged;
  std::unordered_map<std::string, std::size_t> positions;
  for (Item& item : items) {
    if (const auto [first, is_new] = positions.emplace(item.name, merged.size()); is_new) {
      merged.push_back(std::move(item));
    } else {
      merged[first->second].cells.add(item.cells);
    }
  }
  items = std::move(merged);
}

/// A lever works only its own floor's gates and hazards, so a repeated name is numbered in all of them.
void rename_levers(Scenario& floor, Names& names) {
  Renamed renamed;
  for (Lever& lever : floor.levers) {
    const std::string name = names.claim(lever.name);
    renamed.emplace(std::exchange(lever.name, name), name);
  }
  const auto follow_levers = [&](auto& record) {
    follow(renamed, record.while_);
    follow(renamed, record.unless);
  };
  std::ranges::for_each(floor.gates, follow_levers);
  for (Hazard& hazard : floor.hazards) {
    std::visit(follow_levers, hazard);
  }
  for (Agent& agent : floor.agents) {
    follow(renamed, agent.state.on);
    follow(renamed, agent.state.armed);
  }
}

/// Sets the grid and the floors.
Scenario lay_out(const std::vector<FloorMap>& floors, Loader& loader) {
  Scenario joined;
  int width = -1;
  int height = 0;
  for (const auto& [name, content] : floors) {
    joined.floors.push_back({name, {width + 1, 0, content.grid.width(), content.grid.height()}});
    width += 1 + content.grid.width();
    height = std::max(height, content.grid.height());
  }
  loader.charge_grid(width, height);
  joined.grid = Grid(width, height);
  for (std::size_t i = 0; i < floors.size(); ++i) {
    const Rect area = joined.floors[i].area;
    for (const auto [x, y] : CellsIn{{0, 0, std::min(area.width + 1, width - area.x), height}, &loader.meter()}) {
      joined.grid.set_wall({area.x + x, y}, !floors[i].content.grid.is_floor({x, y}));
    }
  }
  return joined;
}

/// Throws InputError, naming no file, if a joined map of this size is past the limits.
void require_joined_size(int width, int height) {
  if (width > limits::side || std::int64_t{width} * height > limits::cells) {
    throw InputError(concat("side by side, the floors are at least ", width, " by ", height, " cells; the limit is ",
                            limits::side, " a side and ", limits::cells, " in all"));
  }
}

/// One scenario with all that the floors hold, but for their frames. A name that several floors give to cells means
/// all of them, and the robot radius, `since` and `open_jobs` are the largest. Requires at least one floor, and a size
/// within the limits. Throws likewise for a bad name.
Scenario join_floors(std::vector<FloorMap> floors, Loader& loader) {
  Scenario joined = lay_out(floors, loader);
  Names agent_names;
  Names hazard_names;
  Names lever_names;
  Names job_names;
  for (const FloorMap& floor : floors) {
    for (const Item& item : floor.content.items) {
      lever_names.reserve(item.name);
    }
  }
  for (std::size_t i = 0; i < floors.size(); ++i) {
    Scenario& own = floors[i].content;
    const Renamed agents = rename_entries(own.agents, "agent", joined.agents.size(), agent_names);
    rename_entries(own.hazards, "hazard", joined.hazards.size(), hazard_names);
    const Renamed gates = rename_entries(own.gates, "gate", joined.gates.size(), hazard_names);
    rename_entries(own.jobs, "job", joined.jobs.size(), job_names);
    rename_levers(own, lever_names);
    std::ranges::for_each(own.jobs, [&](Job& job) { follow(agents, job.agent); });
    std::ranges::for_each(own.agents, [&](Agent& agent) { follow(gates, agent.state.unlocked); });
    const Shift shift(joined.floors[i].area, joined.grid, loader);
    shift.append(own.agents, joined.agents);
    shift.append(own.hazards, joined.hazards);
    shift.append(own.terrain, joined.terrain);
    shift.append(own.links, joined.links);
    shift.append(own.gates, joined.gates);
    shift.append(own.items, joined.items);
    shift.append(own.levers, joined.levers);
    shift.append(own.jobs, joined.jobs);
    shift.apply(own.park);
    joined.park.add(own.park);
    joined.open_jobs = std::max(joined.open_jobs, own.open_jobs);
    joined.repeat_jobs = joined.repeat_jobs || own.repeat_jobs;
    joined.since = std::max(joined.since, own.since);
    for (auto& [name, cells] : own.places) {
      shift.apply(cells);
      joined.places[name].add(cells);
    }
    joined.robot_radius = std::max(joined.robot_radius, own.robot_radius);
    // A floor that has floors of its own is one floor here, whose cells stand for its pixels.
    if (own.floors.size() <= 1 && !own.pixels.empty()) {
      joined.pixels.push_back(std::move(own.pixels.front()));
      joined.pixels.back().area = joined.floors[i].area;
    }
    joined.rules = own.rules == Rules{} ? joined.rules : own.rules;
  }
  merge_items(joined.items);
  for (const Floor& floor : joined.floors) {
    if (!joined.places.emplace(floor.name, floor.area).second) {
      throw InputError(
          concat("the name ", in_quotes(floor.name), " is repeated: a floor has it, and so do cells of a map"));
    }
  }
  require_joined(joined);
  return joined;
}

/// YAML drops a row that begins with `#` unless it is well inside a block, so count the lines that look like rows.
void refuse_lost_rows(const Node& name, const Grid& grid) {
  std::string_view rest = name.source_text();
  take_until(rest, '\n');
  for (int rows = 0; !rest.empty();) {
    const std::string_view line = trimmed(take_until(rest, '\n'));
    if (!line.empty() && (!is_map_row(line) || (grid.width() > 0 && std::ssize(line) != grid.width()))) {
      return;
    }
    if (!line.empty() && ++rows > grid.height()) {
      name.fail(concat("YAML takes rows of ", in_quotes(name.text()),
                       " for comments; put '|' after the floor's name, and indent all its rows alike"));
    }
  }
}

Scenario read_floors(const Node& list, const MapFileReader& read_map_file, FloorFrames& frames, Loader& loader) {
  if (!list.is_map() || list.size() == 0) {
    list.fail_expecting("the name of each floor, with its map");
  }
  std::vector<FloorMap> floors;
  int width = -1;
  int height = 0;
  for (const auto& [name, map] : list.members()) {
    FloorFrames inner;
    loader.charge(2 * sizeof(FloorMap));
    if (map.is_null()) {
      refuse_lost_rows(name, Grid{});
    }
    const FloorMap& floor =
        floors.emplace_back(FloorMap{std::string{name.text()}, read_map(map, read_map_file, inner, loader)});
    if (map.is_scalar()) {
      refuse_lost_rows(name, floor.content.grid);
    }
    if (floor.content.frame) {
      frames.emplace(floor.name, *floor.content.frame);
    }
    width += 1 + floor.content.grid.width();
    height = std::max(height, floor.content.grid.height());
    blame(list, [&] { require_joined_size(width, height); });
  }
  return blame(list, [&] { return join_floors(std::move(floors), loader); });
}

}  // namespace

void require_joined(const Scenario& scenario) {
  std::set<std::string_view> names{"", "edge"};
  for (const auto& [name, area] : scenario.floors) {
    const auto place = scenario.places.find(name);
    if (!names.insert(name).second || (place != scenario.places.end() && place->second != Cells{area})) {
      throw InputError(concat("a floor needs a name of its own, which ", in_quotes(name), " is not"));
    }
  }
  validate_floors(scenario.floors, scenario.grid);
}

Scenario read_map(const Node& map, const MapFileReader& read_map_file, FloorFrames& frames, Loader& loader) {
  if (map.has("floors")) {
    map.expect_keys({"floors"});
    return read_floors(map.at("floors"), read_map_file, frames, loader);
  }
  return map.is_map() ? read_map_file(map) : read_map_rows(map, loader);
}

}  // namespace sidestep::formats
