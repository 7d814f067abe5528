// `view`: makes the replay page and hands it to a browser.

#include <algorithm>
#include <cstdlib>

#include "io/formats/one_agent.hpp"
#include "io/text/source.hpp"
#include "io/text/text.hpp"
#include "job.hpp"
#include "os/file.hpp"
#include "os/process.hpp"
#include "output.hpp"
#include "settings.hpp"
#include "show/words/words.hpp"
#include "sidestep/error.hpp"

namespace sidestep::cli {
namespace {

/// An opener that fails does so at once; a browser itself may run for hours.
constexpr double seconds_to_wait_for_opener = 1;

/// `command` is words with spaces between; the page takes the place of %s, or comes last.
bool start_browser(std::string_view command, const std::string& page) {
  std::vector<std::string> words;
  if (std::string program(command); os::is_executable(program)) {
    words.push_back(std::move(program));
    command = {};
  }
  while (!command.empty()) {
    words.emplace_back(formats::take_until(command, ' '));
  }
  std::erase(words, "");
  if (words.empty()) {
    return false;
  }
  if (std::ranges::find(words, "%s") == words.end()) {
    words.emplace_back("%s");
  }
  std::ranges::replace(words, std::string("%s"), page);
  return os::launch(words, seconds_to_wait_for_opener);
}

bool open_in_browser(const std::filesystem::path& page) {
  const char* chosen = std::getenv("BROWSER");
  for (std::string_view commands = chosen != nullptr && *chosen != '\0' ? chosen : os::page_openers;
       !commands.empty();) {
    if (start_browser(formats::take_until(commands, os::list_separator), formats::text_of(absolute(page)))) {
      return true;
    }
  }
  return false;
}

/// The question that the agents are fit for.
Question question_to_view(const Scenario& scenario) {
  const auto has_goal = [](const Agent& agent) { return !agent.goal.empty(); };
  if (std::ranges::all_of(scenario.agents, has_goal)) {
    return Question::solve;
  }
  const bool any_goal = std::ranges::any_of(scenario.agents, has_goal);
  return scenario.agents.size() > 1 && !any_goal ? Question::meet : Question::survive;
}

void make_page(const Settings& settings) {
  Watchdog::set_last_words(nullptr, "the page was not made");
  Job job(settings);
  Scenario scenario = job.load_scenario();
  Result result = settings.operands.size() > 1 ? job.load_plans(scenario) : Result{};
  std::vector<Agent> chosen = scenario.agents;
  formats::keep_agent(chosen, settings.options.agent);
  RenderOptions shown;
  if (settings.operands.size() == 1 && !chosen.empty()) {
    scenario.agents = chosen;
    result = job.ask(scenario, question_to_view(scenario));
    if (result.limit) {
      print_message("undecided: " + report::stopped_by(*result.limit, result.searched_through));
    }
  } else if (std::ranges::any_of(result.agents, [](const Answer& a) { return !a.steps.empty(); })) {
    shown = {.fault = check(scenario, result, job.remaining()), .checked = true};
  }
  job.write_pictures(scenario, result, shown);
}

/// Leaves no file behind if it fails.
std::filesystem::path make_temporary_page(Settings settings) {
  const auto page = os::make_temporary_file("sidestep-", ".html");
  if (!page) {
    throw InputError("cannot make a temporary file (" + os::system_cause() + "); name one with --html");
  }
  settings.pictures.push_back({*page, to_html});
  try {
    make_page(settings);
  } catch (...) {
    std::error_code ignored;
    remove(*page, ignored);
    throw;
  }
  return *page;
}

}  // namespace

Exit run_view(const Settings& settings) {
  const auto named =
      std::ranges::find_if(settings.pictures, [](const Picture& picture) { return picture.render == to_html; });
  const bool is_named = named != settings.pictures.end();
  if (is_named) {
    make_page(settings);
  }
  const std::filesystem::path page = is_named ? named->file : make_temporary_page(settings);
  print_result(formats::printable(formats::text_of(page)) + '\n');
  if (settings.open && !open_in_browser(page)) {
    print_message("no browser could be started: open that file in one, or set BROWSER");
  }
  return Exit::found;
}

}  // namespace sidestep::cli
