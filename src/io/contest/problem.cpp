#include "io/contest/problem.hpp"

#include "io/text/text.hpp"
#include "sidestep/error.hpp"

namespace sidestep::contest {

const Problem& problem_named(std::string_view name) {
  for (const Problem* problem : {&nightmare, &arcade}) {
    if (formats::same_word(name, problem->name)) {
      return *problem;
    }
  }
  throw InputError("the problem is nightmare or arcade, not " + formats::in_quotes(name));
}

std::string answer_line(const Problem& problem, const Result& result) {
  return result.tick ? std::to_string(*result.tick) : std::string(problem.no_answer);
}

Result solve_puzzle(const Problem& problem, const Puzzle& puzzle, const Options& options) {
  Result result;
  problem.read(problem.write({puzzle}), {},
               [&](Scenario&& scenario) { result = Planner{}.ask(std::move(scenario), problem.question, options); });
  if (result.limit) {
    throw LimitReached(*result.limit);
  }
  return result;
}

std::string expected_output(const Problem& problem, const Input& input, const Options& options) {
  std::string output;
  for (const Puzzle& puzzle : input) {
    output += answer_line(problem, solve_puzzle(problem, puzzle, options)) + '\n';
  }
  return output;
}

}  // namespace sidestep::contest
