// Phrases that several reports share.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/result.hpp"

namespace sidestep::terminal {

/// "1 step", "2 steps".
[[nodiscard]] std::string counted(std::int64_t count, std::string_view noun);

/// "a, b and c", safe on a terminal.
[[nodiscard]] std::string listed(const std::vector<std::string>& names);

/// "the time limit (--max-seconds) was reached", with the tick through which nothing exists if there is one.
[[nodiscard]] std::string stopped_by(Limit limit, Tick searched_through = -1);

/// A word that a shell reads back as it is, safe on a terminal.
[[nodiscard]] std::string shell_word(std::string_view word);

/// Joins phrases with `gap` into lines of at most `columns`, where no one phrase is longer.
[[nodiscard]] std::string flowed(const std::vector<std::string>& phrases, std::string_view gap, int columns);

}  // namespace sidestep::terminal
