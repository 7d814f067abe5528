// What the commands that read a scenario share: one set of limits, the files read, and the ways out.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "settings.hpp"
#include "sidestep/planner.hpp"
#include "sidestep/result.hpp"
#include "watchdog.hpp"

namespace sidestep::cli {

class Stopwatch {
 public:
  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began_).count();
  }

 private:
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
};

/// The limits run from its making. `settings` must outlive it.
class Job {
 public:
  explicit Job(const Settings& settings);

  [[nodiscard]] Options remaining() { return watchdog_.remaining(); }
  /// The time spent on each phase so far.
  [[nodiscard]] Seconds& seconds() { return seconds_; }

  /// The first operand as a scenario, and the second as its result. A bare map takes its agents from the plans.
  [[nodiscard]] Scenario load_scenario();
  [[nodiscard]] Result load_plans(Scenario& scenario);
  /// With the limits that are left, and hooks that print warnings and note the files read.
  [[nodiscard]] LoadOptions load_options();
  void note_input(const std::filesystem::path& file) { inputs_.push_back(file); }

  /// Shows progress on a terminal, and leaves a little time for any pictures.
  [[nodiscard]] Result ask(Scenario scenario, Question question, bool plans = true);

  /// Throws InputError if a picture could not be written, or would replace an input, another picture or a file of
  /// another kind.
  void require_writable_pictures() const;

  /// Prints the command's one result; `--stats` follows as a message unless the result holds the figures.
  void print(std::string_view text, bool holds_stats = false);
  /// Sets the title and the limits of `options`.
  void write_pictures(const Scenario& scenario, const Result& result, RenderOptions options = {});

 private:
  const Settings* settings_;
  Watchdog watchdog_;
  Planner planner_;
  Seconds seconds_;
  std::vector<std::filesystem::path> inputs_;
};

/// Calls `run` with settings for each file in turn, and returns the highest status. Each call has a process and the
/// limits to itself, so that a file which must be stopped does not stop the rest. A line that cannot be written does.
Exit run_for_each_file(const Settings& settings, Exit (*run)(const Settings&));

/// The line for the one file of `settings`: from a JSON object, which gains `file`, or else from words.
[[nodiscard]] std::string file_line(const Settings& settings, std::string_view text);

/// A result in a sentence or two.
[[nodiscard]] std::string in_brief(const Scenario& scenario, const Result& result);

}  // namespace sidestep::cli
