// Building scenarios, and reading and writing files.
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings.hpp"
#include "call.hpp"
#include "core/model/validate.hpp"
#include "io/import/foreign.hpp"
#include "io/schema/costs.hpp"
#include "io/schema/floors.hpp"
#include "os/output_file.hpp"
#include "pack.hpp"
#include "writer.hpp"

namespace sidestep::python {
namespace {

using Path = std::filesystem::path;

void validate_places(const Scenario& scenario) {
  for (const auto& [name, cells] : scenario.places) {
    if (name.empty() || name == "edge") {
      throw InputError("places: no place can be called " + formats::in_quotes(name));
    }
    for (const Rect rect : cells.rects()) {
      if (!formats::fits(rect, area_of(scenario.grid))) {
        throw InputError("places: " + formats::in_quotes(name) + " is not wholly on the map");
      }
    }
  }
}

/// The value of a scenario's `map`, as JSON that names no file.
Scenario scenario_of_map(const nb::bytes& json) {
  formats::Loader loader;
  formats::Source source = loader.copy(view_of(json), "<map>");
  source.decode();
  const formats::Document document(source, loader);
  formats::FloorFrames frames;
  Scenario scenario = formats::read_map(document.root().at("map"), {}, frames, loader);
  try {
    loader.refuse_if_in_doubt();
  } catch (const InDoubt& doubt) {
    throw InputError(doubt.ambiguities().front().message + ". From Python, sidestep.load reads a file");
  }
  return scenario;
}

void refuse_unused_marks(const Scenario& scenario, const formats::UsedNames& used) {
  const std::vector<Floor> whole{{.area = area_of(scenario.grid)}};
  for (const Floor& floor : scenario.floors.empty() ? whole : scenario.floors) {
    if (const auto causes = formats::suspect_marks(scenario, floor.area, used); !causes.empty()) {
      throw InputError(causes.front());
    }
  }
}

/// The scenario with the parts in `changes`, and warnings about its new agents and hazards. If its map `is_new`, they
/// must explain its marks.
nb::tuple changed(Scenario scenario, const nb::dict& changes, bool is_new) {
  formats::UsedNames used;
  Reader reader(scenario, &used);
  const auto change = [&](const char* key, auto& part) {
    if (changes.contains(key)) {
      reader.read_key(changes[key], key, part);
    }
  };
  MayBeWall walls;
  change("for_travel", walls.start);
  change("for_closest", walls.goal);
  reader.allow_no_start(walls.start);
  // In this order, since cells are read with the help of the floors, the frame and the places.
  change("floors", scenario.floors);
  for (const Floor& floor : scenario.floors) {
    scenario.places.emplace(floor.name, floor.area);
  }
  formats::require_joined(scenario);
  change("warnings", scenario.warnings);
  change("rules", scenario.rules);
  change("frame", scenario.frame);
  change("places", scenario.places);
  validate_places(scenario);
  change("robot_radius", scenario.robot_radius);
  change("pixels", scenario.pixels);
  std::vector<std::size_t> infinite;
  if (changes.contains("terrain")) {
    at_place("terrain", [&] { infinite = reader.read_terrain(changes["terrain"], scenario.terrain); });
  }
  change("links", scenario.links);
  change("items", scenario.items);
  change("levers", scenario.levers);
  change("gates", scenario.gates);
  change("since", scenario.since);
  change("jobs", scenario.jobs);
  change("open_jobs", scenario.open_jobs);
  change("repeat_jobs", scenario.repeat_jobs);
  change("park", scenario.park);
  nb::list warnings;
  const auto change_warning = [&](const char* key, auto& entries) {
    if (changes.contains(key)) {
      reader.read(items_of(changes[key], formats::concat("a list of ", key)), entries);
      assign_names(entries);
      for (const auto& entry : entries) {
        if constexpr (std::is_same_v<decltype(entry), const Agent&>) {
          validate(entry, scenario.grid, scenario.robot_radius, walls);
        } else {
          validate(entry, scenario.grid);
        }
        warnings.extend(Writer::write(warnings_about(entry, scenario.grid)));
      }
    }
  };
  change_warning("agents", scenario.agents);
  change_warning("hazards", scenario.hazards);
  formats::share_denominator(scenario);
  name_and_validate_world(scenario);
  name_and_validate_jobs(scenario);
  formats::Loader loader;
  formats::bar_infinite_costs(scenario, infinite, loader);
  if (is_new) {
    refuse_unused_marks(scenario, used);
  }
  return nb::make_tuple(std::move(scenario), warnings);
}

Scenario unpack_scenario(const nb::bytes& bytes) {
  auto scenario = unpack<Scenario>(view_of(bytes));
  name_and_validate_world(scenario);
  return scenario;
}

/// A Scenario's parts as attributes.
template <typename Part>
void bind_part(nb::class_<Scenario>& type, formats::Key<Scenario, Part> key) {
  if constexpr (std::is_same_v<Part, std::vector<Agent>>) {
    type.def_prop_ro(key.name, [](const Scenario& s) { return Writer::write(s.agents, s.robot_radius); });
  } else if constexpr (std::is_same_v<Part, std::vector<Hazard>>) {
    type.def_prop_ro(key.name, [](const Scenario& s) { return Writer::write(s.hazards, s.grid); });
  } else if constexpr (!std::is_same_v<Part, std::vector<Pixels>>) {
    type.def_prop_ro(key.name, [key](const Scenario& s) { return Writer::write(key.get(s)); });
  }
}

/// What `read` returns, the warnings, and the files that were read.
template <typename Read>
nb::tuple read_files(nb::dict& keywords, Read read) {
  std::vector<std::string> warnings;
  std::vector<Path> files;
  LoadOptions options;
  Reader{}.take_keywords(keywords, options);
  Call call(keywords);
  options.limits = call.options();
  options.on_warning = [&](const std::string& warning) { warnings.push_back(warning); };
  options.on_file = [&](const Path& file) { files.push_back(std::filesystem::absolute(file)); };
  auto value = call.run([&] { return read(options); });
  return nb::make_tuple(std::move(value), warnings, files);
}

nb::tuple load_scenario(nb::handle name, nb::dict keywords) {
  const auto path = Reader{}.get<Path>(name);
  return read_files(keywords, [&](const LoadOptions& options) { return load(path, options); });
}

nb::tuple parse_scenario(const nb::bytes& content, nb::handle name, nb::dict keywords) {
  const auto path = Reader{}.get<Path>(name);
  const std::string_view text = view_of(content);
  return read_files(keywords, [&](const LoadOptions& options) { return parse(text, path, options); });
}

/// The outcome comes with the scenario that it is about: a bare map takes its agents from the plans.
nb::tuple load_outcome(nb::handle name, Scenario scenario, nb::dict keywords) {
  const auto path = Reader{}.get<Path>(name);
  return read_files(keywords, [&](const LoadOptions& options) {
    Outcome outcome{foreign::load_plans(path, scenario, options)};
    return std::pair{std::move(outcome), std::move(scenario)};
  });
}

void write_output(nb::handle name, const nb::bytes& content, const std::vector<Path>& inputs) {
  const auto path = Reader{}.get<Path>(name);
  const std::string_view bytes = view_of(content);
  const nb::gil_scoped_release release;
  os::write_file(path, bytes, inputs);
}

/// The plan is that of the agent of that name or, with none, of the first that starts where it does.
nb::object plan_trajectory(const Scenario& scenario, std::string name, nb::handle steps, Tick through) {
  if (!scenario.frame) {
    throw InputError("a plan in metres needs the scenario to have a frame");
  }
  const Answer answer{.steps = Reader{}.get<std::vector<Step>>(steps)};
  if (answer.steps.empty()) {
    return Writer::write(std::vector<formats::Pose>{});
  }
  const auto agent = std::ranges::find(scenario.agents, answer.steps.front().cell, &Agent::start);
  name = name.empty() && agent != scenario.agents.end() ? agent->name : name;
  const auto motion = formats::PlanMotions(scenario, scenario.agents, {&answer, 1}).of(name, answer.steps, through);
  if (!motion.trajectory) {
    throw InputError("the plan is not that of one of the scenario's robots; use the answer's own `trajectory`");
  }
  return Writer::write(*motion.trajectory);
}

}  // namespace

void bind_scenario(nb::module_& module) {
  const auto without_gil = nb::call_guard<nb::gil_scoped_release>();
  nb::class_<Scenario> type(module, "Scenario");
  std::apply([&](auto... key) { (bind_part(type, key), ...); }, scenario_keys);
  type.def("changed", &changed)
      .def("equals", [](const Scenario& a, const Scenario& b) { return a == b; })
      .def("counts",
           [](const Scenario& s) {
             return nb::make_tuple(s.grid.width(), s.grid.height(), s.agents.size(), s.hazards.size());
           })
      .def_prop_ro("width", [](const Scenario& s) { return s.grid.width(); })
      .def_prop_ro("height", [](const Scenario& s) { return s.grid.height(); })
      .def("packed", [](const Scenario& s) { return bytes_of(pack(s)); })
      .def("bytes_held", &bytes_held_by<Scenario>)
      .def("trajectory", &plan_trajectory)
      .def("to_yaml", nb::overload_cast<const Scenario&>(&to_yaml), without_gil)
      .def("to_json", nb::overload_cast<const Scenario&>(&to_json), without_gil);

  module.def("scenario_of_walls", [](nb::handle walls) {
    Scenario scenario;
    Reader{}.read_key(walls, "walls", scenario.grid);
    return scenario;
  });
  module.def("unpack_scenario", &unpack_scenario);
  module.def("scenario_of_map", &scenario_of_map);
  module.def("load", &load_scenario);
  module.def("parse", &parse_scenario);
  module.def("load_result", &load_outcome);
  module.def("write_file", &write_output);
}

}  // namespace sidestep::python
