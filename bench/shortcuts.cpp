// What each shortcut gains by itself.
#include <fmt/format.h>

#include "measure.hpp"
#include "sections.hpp"
#include "shortcut_cases.hpp"

namespace sidestep::bench {

void run_shortcuts() {
  print_heading("Shortcuts",
                "Each is switched off by itself, on a scenario of the kind that it is for. One thread, plans included.",
                {"Shortcut", "Scenario", "With it", "Time without it", "Work without it"});
  for (const ShortcutCase& example : shortcut_cases()) {
    const Scenario scenario = example.scenario();
    const World world = World::of(scenario);
    ShortcutRun on;
    ShortcutRun off;
    const auto seconds = best_seconds({[&] { on = run_case(example, world, scenario.agents, true); },
                                       [&] { off = run_case(example, world, scenario.agents, false); }});
    const bool is_needed = on.result.verdict != Verdict::undecided && off.result.verdict == Verdict::undecided;
    cross_check(is_needed || same_answers(on.result, off.result), fmt::format("with and without {}", example.shortcut));
    print_row({fmt::format("`{}`", example.shortcut), std::string(example.description), time_text(seconds[0]),
               ratio_text(seconds[1] / seconds[0]) + (is_needed ? ", undecided" : ""),
               ratio_text(static_cast<double>(off.work) / static_cast<double>(on.work))});
  }
}

}  // namespace sidestep::bench
