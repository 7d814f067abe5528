// The commands that answer a question about a scenario, and `check` and `convert`.
#include <fmt/format.h>

#include <set>

#include "core/model/validate.hpp"
#include "io/formats/one_agent.hpp"
#include "io/lorr/lorr.hpp"
#include "io/schema/areas.hpp"
#include "io/schema/keywords.hpp"
#include "io/schema/result_writer.hpp"
#include "job.hpp"
#include "os/file.hpp"
#include "output.hpp"
#include "settings.hpp"
#include "show/terminal/report.hpp"
#include "show/terminal/screen.hpp"
#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::cli {
namespace {

/// Listing more agents than this in the last words would cost more than it tells.
constexpr std::size_t agents_in_last_words = 1000;

/// A level fails `stuck` when something is found.
Exit exit_for(const Result& result) {
  if (result.verdict == Verdict::undecided) {
    return Exit::undecided;
  }
  const bool passes = (result.verdict == Verdict::found) != (result.question == Question::stuck);
  return passes ? Exit::found : Exit::impossible;
}

/// Even a run that a limit cuts short prints the one object that --json promises.
void prepare_undecided(const Settings& settings, Question question, const Scenario& scenario) {
  const std::span<const Agent> agents = scenario.agents;
  const auto json = [&](Limit limit) {
    Result result{.question = question, .limit = limit, .warnings = scenario.warnings};
    if (!report::is_map(question) && agents.size() <= agents_in_last_words) {
      for (const Agent& agent :
           question == Question::why ? agents.first(std::min<std::size_t>(agents.size(), 1)) : agents) {
        result.agents.push_back({.name = agent.name, .limit = limit});
      }
    }
    const std::string text = settings.json ? to_json(result, Scenario{}, {.stats = settings.stats}) : "";
    return settings.is_one_of_many ? file_line(settings, settings.json ? text : "Undecided.") : text;
  };
  Watchdog::set_last_words(json, "undecided");
}

/// What the reader may want next, and the command that gives it for the same file. Empty if there is nothing.
struct Hint {
  std::string_view purpose{};
  std::string_view command{};
  std::string options{};
};

Hint hint_for(const Settings& settings, const Scenario& scenario, const Result& result) {
  using enum Question;
  if (result.question == fleet) {
    const bool others_may_go = !result.culprits.empty() && result.agents.size() > 1 && !settings.options.partial;
    return others_may_go ? Hint{"plan all who can go", "fleet", " --partial"} : Hint{};
  }
  if (result.verdict != Verdict::impossible || report::has_reason(result) ||
      (result.question != solve && result.question != latest && result.question != margin)) {
    return {};
  }
  const auto blocked = std::ranges::find(result.agents, Verdict::impossible, &Answer::verdict);
  const auto has_floor = [&](Rect rect) { return formats::has_any(scenario.grid, rect, true); };
  // `why` would refuse a goal that is a wall.
  if (settings.options.closest &&
      std::ranges::none_of(formats::agent_named(scenario.agents, blocked->name).goal.rects(), has_floor)) {
    return {};
  }
  const bool is_first = blocked == result.agents.begin() && settings.options.agent.empty();
  return {"see what blocks it", "why", is_first ? "" : " --agent " + formats::shell_word(blocked->name)};
}

std::string hint_line(const Settings& settings, const Hint& hint, const terminal::Screen& screen) {
  const std::string command =
      fmt::format("sidestep {} {}{}{}", hint.command, formats::shell_word(settings.operands.front()),
                  settings.load_words, hint.options);
  return hint.command.empty()
             ? ""
             : fmt::format("\nTo {}: {}\n", hint.purpose, screen.paint(command, terminal::colours::bold));
}

/// The planner takes the scenario. Hazards can be large, and words need only those that have a switch or a lever; data
/// needs no part of the world but the map and its costs.
Scenario undrawn_copy(const Scenario& scenario, bool for_words) {
  Scenario copy = formats::without_dangers(scenario);
  if (for_words) {
    std::copy_if(scenario.hazards.begin(), scenario.hazards.end(), std::back_inserter(copy.hazards),
                 [](const Hazard& hazard) { return !until_of(hazard).empty() || has_lever(hazard); });
    copy.gates = scenario.gates;
  }
  return copy;
}

/// The form for another program. Where that has no way to say why there is no answer, a message does.
std::string data_for(const Settings& settings, const Scenario& scenario, const Result& result) {
  if (result.verdict == Verdict::undecided) {
    print_message("undecided: " + report::why_undecided(result));
  } else if (result.verdict == Verdict::impossible && !settings.json) {
    print_message("impossible: there are no plans to print");
  }
  if (settings.json) {
    return to_json(result, scenario, {.stats = settings.stats});
  }
  if (settings.csv || result.verdict != Verdict::found) {
    const TickMap* const map = report::map_of(result);
    return map == nullptr ? "" : formats::to_csv(*map, report::TimeUnit::of(scenario, settings.seconds).tick_seconds);
  }
  if (settings.lorr) {
    return foreign::to_lorr(result, scenario);
  }
  if (const std::optional<std::string> caveat = foreign::plan_caveat(scenario)) {
    print_message("warning: " + *caveat);
  }
  return foreign::write_plans(result, *settings.format, scenario.agents);
}

/// The scenario with its agents as the second operand's plans leave them.
Scenario resumed(Scenario scenario, Job& job, const std::string& file, Tick tick) {
  const Result result = job.load_plans(scenario);
  const formats::Source source(file == "-" ? "<stdin>" : file, {});
  std::set<std::string_view> planned;
  for (const Answer& answer : result.agents) {
    if (!answer.steps.empty()) {
      planned.insert(answer.name);
    }
  }
  std::vector<std::string> others = mapped(scenario.agents, &Agent::name);
  if (std::erase_if(others, [&](const std::string& name) { return planned.contains(name); }) == 0) {
    source.fail("there is no plan for any of the scenario's agents, so nothing can be resumed");
  }
  if (!others.empty()) {
    print_message("warning: these agents have no plan, and are left as they are: " + report::listed(others));
  }
  if (result.question == Question::dispatch) {
    print_message("warning: the jobs are left as they are, even those that are finished");
  }
  try {
    return resume(std::move(scenario), result, tick);
  } catch (const InputError& error) {
    source.fail(error.what());
  }
}

}  // namespace

Exit run_question(const Settings& settings) {
  if (settings.operands.size() > 1) {
    return run_for_each_file(settings, run_question);
  }
  const Question question = formats::from_keyword<Question>(settings.command).value_or(settings.kind);
  prepare_undecided(settings, question, {});
  Job job(settings);
  Scenario scenario = job.load_scenario();
  const auto unit = report::TimeUnit::of(scenario, settings.seconds);
  formats::choose_agents(scenario, settings.operands.front(), settings.options.agent, question);
  prepare_undecided(settings, question, scenario);
  if (settings.lorr) {
    foreign::require_lorr_robots(scenario);
  }

  const terminal::Screen screen = terminal::screen_of(os::standard_output);
  const bool for_a_person = !settings.json && !settings.prints_data();
  const bool is_drawn = !settings.pictures.empty() || (for_a_person && terminal::has_room_for(scenario.grid, screen));
  const Scenario kept = is_drawn ? scenario : undrawn_copy(scenario, for_a_person);
  const Result result = job.ask(std::move(scenario), question);

  if (settings.is_one_of_many) {
    job.print(file_line(settings, settings.json ? data_for(settings, kept, result) : in_brief(kept, result)),
              settings.json);
    return exit_for(result);
  }
  job.print(for_a_person ? terminal::describe(kept, result, screen, unit) +
                               hint_line(settings, hint_for(settings, kept, result), screen)
                         : data_for(settings, kept, result),
            settings.json);
  job.write_pictures(kept, result, {.seconds = settings.seconds});
  return exit_for(result);
}

Exit run_check(const Settings& settings) {
  const auto json = [&](Limit limit) {
    constexpr auto form = R"({{"sidestep": 1, "question": "check", "verdict": "undecided", "limit": "{}", )"
                          R"("searched_through": -1}})"
                          "\n";
    return settings.json ? fmt::format(form, formats::keyword_of(limit)) : "";
  };
  Watchdog::set_last_words(json, "undecided");
  Job job(settings);
  Scenario scenario = job.load_scenario();
  Result result = job.load_plans(scenario);
  if (const std::string& name = settings.options.agent; !name.empty()) {
    formats::choose_agents(scenario, settings.operands.front(), name, Question::solve);
    formats::keep_answer(result, name);
  }

  const Options options = job.remaining();
  const Stopwatch stopwatch;
  const std::optional<Fault> fault = check(scenario, result, options);
  job.seconds().search = stopwatch.seconds();

  if (settings.json) {
    const auto seconds = settings.stats ? std::optional{job.seconds()} : std::nullopt;
    job.print(formats::check_json(fault, formats::warnings_of(result, scenario), seconds), true);
  } else {
    job.print(terminal::describe(scenario, result, fault, terminal::screen_of(os::standard_output)));
  }
  job.write_pictures(scenario, result, {.fault = fault, .checked = true});
  return fault ? Exit::impossible : Exit::found;
}

Exit run_convert(const Settings& settings) {
  Watchdog::set_last_words(nullptr, "nothing was converted");
  Job job(settings);
  Scenario scenario = job.load_scenario();
  if (settings.resume_tick) {
    scenario = resumed(std::move(scenario), job, settings.operands.at(1), *settings.resume_tick);
  }
  job.print(settings.json ? to_json(scenario) : to_yaml(scenario));
  return Exit::found;
}

}  // namespace sidestep::cli
