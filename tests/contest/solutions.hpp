// Solutions of the two problems as a contestant would write them, each with mistakes that can be switched on.
#pragma once

#include <string>

namespace sidestep::contest::solutions {

enum class ArcadeMistake { none, few_visits, stands_still, deadly_swaps };
enum class NightmareMistake { none, ghosts_move_last, slow_boy, remembers_ghosts };

[[nodiscard]] std::string arcade(const std::string& input, ArcadeMistake mistake);
[[nodiscard]] std::string nightmare(const std::string& input, NightmareMistake mistake);

}  // namespace sidestep::contest::solutions
