// All that a command line can say, and the commands that act on it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "io/import/foreign.hpp"
#include "sidestep/formats.hpp"
#include "sidestep/options.hpp"
#include "sidestep/render.hpp"

namespace sidestep::cli {

struct Picture {
  std::filesystem::path file;
  std::string (*render)(const Scenario&, const Result&, const RenderOptions&);
};

struct Settings {
  std::string_view command{};
  std::vector<std::string> operands{};
  /// The limits are those of the whole run.
  Options options{};
  LoadOptions load{};
  /// The options that set `load`, as a shell would take them again.
  std::string load_words{};
  /// Set in the copy for each of several files, whose answer is then one line.
  bool is_one_of_many = false;
  bool json = false;
  bool stats = false;
  std::vector<Picture> pictures{};

  // map, fleet, dispatch, view and convert
  Question kind = Question::arrival;
  bool csv = false;
  bool seconds = false;
  std::optional<foreign::PlanFormat> format{};
  bool lorr = false;
  bool open = true;
  /// The result to resume is the second operand.
  std::optional<Tick> resume_tick{};

  // judge, generate and stress
  bool scenario = false;
  std::optional<std::int64_t> only_case{};
  std::optional<int> origin{};
  std::optional<int> size{};
  std::uint64_t seed = 1;
  int runs = 1000;
  double time_limit = 2;
  std::optional<std::filesystem::path> out{};
  std::vector<std::string> solution{};

  /// Whether an option chooses a form for another program, other than JSON.
  [[nodiscard]] bool prints_data() const { return csv || format || lorr; }
};

/// Throws InputError for a bad value, or options that contradict one another.
[[nodiscard]] Settings settings_from(const Command& command, Arguments arguments);

// Bad input throws InputError; a limit outside a search throws LimitReached.

/// solve, meet, latest, survive, margin, map, why, stuck, fleet and dispatch.
Exit run_question(const Settings& settings);
Exit run_check(const Settings& settings);
Exit run_convert(const Settings& settings);
Exit run_view(const Settings& settings);

Exit run_judge(const Settings& settings);
Exit run_generate(const Settings& settings);
Exit run_stress(const Settings& settings);

}  // namespace sidestep::cli
