#include "io/import/common.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/model/validate.hpp"
#include "io/import/bounds.hpp"

namespace sidestep::foreign {
namespace {

template <typename Entry>
void warn_about(const Entry& entry, const Grid& grid, Place place, Loader& loader) {
  if (loader.wants_warnings()) {
    for (const std::string& warning : warnings_about(entry, grid)) {
      place.warn(loader, warning);
    }
  }
}

}  // namespace

void Place::warn(Loader& loader, std::string_view cause) const {
  if (loader.wants_warnings()) {
    loader.warn(source_->message(line(), cause));
  }
}

void Place::ask(Loader& loader, std::string_view cause, std::vector<Ambiguity::Setting> settings) const {
  loader.note_ambiguity({source_->message(line(), cause), std::move(settings)});
}

std::string_view take_line(std::string_view& text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t\n"), text.size()));
  return trimmed(take_until(text, '\n'));
}

std::string_view take_word(std::string_view& text) {
  text = trimmed(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
  text = trimmed(text.substr(word.size()));
  return word;
}

std::vector<Node> items_of(Node map, std::string_view key, Loader& loader) {
  const auto list = map.find(key);
  loader.charge(list ? 2 * sizeof(Node) * list->size() : 0);
  loader.spend(list ? list->size() : 0);
  return list ? mapped(*list) : std::vector<Node>{};
}

std::string listed(std::span<const std::string> items) {
  constexpr std::size_t most = 40;
  std::string list;
  for (const std::string& item : items.first(std::min(items.size(), most))) {
    append(list, list.empty() ? "" : ", ", item);
  }
  return items.size() > most ? concat(list, " and ", items.size() - most, " more") : list;
}

void refuse_unused_options(const Source& source, const LoadOptions& options, std::string_view format,
                           std::initializer_list<std::string_view> used) {
  struct Option {
    std::string_view name;
    bool is_set;
    std::string_view formats;
  };
  const auto all = std::to_array<Option>({
      {"scen", options.scen.has_value(), "MovingAI maps"},
      {"agents", options.agents.has_value(), "MovingAI scenarios (--scen) and libMultiRobotPlanning files"},
      {"walls", options.walls && !options.shared, "Tiled and LDtk levels"},
      {"role", !options.roles.empty() && !options.shared, "Tiled and LDtk levels"},
      {"solid", options.solid && !options.shared, "Tiled maps"},
      {"level", options.level && !options.shared, "LDtk projects"},
      {"unknown", options.unknown.has_value(), "ROS maps and pictures"},
      {"robot-radius", options.robot_radius.has_value(), "ROS maps and pictures"},
      {"cell-size", options.cell_size.has_value(), "ROS maps and pictures"},
      {"resolution", options.resolution.has_value(), "pictures"},
      {"keepout", options.keepout.has_value(), "ROS maps and pictures"},
      {"speed-mask", options.speed_mask.has_value(), "ROS maps and pictures"},
  });
  for (const Option& option : all) {
    if (option.is_set && std::ranges::find(used, option.name) == used.end()) {
      source.fail(concat("--", option.name, " is for ", option.formats, ", but this is ", format));
    }
  }
}

void report_other_keys(Node map, std::initializer_list<std::string_view> known, Loader& loader,
                       const KeyMatters& matters, const std::vector<Ambiguity::Setting>& settings) {
  const Words words{known.begin(), known.size()};
  for (const Node::Member& member : map.members()) {
    loader.spend(100);
    if (const std::string_view key = member.key.text(); !find_word(key, words)) {
      const std::string_view nearest = nearest_word(key, words);
      const std::string cause =
          concat("the key ", in_quotes(key), " is ignored; the nearest known key is '", nearest, "'");
      const Place place(member.key);
      matters&& matters(member, nearest) ? place.ask(loader, cause, settings) : place.warn(loader, cause);
    }
  }
}

std::size_t agents_to_keep(std::size_t available, const Source& source, const LoadOptions& options) {
  const std::size_t wanted = options.agents.value_or(available);
  if (wanted > available) {
    source.fail(concat("--agents asks for ", wanted, ", but the file has ", counted(available, "agent")));
  }
  if (wanted > limits::agents) {
    source.fail(concat("there are ", wanted, " agents, over the limit of ", limits::agents));
  }
  return wanted;
}

Grid blank_grid(std::int64_t width, std::int64_t height, Place place, Loader& loader) {
  place.blame("", [&] { require_map_size(width, height, "the map"); });
  loader.charge_grid(static_cast<int>(width), static_cast<int>(height));
  return {static_cast<int>(width), static_cast<int>(height)};
}

void add_agent(Scenario& scenario, Agent agent, Place place, Loader& loader) {
  if (agent.name.empty()) {
    agent.name = concat("agent", scenario.agents.size());
  }
  place.blame("", [&] { validate(agent, scenario.grid, scenario.robot_radius, loader.may_be_wall()); });
  warn_about(agent, scenario.grid, place, loader);
  loader.charge(2 * sizeof(Agent) + agent.goal.rects().size_bytes());
  loader.spend(10 + agent.goal.rects().size());
  scenario.agents.push_back(std::move(agent));
}

void add_hazard(Scenario& scenario, Hazard hazard, Place place, Loader& loader) {
  place.blame("", [&] { validate(hazard, scenario.grid); });
  warn_about(hazard, scenario.grid, place, loader);
  loader.charge(2 * sizeof(Hazard));
  loader.spend(100);
  scenario.hazards.push_back(std::move(hazard));
}

void require_map_size(std::int64_t width, std::int64_t height, std::string_view what) {
  if (width < 1 || height < 1) {
    throw InputError(concat(what, " is ", width, " by ", height, "; both sides must be at least 1"));
  }
  if (width > limits::side || height > limits::side || width * height > limits::cells) {
    throw InputError(concat(what, " is ", width, " by ", height, "; the limit is ", limits::side, " a side and ",
                            limits::cells, " in all"));
  }
}

void Allowance::take(std::int64_t amount) {
  if (amount > left_) {
    throw InputError(concat("too many ", what_, "; the limit is ", limit_));
  }
  left_ -= amount;
}

}  // namespace sidestep::foreign
