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

/// A new private file, which goes again unless it is kept.
class TemporaryPage {
 public:
  TemporaryPage() : name_(os::make_temporary_file("sidestep-", ".html").value_or("")) {
    if (name_.empty()) {
      throw InputError("cannot make a temporary file (" + os::system_cause() + "); name one with --html");
    }
  }
  TemporaryPage(const TemporaryPage&) = delete;
  TemporaryPage& operator=(const TemporaryPage&) = delete;
  ~TemporaryPage() {
    if (std::error_code ignored; !kept_) {
      remove(name_, ignored);
    }
  }

  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  void keep() { kept_ = true; }

 private:
  std::filesystem::path name_;
  bool kept_ = false;
};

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

}  // namespace

Exit run_view(const Settings& settings) {
  Settings with_page = settings;
  const auto named =
      std::ranges::find_if(settings.pictures, [](const Picture& picture) { return picture.render == to_html; });
  std::optional<TemporaryPage> temporary;
  if (named == settings.pictures.end()) {
    with_page.pictures.push_back({temporary.emplace().name(), to_html});
  }
  const std::filesystem::path page = temporary ? with_page.pictures.back().file : named->file;
  make_page(with_page);
  if (temporary) {
    temporary->keep();
  }
  print_result(formats::printable(formats::text_of(page)) + '\n');
  if (settings.open && !open_in_browser(page)) {
    print_message("no browser could be started: open that file in one, or set BROWSER");
  }
  return Exit::found;
}

}  // namespace sidestep::cli
