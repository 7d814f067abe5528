// The commands and their options, as tables.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sidestep::cli {

struct Settings;

/// With `unwritten`, the process for one of several files tells the run to stop. The run itself never ends so.
enum class Exit { found, impossible, bad_input, undecided, unwritten };

/// Sets of options. A command takes each set that it names.
namespace takes {
inline constexpr unsigned json = 1U << 0U;
inline constexpr unsigned stats = 1U << 1U;
inline constexpr unsigned pictures = 1U << 2U;
inline constexpr unsigned limits = 1U << 3U;
inline constexpr unsigned other_files = 1U << 4U;
inline constexpr unsigned agent = 1U << 5U;
inline constexpr unsigned solve = 1U << 6U;
inline constexpr unsigned map = 1U << 7U;
inline constexpr unsigned fleet = 1U << 8U;
inline constexpr unsigned view = 1U << 9U;
inline constexpr unsigned judge = 1U << 10U;
inline constexpr unsigned generate = 1U << 11U;
inline constexpr unsigned stress = 1U << 12U;
inline constexpr unsigned survive = 1U << 13U;
inline constexpr unsigned dispatch = 1U << 14U;
inline constexpr unsigned convert = 1U << 15U;
inline constexpr unsigned check = 1U << 16U;
inline constexpr unsigned question = json | stats | pictures | limits | other_files;
}  // namespace takes

struct Flag {
  unsigned set;
  std::string_view name;
  /// What the help calls its value; empty if it takes none.
  std::string_view value;
  std::string_view help;
  /// Throws InputError, saying what was expected, for a bad value.
  void (*apply)(Settings& settings, const std::string& value);
};

struct Operand {
  std::string_view name{};
  std::string_view help{};
  bool required = true;
  bool repeats = false;
};

struct Command {
  std::string_view name;
  std::string_view summary;
  /// Those without a name are unused.
  std::array<Operand, 2> operands;
  unsigned sets;
  /// The end of its help: examples, and what the exit status means.
  std::string_view notes;
  Exit (*run)(const Settings& settings);
};

/// An option as it was given.
struct Choice {
  const Flag* flag;
  std::string value;
};

struct Arguments {
  /// Set if the help was asked for; then nothing else is.
  std::string help{};
  std::vector<std::string> operands{};
  std::vector<Choice> choices{};
};

[[nodiscard]] std::span<const Command> commands();
[[nodiscard]] std::span<const Flag> flags();

/// Sorts the words that follow the command's name. Throws InputError.
[[nodiscard]] Arguments parse_arguments(const Command& command, std::vector<std::string> words);

}  // namespace sidestep::cli
