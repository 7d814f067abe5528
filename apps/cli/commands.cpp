// Every command and its help.
#include "command.hpp"
#include "settings.hpp"

namespace sidestep::cli {
namespace {

constexpr Operand scenario_operand{"SCENARIO", "A scenario or another tool's map; - is standard input"};
constexpr Operand scenarios_operand{
    "SCENARIO", "A scenario or another tool's map; - is standard input. Several get a line each", true, true};
constexpr Operand problem_operand{"PROBLEM", "nightmare (HDU 3085) or arcade (Nowcoder 201961)"};

// clang-format off
constexpr auto all_commands = std::to_array<Command>({
  {"solve", "Find each agent's earliest arrival at its goal, and a plan", {scenarios_operand},
   takes::question | takes::agent | takes::solve,
   "Examples:\n"
   "  sidestep solve examples/heist.yaml\n"
   "  sidestep solve examples/heist.yaml --json --html replay.html\n\n"
   "Exit status: 0 found, 1 impossible, 2 bad input, 3 undecided.\n",
   run_question},
  {"meet", "Find the earliest tick and a cell on which all agents can meet", {scenario_operand},
   takes::question,
   "Example:\n"
   "  sidestep meet examples/rendezvous.yaml\n\n"
   "Exit status: 0 found, 1 impossible, 2 bad input, 3 undecided.\n",
   run_question},
  {"latest", "Find how long each agent can stand on its start and still arrive", {scenario_operand},
   takes::question | takes::agent,
   "Example:\n"
   "  sidestep latest examples/fire_escape.yaml\n\n"
   "Exit status: 0 found, 1 impossible, 2 bad input, 3 undecided.\n",
   run_question},
  {"survive", "Find how long each agent can stay uncaught, and where to run", {scenario_operand},
   takes::question | takes::agent | takes::survive,
   "Example:\n"
   "  sidestep survive examples/fire_escape.yaml\n\n"
   "Exit status: 0 found, 1 caught at once, 2 bad input, 3 undecided.\n",
   run_question},
  {"margin", "Find how many ticks early or late each agent can be and still arrive", {scenarios_operand},
   takes::question | takes::agent,
   "The answer has the earliest plan with that margin, and names what blocks it with one tick more.\n\n"
   "Example:\n"
   "  sidestep margin examples/heist.yaml\n\n"
   "Exit status: 0 found, 1 impossible, 2 bad input, 3 undecided.\n",
   run_question},
  {"map", "Give each cell a tick: its arrival, deadline, slack, danger or travel time", {scenario_operand},
   takes::question | takes::agent | takes::map,
   "Kinds:\n"
   "  arrival   the earliest tick at which the agent can be there\n"
   "  deadline  the last tick at which it can be there and still reach the goal\n"
   "  slack     the deadline less the arrival\n"
   "  danger    the first tick at which a hazard makes the cell deadly\n"
   "  travel    the ticks from there to the goal, with no hazards and every gate open\n\n"
   "The map is for the first agent, unless --agent names another.\n\n"
   "Examples:\n"
   "  sidestep map examples/building_fire.yaml --kind deadline\n"
   "  sidestep map examples/building_fire.yaml --kind slack --csv --png slack.png\n\n"
   "Exit status: 0 every cell is decided, 2 bad input, 3 undecided.\n",
   run_question},
  {"why", "Name the few hazards and gates that make a goal impossible", {scenarios_operand},
   takes::question | takes::agent,
   "The answer is for the first agent, unless --agent names another.\n\n"
   "Example:\n"
   "  sidestep why examples/stealth.yaml --agent porter\n\n"
   "Exit status: 0 the goal can be reached, 1 impossible, 2 bad input, 3 undecided.\n",
   run_question},
  {"stuck", "Find whether an agent can end up alive with no way left to its goal", {scenarios_operand},
   takes::question | takes::agent,
   "The answer is the earliest tick at which that can happen, with a plan that leads there.\n\n"
   "Example:\n"
   "  sidestep stuck examples/heist.yaml\n\n"
   "Exit status: 0 no agent can get stuck, 1 one can, 2 bad input, 3 undecided.\n",
   run_question},
  {"fleet", "Plan collision-free routes for all agents", {scenario_operand},
   takes::question | takes::fleet,
   "The first plans need not be the cheapest. --improve and --improve-seconds go on\n"
   "looking; a limit or Ctrl-C then ends that, and the best plans are printed.\n"
   "A fleet that is not found names the few agents that are to blame.\n\n"
   "Examples:\n"
   "  sidestep fleet examples/warehouse.yaml\n"
   "  sidestep fleet examples/warehouse.yaml --improve 100\n"
   "  sidestep fleet examples/warehouse.yaml --format lacam\n\n"
   "Exit status: 0 found, 1 impossible, 2 bad input, 3 undecided.\n",
   run_question},
  {"dispatch", "Run a fleet that keeps taking jobs, and sum up how well it works", {scenario_operand},
   takes::question | takes::dispatch,
   "--ticks is required. The plans are safe, but need not be the best. A limit or Ctrl-C\n"
   "ends the run early, and what was done until then is printed.\n\n"
   "Example:\n"
   "  sidestep dispatch examples/depot.yaml --ticks 200\n\n"
   "Exit status: 0 all the ticks were run, 2 bad input, 3 undecided.\n",
   run_question},
  {"check", "Replay anyone's plans, and name the first fault",
   {scenario_operand, {"RESULT", "A result, or a MAPF solver's plans; - is standard input"}},
   takes::question | takes::agent | takes::check,
   "Example:\n"
   "  sidestep solve examples/heist.yaml --json | sidestep check examples/heist.yaml -\n\n"
   "Exit status: 0 valid, 1 invalid, 2 bad input, 3 undecided.\n",
   run_check},
  {"view", "Watch a scenario or a result in the browser",
   {scenario_operand, {"RESULT", "Plans to show and check; without it, they are sought", false}},
   takes::pictures | takes::limits | takes::other_files | takes::agent | takes::view,
   "The page goes to a temporary file, unless --html names one. BROWSER chooses the browser.\n\n"
   "Example:\n"
   "  sidestep view examples/stealth.yaml\n\n"
   "Exit status: 0 the page was made, 2 bad input, 3 a limit was reached.\n",
   run_view},
  {"convert", "Print any file that Sidestep reads as a scenario, in YAML or JSON",
   {Operand{"FILE", scenario_operand.help}},
   takes::json | takes::stats | takes::limits | takes::other_files | takes::convert,
   "Examples:\n"
   "  sidestep convert examples/building_fire.yaml --json\n"
   "  sidestep solve examples/dungeon.yaml --json | sidestep convert examples/dungeon.yaml --resume - --tick 20\n\n"
   "Exit status: 0 done, 2 bad input, 3 a limit was reached.\n",
   run_convert},
  {"judge", "Print the exact answer to a contest input",
   {problem_operand, {"FILE", "The input (default: standard input)", false}},
   takes::judge | takes::json | takes::stats | takes::pictures | takes::limits,
   "--json goes with --scenario. A picture shows one case: choose it with --case.\n\n"
   "Examples:\n"
   "  sidestep generate arcade | sidestep judge arcade\n"
   "  sidestep generate nightmare | sidestep judge nightmare --scenario --case 1\n\n"
   "Exit status: 0 whatever the answers, 2 malformed input, 3 a limit was reached.\n",
   run_judge},
  {"generate", "Print a valid contest input that aims at the usual mistakes", {problem_operand},
   takes::generate,
   "Example:\n"
   "  sidestep generate arcade --size 12 --seed 7\n\n"
   "Exit status: 0 done, 2 bad usage.\n",
   run_generate},
  {"stress", "Test your contest solution on generated inputs, and shrink a failure", {problem_operand},
   takes::stress,
   "COMMAND is run without a shell, with each input on its standard input.\n\n"
   "Example:\n"
   "  sidestep stress arcade --runs 200 --out failure.txt -- ./my_solution\n\n"
   "Exit status: 0 every run passed, 1 one failed, 2 bad usage, 3 cancelled.\n",
   run_stress},
});
// clang-format on

}  // namespace

std::span<const Command> commands() { return all_commands; }

}  // namespace sidestep::cli
