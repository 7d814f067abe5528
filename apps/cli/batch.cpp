// One question about several files, with a line for each.
#include <algorithm>

#include "io/formats/one_agent.hpp"
#include "io/schema/flow_writer.hpp"
#include "io/text/text.hpp"
#include "job.hpp"
#include "os/process.hpp"
#include "output.hpp"
#include "show/words/wording.hpp"
#include "sidestep/error.hpp"
#include "watchdog.hpp"

namespace sidestep::cli {
namespace {

Exit report_bad_file(const Settings& settings, const std::exception& error) {
  formats::FlowWriter json(formats::Syntax::json);
  json.open('{');
  json.member("sidestep", 1);
  json.member("question", settings.command);
  json.member("error", std::string_view(error.what()));
  json.close('}');
  print_error(error);
  print_result(file_line(settings, settings.json ? std::move(json).finish() : "Bad input."));
  return Exit::bad_input;
}

Exit status_for_file(const Settings& settings, Exit (*run)(const Settings&)) {
  Watchdog::set_status_if_unwritten(Exit::unwritten);
  try {
    try {
      return Watchdog::undecided_at_a_limit([&] { return run(settings); });
    } catch (const OutputFailed&) {
      throw;
    } catch (const std::exception& error) {
      return report_bad_file(settings, error);
    }
  } catch (const OutputFailed& error) {
    print_message(error.what());
    return Exit::unwritten;
  }
}

}  // namespace

Exit run_for_each_file(const Settings& settings, Exit (*run)(const Settings&)) {
  if (!settings.pictures.empty()) {
    throw InputError("--html, --svg and --png show one scenario, so give one file");
  }
  const std::atomic<bool>* cancelled = cancel_on(os::Signal::interrupt);
  Exit worst = Exit::found;
  Settings one = settings;
  one.is_one_of_many = true;
  for (const std::string& file : settings.operands) {
    if (*cancelled) {
      return Exit::undecided;
    }
    one.operands = {file};
    const os::Execution done = os::run_in_copy([&] { return static_cast<int>(status_for_file(one, run)); });
    if (done.end == os::Execution::End::exited && done.code == static_cast<int>(Exit::unwritten)) {
      return Exit::bad_input;
    }
    worst = std::max(
        worst, done.end == os::Execution::End::exited
                   ? static_cast<Exit>(done.code)
                   : report_bad_file(one, InputError(file + ": the run was ended: " + os::signal_name(done.code))));
  }
  return worst;
}

std::string file_line(const Settings& settings, std::string_view text) {
  const std::string& file = settings.operands.front();
  if (!settings.json) {
    return formats::concat(formats::printable(formats::concat(file, ": ", text)), '\n');
  }
  formats::FlowWriter line(formats::Syntax::json);
  line.open('{');
  line.member("file", std::string_view(file));
  line.raw(", ");
  // JSON's strings hold no line break, so every break lies between values.
  for (text.remove_prefix(1); !text.empty();) {
    const std::string_view part = formats::trimmed(formats::take_until(text, '\n'));
    line.raw(part);
    line.raw(part.ends_with(',') ? " " : "");
  }
  return std::move(line).finish();
}

std::string in_brief(const Scenario& scenario, const Result& result) {
  const report::Wording wording(scenario, result);
  if (result.agents.size() != 1) {
    return wording.summary().headline;
  }
  const Answer& answer = result.agents.front();
  report::Paragraph words = wording.answer(formats::agent_named(scenario.agents, answer.name), answer, result.why);
  if (!words.details.empty()) {
    formats::append(words.headline, ' ', words.details.front());
  }
  return words.headline;
}

}  // namespace sidestep::cli
