#include "io/contest/stress.hpp"

#include <gtest/gtest.h>

#include "contest/solutions.hpp"
#include "io/contest/invent.hpp"
#include "sidestep/error.hpp"

namespace sidestep::contest {
namespace {

using solutions::ArcadeMistake;
using solutions::NightmareMistake;

Solution solution_with(ArcadeMistake mistake) {
  return [mistake](const std::string& input) { return Execution{.output = solutions::arcade(input, mistake)}; };
}

Solution solution_with(NightmareMistake mistake) {
  return [mistake](const std::string& input) { return Execution{.output = solutions::nightmare(input, mistake)}; };
}

TEST(Generate, KeepsThePromisesAndGivesBothAnswers) {
  for (const Problem* problem : {&nightmare, &arcade}) {
    Random random(1);
    int possible = 0;
    for (int run = 0; run < 100; ++run) {
      const int size = problem->least_side + run % 20;
      const Puzzle puzzle = generate(*problem, random, size).at(0);
      ASSERT_TRUE(problem->keeps_promises(puzzle) && puzzle.has_sides_within(size, size)) << problem->write({puzzle});
      possible += solve_puzzle(*problem, puzzle).tick ? 1 : 0;
    }
    EXPECT_GT(possible, 40) << problem->name;
    EXPECT_LT(possible, 95) << problem->name;
  }
}

TEST(Generate, RefusesSizesOutsideThePromises) {
  Random random(1);
  EXPECT_THROW(static_cast<void>(generate(arcade, random, 2)), InputError);
  EXPECT_THROW(static_cast<void>(generate(arcade, random, 501)), InputError);
}

TEST(Stress, AccusesNoRightSolution) {
  const StressOptions options{.runs = 120, .size = 16};
  EXPECT_FALSE(stress(arcade, solution_with(ArcadeMistake::none), options));
  EXPECT_FALSE(stress(nightmare, solution_with(NightmareMistake::none), options));
}

TEST(Stress, CatchesAndShrinksEachArcadeMistake) {
  for (const auto mistake : {ArcadeMistake::few_visits, ArcadeMistake::stands_still, ArcadeMistake::deadly_swaps}) {
    const std::optional<Failure> failure = stress(arcade, solution_with(mistake), {.runs = 100});
    ASSERT_TRUE(failure) << static_cast<int>(mistake);
    EXPECT_LE(failure->cells, 40) << failure->input;
    EXPECT_EQ(failure->expected, solutions::arcade(failure->input, ArcadeMistake::none) + '\n');
    EXPECT_NE(failure->expected, solutions::arcade(failure->input, mistake) + '\n');
  }
}

TEST(Stress, CatchesAndShrinksEachNightmareMistake) {
  for (const auto mistake :
       {NightmareMistake::ghosts_move_last, NightmareMistake::slow_boy, NightmareMistake::remembers_ghosts}) {
    const std::optional<Failure> failure = stress(nightmare, solution_with(mistake), {.runs = 100});
    ASSERT_TRUE(failure) << static_cast<int>(mistake);
    EXPECT_LE(failure->cells, 40) << failure->input;
    EXPECT_EQ(failure->input.front(), mistake == NightmareMistake::remembers_ghosts ? '2' : '1');
    EXPECT_NE(failure->expected, solutions::nightmare(failure->input, mistake));
  }
}

TEST(Stress, ACrashDoesNotShrinkIntoAWrongAnswer) {
  const auto solution = [calls = 0](const std::string&) mutable {
    return ++calls == 1 ? Execution{.end = Execution::End::signalled, .code = 11} : Execution{.output = "-5"};
  };
  const std::optional<Failure> failure = stress(arcade, solution);
  ASSERT_TRUE(failure);
  EXPECT_EQ(failure->kind, Failure::Kind::crash);
  EXPECT_EQ(failure->cells, failure->first_cells);
}

TEST(Stress, CancellingTheShrinkingKeepsTheFailure) {
  const auto solution = [calls = 0](const std::string&) mutable {
    return ++calls == 1 ? Execution{.output = "-5"} : throw LimitReached(Limit::cancelled);
  };
  EXPECT_EQ(stress(arcade, solution).value().run, 1);
}

TEST(Shrink, OffersOnlyValidInputsAndReachesTheLeastSize) {
  for (const Problem* problem : {&nightmare, &arcade}) {
    Random random(2);
    const Input least = shrink(*problem, generate(*problem, random, 30), [&](const Input& input) {
      EXPECT_TRUE(problem->keeps_promises(input.at(0)));
      return true;
    });
    EXPECT_LE(least.at(0).width() * least.at(0).height(), 12) << problem->write(least);
  }
}

}  // namespace
}  // namespace sidestep::contest
