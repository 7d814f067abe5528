// The contest problems. Each case of an input becomes an ordinary scenario and question.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "io/contest/puzzle.hpp"
#include "io/contest/random.hpp"
#include "io/contest/scanner.hpp"
#include "sidestep/planner.hpp"

namespace sidestep::contest {

struct ReadOptions {
  /// What messages call the input.
  std::string name = "<input>";
  /// The number of the first row and column, where the input has coordinates.
  int origin = 1;
};

/// Receives the cases in order, each as soon as it is read.
using CaseHandler = std::function<void(Scenario&&)>;

struct Problem {
  std::string_view name;
  Question question;
  /// What a judge expects where the question is impossible.
  std::string_view no_answer;
  Alphabet alphabet;
  /// The statement's bounds on a map's sides.
  int least_side;
  int greatest_side;
  /// The most cases in a generated input.
  int cases;

  /// Takes any size within Sidestep's own limits. Throws InputError.
  void (*read)(std::string_view text, const ReadOptions& options, const CaseHandler& on_case);
  std::string (*write)(const Input& input);
  /// Whether the case is one that the statement allows.
  bool (*keeps_promises)(const Puzzle& puzzle);
  /// A case of this size that keeps the promises and aims at the usual mistakes.
  Puzzle (*invent)(Random& random, int width, int height);
};

/// HDU 3085: two people meet before spreading ghosts catch them.
extern const Problem nightmare;
/// Nowcoder 201961: a player who cannot stand still passes pacing zombies.
extern const Problem arcade;

// What arcade's statement promises.
inline constexpr int shortest_track = 2;
inline constexpr int longest_track = 10;
inline constexpr std::size_t most_zombies = 50;

/// In any letter case. Throws InputError.
[[nodiscard]] const Problem& problem_named(std::string_view name);

/// The line that a judge expects, without its end. Requires a decided result.
[[nodiscard]] std::string answer_line(const Problem& problem, const Result& result);

/// The answers to a generated input, a line each. Throws LimitReached.
[[nodiscard]] std::string expected_output(const Problem& problem, const Input& input, const Options& options = {});

/// The decided result of one generated case. Throws LimitReached.
[[nodiscard]] Result solve_puzzle(const Problem& problem, const Puzzle& puzzle, const Options& options = {});

}  // namespace sidestep::contest
