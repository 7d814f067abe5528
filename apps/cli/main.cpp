// Picks the command, and turns what it throws into a message and an exit status.
#include <fmt/format.h>

#include <algorithm>

#include "base/lists.hpp"
#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "os/file.hpp"
#include "os/memory.hpp"
#include "os/signals.hpp"
#include "output.hpp"
#include "settings.hpp"
#include "sidestep/error.hpp"
#include "watchdog.hpp"

namespace sidestep::cli {
namespace {

std::string overview() {
  std::string text =
      "Sidestep plans exactly on grids whose dangers move or spread.\n\n"
      "Usage: sidestep COMMAND ARGUMENTS [OPTIONS]\n\nCommands:\n";
  for (const Command& command : commands()) {
    text += fmt::format("  {:<10}{}\n", command.name, command.summary);
  }
  return text +
         "\nExample:\n  sidestep solve examples/heist.yaml\n\n"
         "'sidestep COMMAND --help' lists a command's options; 'sidestep --version' prints the version.\n";
}

const Command& command_named(const std::string& name) {
  if (const auto found = std::ranges::find(commands(), name, &Command::name); found != commands().end()) {
    return *found;
  }
  const std::vector<std::string_view> names = mapped(commands(), &Command::name);
  std::error_code error;
  const std::string advice = name.starts_with('-') || exists(formats::path_of(name), error)
                                 ? "one must come first, as in 'sidestep solve FILE'"
                                 : formats::concat("the nearest is ", formats::nearest_word(name, names));
  throw InputError(fmt::format("{} is not a command ({}); see 'sidestep --help'", formats::in_quotes(name), advice));
}

Exit run_command(const Command& command, std::vector<std::string> words) {
  // The solution's own words must reach it untouched.
  std::vector<std::string> solution;
  if (const auto mark = std::ranges::find(words, "--"); (command.sets & takes::stress) != 0 && mark != words.end()) {
    solution.assign(mark + 1, words.end());
    words.erase(mark, words.end());
  }
  Arguments arguments = parse_arguments(command, std::move(words));
  if (!arguments.help.empty()) {
    print_result(arguments.help);
    return Exit::found;
  }
  Settings settings = settings_from(command, std::move(arguments));
  settings.solution = std::move(solution);
  return command.run(settings);
}

Exit run_words(const std::vector<std::string>& words) {
  if (words.empty()) {
    os::write_fully(os::standard_error, overview());
    return Exit::bad_input;
  }
  const std::string& first = words.front();
  const bool wants_help = first == "help" || first == "--help" || first == "-h";
  if (wants_help && words.size() > 1) {
    return run_command(command_named(words[1]), {"--help"});
  }
  if (wants_help || first == "--version" || first == "-V") {
    print_result(wants_help ? overview() : "sidestep " SIDESTEP_VERSION "\n");
    return Exit::found;
  }
  return run_command(command_named(first), {words.begin() + 1, words.end()});
}

Exit run_guarded(std::span<char*> words) {
  try {
    return Watchdog::undecided_at_a_limit([&] { return run_words({words.begin(), words.end()}); });
  } catch (const std::exception& error) {
    print_error(error);
    return Exit::bad_input;
  }
}

}  // namespace
}  // namespace sidestep::cli

int main(int count, char** words) {
  sidestep::os::prepare_heap();
  sidestep::os::take_over_write_errors();
  return static_cast<int>(sidestep::cli::run_guarded({words + std::min(count, 1), words + count}));
}
