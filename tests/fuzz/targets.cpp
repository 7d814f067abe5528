#include "fuzz/targets.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>

#include "core/model/validate.hpp"
#include "io/contest/problem.hpp"
#include "io/image/image.hpp"
#include "io/import/foreign.hpp"
#include "io/ros/map_yaml.hpp"
#include "io/schema/onset_ticks.hpp"
#include "io/schema/readers.hpp"
#include "reference/reference.hpp"
#include "sidestep/formats.hpp"

extern "C" int fuzz_engine(const std::uint8_t* data, std::size_t size);

namespace sidestep::fuzz {
namespace {

/// Writing a larger map out would slow the fuzzer and show nothing new.
constexpr std::int64_t largest_rewritten_map = 10'000;

/// The brute force plays a plan one tick at a time.
constexpr Tick longest_played_plan = 300;

/// The only folder whose files an input may name.
std::filesystem::path companions() { return SIDESTEP_SOURCE_DIR "/tests/fuzz/files"; }

void require(bool holds, const std::string& promise) {
  if (!holds) {
    throw std::logic_error("broken promise: " + promise);
  }
}

void require_safe_message(const std::string& message) {
  require(!message.empty() && formats::printable(message) == message, "a message is safe on a terminal: " + message);
}

LoadOptions confined_options() {
  const auto confine = [](const std::filesystem::path& file) {
    if (file.parent_path() != companions()) {
      throw InputError("the file is outside the fuzzer's folder");
    }
  };
  return {
      .on_warning = require_safe_message, .on_file = confine, .limits = {.max_seconds = 2, .max_memory = 32U << 20U}};
}

/// Nothing if the work is refused in one of the two proper ways.
template <typename Work>
auto unless_refused(Work work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const InDoubt& doubt) {
    for (std::string_view lines = doubt.what(); !lines.empty();) {
      require_safe_message(std::string(formats::take_until(lines, '\n')));
    }
  } catch (const InputError& error) {
    require_safe_message(error.what());
  } catch (const LimitReached&) {
    return std::nullopt;
  }
  return std::nullopt;
}

void require_valid(const Scenario& scenario) {
  for (const Agent& agent : scenario.agents) {
    validate(agent, scenario.grid, scenario.robot_radius);
  }
  Scenario copy = scenario;
  name_and_validate_world(copy);
  name_and_validate_jobs(copy);
}

/// Whatever is read is valid, and is the same once written and read again.
void read_with(std::string_view bytes, const LoadOptions& options) {
  const auto scenario = unless_refused([&] { return parse(bytes, companions() / "input", options); });
  if (!scenario) {
    return;
  }
  require_valid(*scenario);
  if (std::int64_t{scenario->grid.width()} * scenario->grid.height() <= largest_rewritten_map) {
    require(parse(to_yaml(*scenario)) == *scenario, "YAML reads back the same");
    require(parse(to_json(*scenario), "again.json") == *scenario, "JSON reads back the same");
  }
}

void read_scenario(std::string_view bytes) { read_with(bytes, confined_options()); }

void read_tiled(std::string_view bytes) {
  LoadOptions options = confined_options();
  read_with(bytes, options);
  options.guess = true;
  options.roles = {
      {"Enemy", "guard"}, {"Enemy.speed", "pixels"}, {"layer:Lava", "deadly"}, {"layer:Walkable", "walkable"}};
  read_with(bytes, options);
  for (const char* solid : {"collides", "shapes"}) {
    options.solid = solid;
    read_with(bytes, options);
  }
}

void read_ldtk(std::string_view bytes) {
  LoadOptions options = confined_options();
  read_with(bytes, options);
  options.guess = true;
  options.level = "all";
  options.roles = {{"Key:Crown", "goal"}, {"Ground:3", "one_way:up"}, {"tag:Spikes", "deadly"}};
  read_with(bytes, options);
}

/// Taken as the agent's way to its goal, the steps get the same verdict from `check` and from the brute force.
void judge_plan(Scenario scenario, const Agent& agent, const std::vector<Step>& steps) {
  const auto is_playable = [](Step step) { return step.tick >= 0 && step.tick <= longest_played_plan; };
  const auto is_earlier = [](Step a, Step b) { return a.tick < b.tick; };
  if (steps.empty() || !std::all_of(steps.begin(), steps.end(), is_playable)) {
    return;
  }
  scenario.agents = {agent};
  const Tick tick = steps.back().tick;
  const Result claim{.verdict = Verdict::found, .tick = tick, .agents = {{agent.name, Verdict::found, tick, steps}}};
  const auto fault = check(scenario, claim);
  const auto is_near = [](Step step) {
    return std::abs(std::int64_t{step.cell.x}) + std::abs(std::int64_t{step.cell.y}) < 1000;
  };
  if (!std::is_sorted(steps.begin(), steps.end(), is_earlier) || !std::all_of(steps.begin(), steps.end(), is_near)) {
    require(fault.has_value(), "a plan that goes back in time or far off the map is invalid");
    return;
  }
  require((fault ? std::optional{fault->tick} : std::nullopt) == reference::first_fault(scenario, claim),
          "check finds the brute force's first fault in " + to_json(claim, scenario) + to_json(fault));
}

/// Whatever is read can be written again, and is judged rightly.
void read_result(std::string_view bytes) {
  static const Scenario scenario = load(companions() / "two_agents.yaml");
  const LoadOptions options = confined_options();
  const auto result = unless_refused([&] { return parse_result(bytes, scenario, "input", options); });
  if (!result) {
    return;
  }
  const std::string json = to_json(*result, scenario);
  const Result again = parse_result(json, scenario, "again.json");
  require(to_json(again, scenario) == json && again.agents == result->agents, "a result reads back the same");
  for (std::size_t i = 0; i < std::min(result->agents.size(), scenario.agents.size()); ++i) {
    judge_plan(scenario, scenario.agents[i], result->agents[i].steps);
  }
  try {
    if (const auto fault = check(scenario, *result, options.limits)) {
      const auto is_blamed = [&](const Agent& agent) { return agent.name == fault->agent; };
      require(std::any_of(scenario.agents.begin(), scenario.agents.end(), is_blamed), "a fault names an agent");
      require(fault->message.find(fault->agent) != std::string::npos, "so does its message: " + fault->message);
    }
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal gives its cause");
  } catch (const LimitReached&) {
    return;
  }
}

/// An edit that a world takes leaves one that is valid, and can be saved.
void read_edit(std::string_view bytes) {
  static const Scenario origin = load(companions() / "two_agents.yaml");
  static const World world = World::of(origin);
  const LoadOptions options = confined_options();
  formats::Loader loader(options);
  const auto edit = unless_refused([&] {
    formats::Source source = loader.copy(bytes, companions() / "input");
    source.decode();
    return formats::read_edit(formats::Document(source, loader).root(), origin, world, loader);
  });
  std::optional<Scenario> edited;
  try {
    // The scenario's spread is under way at this tick.
    edited = edit ? std::optional{world.edit(24, *edit, options.limits).scenario()} : std::nullopt;
  } catch (const InputError& error) {
    require(*error.what() != '\0', "a refusal gives its cause");
  } catch (const LimitReached&) {
    return;
  }
  if (edited) {
    require_valid(*edited);
    require(parse(to_yaml(*edited)) == *edited, "an edited world reads back the same");
  }
}

/// The first two bytes, digits in the seeds, give the map's width and height.
void read_csv(std::string_view bytes) {
  if (bytes.size() < 2) {
    return;
  }
  const auto side = [](char digit) { return 1 + (static_cast<unsigned char>(digit) + 7) % 8; };
  const Grid grid(side(bytes[0]), side(bytes[1]));
  const LoadOptions options = confined_options();
  formats::Loader loader(options);
  const formats::TableLayout upright(grid);
  const formats::TableLayout upturned(grid, true);
  for (const formats::TableFormat& format :
       {formats::TableFormat{upright}, {upturned, 0.1}, {upright, 0.1, false, true}}) {
    const auto ticks = unless_refused([&] {
      formats::Source source = loader.copy(bytes.substr(2), "input");
      source.decode();
      return format.layout.onto_map(formats::read_onset_csv(source, format, loader), loader);
    });
    if (ticks) {
      validate(Onset{.ticks = *ticks}, grid);
    }
  }
}

/// The bytes as an image, and as a map.
void read_image(std::string_view bytes) {
  LoadOptions options = confined_options();
  options.resolution = 0.5;
  options.speed_mask = companions() / "room.yaml";
  formats::Loader loader(options);
  if (const auto image = unless_refused([&] { return foreign::read_image(bytes, loader); })) {
    require(image->shades.size() == static_cast<std::size_t>(image->width) * image->height, "each pixel has a shade");
  }
  if (const auto scenario = unless_refused([&] { return parse(bytes, companions() / "input", options); })) {
    require_valid(*scenario);
  }
}

/// The bytes as a mask's own file, which a scenario can only name.
void read_mask(std::string_view bytes) {
  const LoadOptions options = confined_options();
  formats::Loader loader(options);
  const foreign::PixelArea area{{.cell_size = 0.5}, 4, 3};
  Scenario scenario{.grid = Grid{area.width, area.height}};
  (void)unless_refused([&] {
    scenario.terrain =
        foreign::read_speed_mask(loader.copy(bytes, companions() / "input"), area, Grid{2, 2}, 1, loader);
    foreign::add_keepout(loader.copy(bytes, companions() / "input"), area, scenario.grid, loader);
    return true;
  });
  require_valid(scenario);
}

void read_contest(const contest::Problem& problem, std::string_view bytes) {
  std::vector<Scenario> cases;
  (void)unless_refused([&] {
    problem.read(bytes, {}, [&](Scenario&& scenario) { cases.push_back(std::move(scenario)); });
    return true;
  });
  for (const Scenario& scenario : cases) {
    require_valid(scenario);
  }
}

void compare_engine(std::string_view bytes) {
  fuzz_engine(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

// Formats are recognised by content, so targets that share an entry point differ in their corpus.
constexpr std::array all_targets{
    Target{"yaml", read_scenario},
    Target{"json", read_scenario},
    Target{"result", read_result},
    Target{"edit", read_edit},
    Target{"csv", read_csv},
    Target{"plans", read_result},
    Target{"robots", read_scenario},
    Target{"image", read_image},
    Target{"mask", read_mask},
    Target{"tiled", read_tiled},
    Target{"ldtk", read_ldtk},
    Target{"nightmare", [](std::string_view bytes) { read_contest(contest::nightmare, bytes); }},
    Target{"arcade", [](std::string_view bytes) { read_contest(contest::arcade, bytes); }},
    Target{"engine", compare_engine},
};

}  // namespace

std::span<const Target> targets() { return all_targets; }

}  // namespace sidestep::fuzz
