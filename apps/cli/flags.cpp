// Every option: its name, its help, and how its value is read.
#include <algorithm>
#include <limits>

#include "core/model/limits.hpp"
#include "io/schema/keywords.hpp"
#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "settings.hpp"
#include "sidestep/error.hpp"

namespace sidestep::cli {
namespace {

using Value = const std::string&;

constexpr int most_threads = 1024;
constexpr int most_repeats = 1'000'000'000;

template <typename Integer>
Integer whole_number(Value text, Integer least, Integer most) {
  const std::optional<std::int64_t> value = formats::to_integer(text);
  if (!value || *value < least || *value > most) {
    throw InputError(formats::concat("a whole number from ", least, " to ", most));
  }
  return static_cast<Integer>(*value);
}

std::int64_t any_count(Value text, std::int64_t least) {
  const std::optional<std::int64_t> value = formats::to_integer(text);
  if (!value || *value < least) {
    throw InputError(formats::concat("a whole number of at least ", least));
  }
  return *value;
}

double amount(Value text, const char* unit, bool zero_will_do) {
  const std::optional<double> value = formats::to_number(text);
  if (!value || *value < 0 || (*value == 0 && !zero_will_do)) {
    throw InputError(formats::concat("a number of ", unit, zero_will_do ? ", 0 or more" : " above 0"));
  }
  return *value;
}

/// "1048576", "64k", "512MB", "1.5GiB": the units are powers of 1024 however they are spelt.
std::size_t byte_count(std::string_view text) {
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::string_view unit = formats::trimmed(text.substr(digits));
  const std::optional<double> number = formats::to_number(text.substr(0, digits));
  double scale = 1;
  for (const std::string_view prefix : {"", "k", "m", "g", "t"}) {
    for (const char* suffix : {"", "b", "ib"}) {
      if (number && *number * scale >= 1 && formats::same_word(unit, formats::concat(prefix, suffix))) {
        return static_cast<std::size_t>(std::min(*number * scale, 0x1p62));
      }
    }
    scale *= 1024;
  }
  throw InputError("a size such as 512M or 2G");
}

std::size_t position_among(Value word, formats::Words words) {
  const std::optional<std::size_t> position = formats::find_word(word, words);
  if (!position) {
    throw InputError(formats::one_of(words));
  }
  return *position;
}

Value non_empty(Value text, const char* what) {
  if (text.empty()) {
    throw InputError(what);
  }
  return text;
}

std::filesystem::path output_path(Value text) {
  // An option in a file name's place means that the name was forgotten.
  if (text.empty() || text.front() == '-') {
    throw InputError("the name of a file to write");
  }
  return formats::path_of(text);
}

std::filesystem::path input_path(Value text) { return formats::path_of(non_empty(text, "a file's name")); }

void add_role(Settings& settings, Value text) {
  const std::size_t split = text.rfind('=');
  if (split == std::string::npos || split == 0) {
    throw InputError("CLASS=ROLE, such as Enemy=guard");
  }
  settings.load.roles[text.substr(0, split)] = text.substr(split + 1);
}

// clang-format off
constexpr auto all_flags = std::to_array<Flag>({
  {takes::agent, "--agent", "NAME", "Ask about this agent alone",
   [](Settings& s, Value v) { s.options.agent = non_empty(v, "an agent's name"); }},
  {takes::solve | takes::view, "--closest", "", "If the goal is out of reach, or a wall, also plan to the nearest safe cell",
   [](Settings& s, Value) { s.options.closest = s.load.for_closest = true; }},
  {takes::check | takes::convert, "--closest", "", "Accept a goal that is a wall, as solve does with this option",
   [](Settings& s, Value) { s.load.for_closest = true; }},
  {takes::solve, "--any", "", "Take the first plan that is found, which need not be the earliest",
   [](Settings& s, Value) { s.options.any = true; }},
  {takes::survive, "--ticks", "N", "Where the answer is forever, plan for so many ticks (default 100)",
   [](Settings& s, Value v) { s.options.ticks = whole_number<Tick>(v, 0, limits::tick); }},
  {takes::map, "--kind", "KIND", "arrival (default), deadline, slack, danger or travel",
   [](Settings& s, Value v) { s.kind = formats::map_kinds.at(position_among(v, formats::map_kind_names)); }},
  {takes::map, "--csv", "", "Print the map as CSV",
   [](Settings& s, Value) { s.csv = true; }},
  {takes::map, "--seconds", "", "Give the map, its CSV and its pictures in seconds; JSON keeps ticks",
   [](Settings& s, Value) { s.seconds = true; }},
  {takes::fleet, "--format", "FORMAT", "Print the plans as eecbs, lns2, lacam or lmrp writes them",
   [](Settings& s, Value v) { s.format = static_cast<foreign::PlanFormat>(position_among(v, foreign::plan_formats)); }},
  {takes::fleet, "--retries", "N", "Reorder the priorities at most N times (default 200)",
   [](Settings& s, Value v) { s.options.retries = whole_number(v, 0, most_repeats); }},
  {takes::fleet, "--order", "chosen|given", "Give priority as the planner chooses (default), or in the file's order",
   [](Settings& s, Value v) { s.options.order = static_cast<FleetOrder>(position_among(v, formats::keywords<FleetOrder>)); }},
  {takes::fleet, "--improve", "ROUNDS", "Go on lowering the sum of costs for so many rounds",
   [](Settings& s, Value v) { s.options.improve = whole_number(v, 0, most_repeats); }},
  {takes::fleet, "--improve-seconds", "S", "Go on lowering the sum of costs for so many seconds",
   [](Settings& s, Value v) { s.options.improve_seconds = amount(v, "seconds", true); }},
  {takes::fleet, "--partial", "", "If the fleet is not found, set agents aside and plan the rest",
   [](Settings& s, Value) { s.options.partial = true; }},
  {takes::dispatch, "--ticks", "N", "Run the fleet for so many ticks",
   [](Settings& s, Value v) { s.options.ticks = whole_number<Tick>(v, 0, limits::tick); }},
  {takes::dispatch, "--rounds-per-tick", "N", "Plan each tick for so many rounds; the output is the same everywhere",
   [](Settings& s, Value v) { s.options.rounds_per_tick = whole_number(v, 1, most_repeats); }},
  {takes::dispatch, "--seconds-per-tick", "S", "Plan each tick for so long by the clock",
   [](Settings& s, Value v) { s.options.seconds_per_tick = amount(v, "seconds", false); }},
  {takes::dispatch, "--format", "lorr", "Print the output of the League of Robot Runners",
   [](Settings& s, Value v) { s.lorr = position_among(v, formats::word_list("lorr")) == 0; }},
  {takes::dispatch, "--no-plans", "", "Only count the jobs, so that memory does not grow with the ticks",
   [](Settings& s, Value) { s.options.plans = false; }},
  {takes::convert, "--resume", "RESULT", "Give each agent as its plan in this result leaves it; - is standard input",
   [](Settings& s, Value v) { s.operands = {s.operands.front(), non_empty(v, "a file's name")}; }},
  {takes::convert, "--tick", "T", "The tick at whose end --resume takes the agents",
   [](Settings& s, Value v) { s.resume_tick = whole_number<Tick>(v, 0, limits::tick); }},
  {takes::view, "--no-open", "", "Make the page, but start no browser",
   [](Settings& s, Value) { s.open = false; }},

  {takes::judge, "--scenario", "", "Print the input as a scenario, in place of the answer",
   [](Settings& s, Value) { s.scenario = true; }},
  {takes::judge, "--case", "N", "Take only this case, counted from 1",
   [](Settings& s, Value v) { s.only_case = any_count(v, 1); }},
  {takes::judge, "--origin", "0|1", "arcade: the number of the first row and column (default 1)",
   [](Settings& s, Value v) { s.origin = whole_number(v, 0, 1); }},
  {takes::generate, "--size", "N", "Make one map of N by N cells (default: small, by chance)",
   [](Settings& s, Value v) { s.size = whole_number(v, 1, limits::side); }},
  {takes::stress, "--runs", "N", "Try this many inputs (default 1000)",
   [](Settings& s, Value v) { s.runs = whole_number(v, 1, most_repeats); }},
  {takes::stress, "--size", "N", "Try maps of up to N cells a side (default 40)",
   [](Settings& s, Value v) { s.size = whole_number(v, 1, limits::side); }},
  {takes::generate | takes::stress, "--seed", "N", "The same seed gives the same inputs (default 1)",
   [](Settings& s, Value v) { s.seed = static_cast<std::uint64_t>(any_count(v, 0)); }},
  {takes::stress, "--time-limit", "S", "The seconds that one run may take (default 2)",
   [](Settings& s, Value v) { s.time_limit = amount(v, "seconds", false); }},
  {takes::stress, "--out", "FILE", "Write the shrunk failing input here",
   [](Settings& s, Value v) { s.out = output_path(v); }},

  {takes::json, "--json", "", "Print one JSON object",
   [](Settings& s, Value) { s.json = true; }},
  {takes::stats, "--stats", "", "Report the seconds spent loading, preparing and searching",
   [](Settings& s, Value) { s.stats = true; }},
  {takes::pictures, "--html", "FILE", "Write a replay: one page that works offline",
   [](Settings& s, Value v) { s.pictures.push_back({output_path(v), to_html}); }},
  {takes::pictures, "--svg", "FILE", "Write a looping animation",
   [](Settings& s, Value v) { s.pictures.push_back({output_path(v), to_svg}); }},
  {takes::pictures, "--png", "FILE", "Write a picture of the routes or the heat map",
   [](Settings& s, Value v) { s.pictures.push_back({output_path(v), to_png}); }},

  {takes::limits, "--max-ticks", "N", "Seek no answer past this tick",
   [](Settings& s, Value v) { s.options.max_ticks = any_count(v, 0); }},
  {takes::limits, "--max-seconds", "S", "Stop after this long (default 60, but none for dispatch)",
   [](Settings& s, Value v) { s.options.max_seconds = amount(v, "seconds", true); }},
  {takes::limits, "--max-memory", "SIZE", "Stop at this much memory, such as 512M (default 2G)",
   [](Settings& s, Value v) { s.options.max_memory = byte_count(v); }},
  {takes::limits, "--threads", "N", "Share the work among N threads (default 1)",
   [](Settings& s, Value v) { s.options.threads = whole_number(v, 1, most_threads); }},

  {takes::other_files, "--guess", "", "Take the likeliest reading of a file in doubt, with warnings",
   [](Settings& s, Value) { s.load.guess = true; }},
  {takes::other_files, "--accept", "READING", "Confirm a reading that a refusal has described; repeatable",
   [](Settings& s, Value v) { s.load.accept.push_back(non_empty(v, "the name of a reading")); }},
  {takes::other_files, "--options", "FILE", "Tiled, LDtk: take the options that a project's levels share from this file",
   [](Settings& s, Value v) { s.load.options = input_path(v); }},
  {takes::other_files, "--scen", "FILE", "MovingAI: take the agents from this file",
   [](Settings& s, Value v) { s.load.scen = input_path(v); }},
  {takes::other_files, "--agents", "N", "MovingAI: take only the first N agents",
   [](Settings& s, Value v) { s.load.agents = static_cast<std::size_t>(any_count(v, 0)); }},
  {takes::other_files, "--paths", "FILE", "Add a MAPF solver's plans as movers",
   [](Settings& s, Value v) { s.load.paths = input_path(v); }},
  {takes::other_files, "--walls", "LAYER", "Tiled, LDtk: the layers that hold the walls, or none",
   [](Settings& s, Value v) { s.load.walls = v; }},
  {takes::other_files, "--solid", "PROPERTY|shapes", "Tiled: walls are the tiles with this property, or a collision shape",
   [](Settings& s, Value v) { s.load.solid = non_empty(v, "a property's name, or shapes"); }},
  {takes::other_files, "--level", "NAME", "LDtk: the level to read, or all",
   [](Settings& s, Value v) { s.load.level = v; }},
  {takes::other_files, "--role", "CLASS=ROLE", "Tiled, LDtk: what a class is, as in Enemy=guard; repeatable", add_role},
  {takes::other_files, "--unknown", "wall|floor", "ROS: what unknown cells become (default wall)",
   [](Settings& s, Value v) { s.load.unknown = static_cast<Unknown>(position_among(v, formats::keywords<Unknown>)); }},
  {takes::other_files, "--robot-radius", "METRES", "ROS: the radius of each robot that has none",
   [](Settings& s, Value v) { s.load.robot_radius = amount(v, "metres", true); }},
  {takes::other_files, "--cell-size", "METRES", "ROS: resample the map to cells of this size",
   [](Settings& s, Value v) { s.load.cell_size = amount(v, "metres", false); }},
  {takes::other_files, "--resolution", "METRES", "A picture as the map: the side of a pixel",
   [](Settings& s, Value v) { s.load.resolution = amount(v, "metres", false); }},
  {takes::other_files, "--keepout", "FILE", "ROS: make walls of this Nav2 keep-out mask",
   [](Settings& s, Value v) { s.load.keepout = input_path(v); }},
  {takes::other_files, "--speed-mask", "FILE", "ROS: make costs of this Nav2 speed mask",
   [](Settings& s, Value v) { s.load.speed_mask = input_path(v); }},
});
// clang-format on

void refuse_if(bool is_wrong, std::string_view cause) {
  if (is_wrong) {
    throw InputError(std::string(cause));
  }
}

void refuse_contradictions(const Settings& settings) {
  const Options& options = settings.options;
  refuse_if(settings.json && settings.csv, "--json and --csv both choose what is printed; give one");
  refuse_if(settings.json && settings.prints_data(), "--json and --format both choose what is printed; give one");
  refuse_if(options.partial && settings.format, "--format cannot say which agents --partial sets aside; use --json");
  refuse_if(settings.command == "dispatch" && !options.ticks, "dispatch needs --ticks N, the length of the run");
  refuse_if(options.rounds_per_tick && options.seconds_per_tick,
            "--rounds-per-tick and --seconds-per-tick both say how much to plan; give one");
  refuse_if(!options.plans && (settings.lorr || !settings.pictures.empty()),
            "--format and pictures need the plans, which --no-plans drops");
  refuse_if(settings.command == "convert" && (settings.operands.size() > 1) != settings.resume_tick.has_value(),
            "--resume RESULT and --tick T go together");
}

}  // namespace

std::span<const Flag> flags() { return all_flags; }

Settings settings_from(const Command& command, Arguments arguments) {
  Settings settings{.command = command.name, .operands = std::move(arguments.operands)};
  if (command.name == "dispatch") {
    settings.options.max_seconds = std::numeric_limits<double>::infinity();
  }
  for (const auto& [flag, value] : arguments.choices) {
    try {
      flag->apply(settings, value);
    } catch (const InputError& expected) {
      throw InputError(formats::concat(flag->name, " takes ", expected.what(), ", not ", formats::in_quotes(value)));
    }
    if (flag->set == takes::other_files) {
      formats::append(settings.load_words, ' ', flag->name,
                      flag->value.empty() ? "" : ' ' + formats::shell_word(value));
    }
  }
  settings.load.for_travel = settings.kind == Question::travel;
  refuse_contradictions(settings);
  return settings;
}

}  // namespace sidestep::cli
