// A scenario as YAML or JSON: one line for each row, place and record, without the keys left at their defaults.
#include <algorithm>
#include <set>

#include "core/model/robot.hpp"
#include "io/schema/floors.hpp"
#include "io/schema/flow_writer.hpp"
#include "io/schema/keys.hpp"
#include "io/schema/pixels.hpp"
#include "io/schema/result_writer.hpp"
#include "sidestep/error.hpp"
#include "sidestep/formats.hpp"

namespace sidestep {
namespace formats {
namespace {

class ScenarioWriter {
 public:
  ScenarioWriter(const Scenario& scenario, Syntax syntax) : scenario_(&scenario), out_(syntax) {}

  std::string write() && {
    out_.raw(out_.is_json() ? "{\n  " : "");
    out_.member("sidestep", 1);
    write_map();
    if (scenario_->frame) {
      write_frame(*scenario_->frame);
    }
    if (scenario_->robot_radius) {
      top_key("robot_radius");
      out_.open('{');
      out_.member("cells", *scenario_->robot_radius);
      out_.close('}');
    }
    top_member_if(scenario_->since != 0, "since", scenario_->since);
    write_places();
    write_entries("terrain", scenario_->terrain);
    write_entries("links", scenario_->links);
    write_entries("items", scenario_->items);
    write_entries("levers", scenario_->levers);
    write_entries("gates", scenario_->gates);
    write_entries("agents", scenario_->agents, Presence::always_written);
    write_entries("hazards", scenario_->hazards, Presence::always_written);
    write_entries("jobs", scenario_->jobs);
    top_member_if(scenario_->open_jobs.has_value(), "open_jobs", scenario_->open_jobs);
    top_member_if(scenario_->repeat_jobs, "repeat_jobs", scenario_->repeat_jobs);
    top_member_if(!scenario_->park.empty(), "park", scenario_->park);
    top_key("rules");
    write_value(scenario_->rules);
    write_entries("pixels", scenario_->pixels);
    out_.raw(out_.is_json() ? "\n}" : "");
    return std::move(out_).finish();
  }

  std::string write(const std::vector<Agent>& agents) && {
    write_value(agents);
    return std::move(out_).finish();
  }

 private:
  void top_key(std::string_view key) {
    out_.raw(out_.is_json() ? ",\n  " : "\n");
    out_.key(key);
  }

  template <typename Value>
  void top_member_if(bool wanted, std::string_view key, const Value& value) {
    if (wanted) {
      top_key(key);
      write_value(value);
    }
  }

  void write_map() {
    require_joined(*scenario_);
    if (scenario_->floors.empty()) {
      top_key("map");
      write_rows(area_of(scenario_->grid), "  ");
      return;
    }
    out_.raw(out_.is_json() ? ",\n  \"map\": {\"floors\": {" : "\nmap:\n  floors:");
    for (const Floor& floor : scenario_->floors) {
      out_.is_json() ? out_.new_line("    ") : out_.raw("\n    ");
      out_.key(floor.name, "    ");
      write_rows(floor.area, out_.is_json() ? "    " : "      ");
    }
    out_.raw(out_.is_json() ? "\n  }}" : "");
  }

  /// `indent` is that of the rows in YAML, and of the closing bracket in JSON.
  void write_rows(Rect area, std::string_view indent) {
    out_.raw(out_.is_json() ? "[" : "|");
    std::string row(static_cast<std::size_t>(area.width), '.');
    for (int y = 0; y < area.height; ++y) {
      for (int x = 0; x < area.width; ++x) {
        row[static_cast<std::size_t>(x)] = scenario_->grid.is_floor({area.x + x, y}) ? '.' : '#';
      }
      out_.raw(out_.is_json() ? concat(y == 0 ? "\n" : ",\n", indent, "  \"", row, '"') : concat('\n', indent, row));
    }
    if (out_.is_json()) {
      out_.raw(concat('\n', indent));
      out_.close(']');
    }
  }

  void write_frame(const Frame& frame) {
    top_key("frame");
    out_.open('{');
    out_.key("origin");
    out_.numbers(frame.origin_x, frame.origin_y, frame.yaw);
    out_.member("cell_size", frame.cell_size);
    out_.member("tick_seconds", frame.tick_seconds);
    out_.close('}');
  }

  void write_places() {
    if (scenario_->places.contains("edge")) {
      throw InputError("no place can be saved under the name 'edge', which means the map's outermost cells");
    }
    std::set<std::string_view> floors;
    for (const Floor& floor : scenario_->floors) {
      floors.insert(floor.name);
    }
    const auto is_floor = [&](const auto& place) { return floors.contains(place.first); };
    if (std::all_of(scenario_->places.begin(), scenario_->places.end(), is_floor)) {
      return;
    }
    out_.raw(out_.is_json() ? ",\n  \"places\": {" : "\nplaces:");
    for (const auto& [name, cells] : scenario_->places) {
      if (!floors.contains(name)) {
        out_.is_json() ? out_.new_line("    ") : out_.raw("\n  ");
        member(name, cells);
      }
    }
    out_.raw(out_.is_json() ? "\n  }" : "");
  }

  template <typename Entry>
  void write_entries(std::string_view key, const std::vector<Entry>& entries, Presence presence = Presence::optional) {
    if (entries.empty()) {
      if (presence != Presence::optional) {
        top_key(key);
        out_.raw("[]");
      }
      return;
    }
    out_.raw(out_.is_json() ? concat(",\n  \"", key, "\": [") : concat('\n', key, ':'));
    for (const Entry& entry : entries) {
      out_.is_json() ? out_.new_line("    ") : out_.raw("\n  - ");
      write_value(entry);
    }
    out_.raw(out_.is_json() ? "\n  ]" : "");
  }

  template <typename Value>
  void member(std::string_view key, const Value& value) {
    out_.key(key);
    write_value(value);
  }

  template <Record T>
  void write_keys(const T& record) {
    visit_written_keys(record, [&](const char* key, const auto& value) { this->member(key, value); });
  }

  void write_value(const Hazard& hazard) {
    out_.open('{');
    out_.member("type", hazard_types.at(hazard.index()));
    std::visit([&](const auto& kind) { this->write_keys(kind); }, hazard);
    out_.close('}');
  }

  /// A robot's defaults are not an Agent's, so these two keys are written whatever they are.
  void write_value(const Agent& agent) {
    out_.open('{');
    write_keys(agent);
    if (is_robot(agent, scenario_->robot_radius) && agent.at_goal == AtGoal::touch) {
      member("at_goal", agent.at_goal);
    }
    if (is_robot(agent, scenario_->robot_radius) && !agent.parked) {
      member("parked", agent.parked);
    }
    out_.close('}');
  }

  void write_value(const Pixels& pixels) {
    constexpr std::size_t runs_per_line = 24;
    out_.open('{');
    if (const auto floor = std::ranges::find(scenario_->floors, pixels.area, &Floor::area);
        floor != scenario_->floors.end()) {
      out_.member("floor", floor->name);
    }
    out_.member("per_cell", pixels.per_cell);
    out_.key("size");
    out_.numbers(pixels.walls.width(), pixels.walls.height());
    out_.key("runs");
    std::size_t written = 0;
    out_.list(runs_of(pixels.walls), [&](std::int64_t run) {
      if (++written % runs_per_line == 0) {
        out_.new_line("      ");
      }
      out_.value(run);
    });
    out_.close('}');
  }

  /// An onset's table.
  void write_value(const std::vector<Tick>& ticks) {
    const auto width = static_cast<std::size_t>(std::max(scenario_->grid.width(), 1));
    out_.open('[');
    for (std::size_t first = 0; first < ticks.size(); first += width) {
      out_.new_line("      ");
      out_.list(std::span{ticks}.subspan(first, std::min(width, ticks.size() - first)),
                [&](Tick tick) { write_tick_or_null(tick); });
    }
    out_.close(']');
  }

  void write_tick_or_null(Tick tick) { tick == forever ? out_.null() : out_.value(tick); }

  template <typename Value>
  void write_value(const Value& value) {
    if constexpr (Record<Value>) {
      out_.open('{');
      write_keys(value);
      out_.close('}');
    } else {
      out_.value(value);
    }
  }

  /// One that is unset has its default, and so is not written.
  template <typename Value>
  void write_value(const std::optional<Value>& value) {
    write_value(value.value());
  }

  template <typename Entry>
  void write_value(const std::vector<Entry>& entries) {
    out_.list(entries, [&](const Entry& entry) { write_value(entry); });
  }

  void write_value(Speed speed) { speed.ticks() == 1 ? out_.value(speed.steps()) : out_.value(speed.to_string()); }
  void write_value(Size size) { out_.numbers(size.width, size.height); }
  void write_value(PathPoint point) { out_.numbers(point.x, point.y, point.time); }
  void write_value(Directions directions) { write_value(words_of(directions)); }
  void write_value(const Waypoint& point) { point.pause == 0 ? out_.value(point.at) : write_value<Waypoint>(point); }
  void write_value(const Stop& stop) { stop.dwell == 0 ? write_value(stop.at) : write_value<Stop>(stop); }

  void write_value(Rect rect) { out_.value(rect); }

  void write_value(const Cells& cells) {
    if (cells.rects().size() == 1) {
      write_value(cells.rects().front());
    } else {
      out_.list(cells.rects(), [&](Rect rect) { write_value(rect); });
    }
  }

  void write_value(Interval interval) {
    out_.open('[');
    out_.value(interval.first);
    write_tick_or_null(interval.last);
    out_.close(']');
  }

  const Scenario* scenario_;
  FlowWriter out_;
};

}  // namespace

std::string agents_json(const std::vector<Agent>& agents, const Scenario& scenario) {
  return ScenarioWriter(scenario, Syntax::json).write(agents);
}

}  // namespace formats

std::string to_yaml(const Scenario& scenario) {
  return formats::ScenarioWriter(scenario, formats::Syntax::yaml).write();
}

std::string to_json(const Scenario& scenario) {
  return formats::ScenarioWriter(scenario, formats::Syntax::json).write();
}

}  // namespace sidestep
