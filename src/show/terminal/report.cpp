#include "show/terminal/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/formats/one_agent.hpp"
#include "io/text/text.hpp"
#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::terminal {
namespace {

constexpr std::ptrdiff_t listed_events = 12;
constexpr std::size_t listed_agents = 20;

report::Wording wording_for(const Scenario& scenario, const Result& result, const Screen& screen,
                            report::TimeUnit map_unit = {}) {
  return {
      scenario, result,
      [&screen](std::string_view text, report::Emphasis emphasis) {
        constexpr std::array in_order{colours::plain, colours::bold, colours::good, colours::bad, colours::doubtful};
        return screen.paint(formats::printable(text), in_order.at(static_cast<std::size_t>(emphasis)));
      },
      map_unit};
}

std::string lines_of(const report::Paragraph& paragraph) {
  std::string text = paragraph.headline + '\n';
  for (const std::string& detail : paragraph.details) {
    text += "  " + detail + '\n';
  }
  return text;
}

std::string event_lines(const report::Wording& wording, const ShownPlans& shown, std::size_t plan,
                        std::string_view subject) {
  std::string text;
  std::ptrdiff_t count = 0;
  for (const report::Event& event : shown.events[plan]) {
    if (event.kind != report::Event::Kind::turn && ++count <= listed_events) {
      text += fmt::format("  {}{}\n", subject, wording.event(*shown.plans[plan].agent, event, shown.keys));
    }
  }
  return count > listed_events ? text + fmt::format("  and {} more\n", count - listed_events) : text;
}

/// Those that failed come first.
std::string many_answers(const report::Wording& wording, const Scenario& scenario, const Result& result) {
  std::string text;
  std::size_t count = 0;
  for (const Verdict verdict : report::worst_first(result.question)) {
    for (const Answer& answer : result.agents) {
      if (answer.verdict == verdict && ++count <= listed_agents) {
        text += lines_of(wording.answer(formats::agent_named(scenario.agents, answer.name), answer));
      }
    }
  }
  return text + wording.summary().headline + (count > listed_agents ? " --json lists them all.\n" : "\n");
}

std::string few_answers(const report::Wording& wording, const Result& result, const ShownPlans& shown,
                        const Screen& screen) {
  const bool is_meeting = result.question == Question::meet;
  const bool is_fleet = result.question == Question::fleet;
  std::string text = is_meeting || is_fleet ? lines_of(wording.summary()) : "";
  for (std::size_t i = 0; i < result.agents.size(); ++i) {
    const Answer& answer = result.agents[i];
    if (is_meeting) {
      text += event_lines(wording, shown, i, screen.paint(formats::printable(answer.name), colours::bold) + ' ');
    } else if (!is_fleet || !answer.steps.empty()) {
      text += lines_of(wording.answer(*shown.plans[i].agent, answer, is_fleet ? std::nullopt : result.why));
      text += result.why && !is_fleet ? "" : event_lines(wording, shown, i, "");
    }
  }
  return text;
}

}  // namespace

bool has_room_for(const Grid& grid, const Screen& screen) {
  return grid.width() <= screen.columns && grid.height() <= screen.rows;
}

std::string describe(const Scenario& scenario, const Result& result, const Screen& screen, report::TimeUnit map_unit) {
  const report::Wording wording = wording_for(scenario, result, screen, map_unit);
  if (result.agents.empty()) {
    const TickMap* const map = report::map_of(result);
    return lines_of(wording.summary()) + (map == nullptr ? "" : '\n' + heat_map(scenario, *map, screen, map_unit));
  }
  if (result.agents.size() > few_agents || result.question == Question::dispatch) {
    return report::is_joint(result.question) ? lines_of(wording.summary()) : many_answers(wording, scenario, result);
  }
  std::vector<report::Plan> plans = mapped(result.agents, [&](const Answer& answer) {
    return report::plan_of(formats::agent_named(scenario.agents, answer.name), answer, result.question);
  });
  const ShownPlans shown(scenario, std::move(plans));
  std::string text = few_answers(wording, result, shown, screen);
  const auto is_undecided = [](const Answer& answer) {
    return answer.verdict == Verdict::undecided && answer.steps.empty();
  };
  if (std::ranges::all_of(result.agents, is_undecided)) {
    return text;
  }
  if (!has_room_for(scenario.grid, screen)) {
    const std::string note = fmt::format("The map, {} by {}, is too large to draw here: --html FILE makes a replay.",
                                         scenario.grid.width(), scenario.grid.height());
    return text + screen.paint(note, colours::faint) + '\n';
  }
  return text + '\n' + route_map(scenario, result, shown, screen);
}

std::string describe(const Scenario& scenario, const Result& result, const std::optional<Fault>& fault,
                     const Screen& screen) {
  const std::string text = lines_of(wording_for(scenario, result, screen).checked(fault));
  return fault && has_room_for(scenario.grid, screen) ? text + '\n' + fault_map(scenario, result, *fault, screen)
                                                      : text;
}

}  // namespace sidestep::terminal
