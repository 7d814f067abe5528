// `generate` and `stress`.
#include "io/contest/stress.hpp"

#include <fmt/format.h>

#include "io/contest/invent.hpp"
#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "os/file.hpp"
#include "os/output_file.hpp"
#include "output.hpp"
#include "settings.hpp"
#include "show/terminal/screen.hpp"
#include "sidestep/error.hpp"
#include "watchdog.hpp"

namespace sidestep::cli {
namespace {

constexpr std::size_t shown_lines = 40;
constexpr std::size_t shown_columns = 200;

/// A heading and the start of a program's text, indented and safe on a terminal.
std::string excerpt(std::string_view heading, std::string_view text) {
  text = formats::trimmed_end(text);
  std::string block = fmt::format("\n{}:{}\n", heading, text.empty() ? " nothing" : "");
  for (std::size_t line = 0; line < shown_lines && !text.empty(); ++line) {
    const std::string_view whole = formats::trimmed_end(formats::take_until(text, '\n'));
    block += fmt::format("  {}{}\n", formats::printable(whole.substr(0, shown_columns)),
                         whole.size() > shown_columns ? "..." : "");
  }
  return block + (text.empty() ? "" : "  ...\n");
}

std::string what_went_wrong(const contest::Failure& failure, double time_limit) {
  const os::Execution& execution = failure.execution;
  switch (execution.end) {
    case os::Execution::End::timed_out:
      return fmt::format("Time-out (over {} s)", time_limit);
    case os::Execution::End::signalled:
      return fmt::format("Crash ({}, {})", os::signal_number(execution.code), os::signal_name(execution.code));
    case os::Execution::End::flooded:
      return "Wrong answer (far too much output)";
    case os::Execution::End::exited:
      break;
  }
  return execution.code == 0 ? "Wrong answer" : fmt::format("Crash (exit status {})", execution.code);
}

std::string failure_report(const Settings& settings, const contest::Failure& failure) {
  const terminal::Screen screen = terminal::screen_of(os::standard_output);
  std::string text = fmt::format("{} on run {} of seed {}. The input, of {} cells, shrank to {}.\n",
                                 screen.paint(what_went_wrong(failure, settings.time_limit), terminal::colours::bad),
                                 failure.run, settings.seed, failure.first_cells, failure.cells);
  // Without a file, this is the only copy.
  text += settings.out
              ? excerpt("Input (saved as " + formats::printable(formats::text_of(*settings.out)) + ')', failure.input)
              : "\nInput:\n" + failure.input;
  text += excerpt("Expected", failure.expected) + excerpt("Got", failure.execution.output);
  return text + (failure.execution.errors.empty() ? "" : excerpt("Standard error", failure.execution.errors));
}

std::optional<contest::Failure> find_failure(const Settings& settings, const contest::Problem& problem) {
  // The solution has a process group of its own, so these would otherwise leave it running.
  cancel_on(os::Signal::hang_up);
  cancel_on(os::Signal::terminate);
  const std::atomic<bool>* cancel = cancel_on(os::Signal::interrupt);
  os::forbid_core_files();

  terminal::StatusLine status(os::standard_error);
  const bool interactive = terminal::screen_of(os::standard_error).interactive;
  const int runs_between_lines = std::max(settings.runs / 10, 100);
  contest::StressOptions options{.runs = settings.runs, .seed = settings.seed, .size = settings.size};
  options.on_run = [&](int run) {
    status.show(run - 1, settings.runs, "runs passed");
    if (!interactive && run > 1 && (run - 1) % runs_between_lines == 0) {
      print_message(fmt::format("{} of {} runs passed", run - 1, settings.runs));
    }
  };
  options.on_shrink = [&](int cells) { status.show(fmt::format("Shrinking a failure: {} cells", cells)); };
  const auto solution = [&](const std::string& input) {
    return os::execute(settings.solution, input, settings.time_limit, cancel);
  };
  return contest::stress(problem, solution, options);
}

}  // namespace

Exit run_generate(const Settings& settings) {
  const contest::Problem& problem = contest::problem_named(settings.operands.front());
  Watchdog::set_last_words(nullptr, "nothing was generated");
  contest::Random random(settings.seed);
  print_result(problem.write(contest::generate(problem, random, settings.size)));
  return Exit::found;
}

Exit run_stress(const Settings& settings) {
  const contest::Problem& problem = contest::problem_named(settings.operands.front());
  if (settings.solution.empty()) {
    throw InputError("stress needs your solution's command after --, as in 'sidestep stress arcade -- ./solution'");
  }
  // The solution and any script that it is given are inputs too.
  const std::vector<std::filesystem::path> inputs = mapped(settings.solution, formats::path_of);
  if (settings.out) {
    os::require_writable(*settings.out, os::FileKind::contest_input, inputs);
  }
  Watchdog::set_last_words(nullptr, "stopped with no failure found");
  const std::optional<contest::Failure> failure = find_failure(settings, problem);
  if (!failure) {
    print_result(fmt::format("No failure in {} with seed {}.\n", counted(settings.runs, "run"), settings.seed));
    return Exit::found;
  }
  if (settings.out) {
    os::write_file(*settings.out, failure->input, inputs);
  }
  print_result(failure_report(settings, *failure));
  return Exit::impossible;
}

}  // namespace sidestep::cli
