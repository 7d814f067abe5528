// What the commands that read a scenario share: one set of limits, the files read, and the ways out.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

#include "settings.hpp"
#include "sidestep/planner.hpp"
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

}  // namespace sidestep::cli
