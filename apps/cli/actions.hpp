// What each command does. Bad input throws InputError; a limit outside a search throws LimitReached.
#pragma once

#include "command.hpp"

namespace sidestep::cli {

/// solve, meet, latest, survive, margin, map, why and fleet.
Exit run_question(const Settings& settings);
Exit run_check(const Settings& settings);
Exit run_convert(const Settings& settings);
Exit run_view(const Settings& settings);

Exit run_judge(const Settings& settings);
Exit run_generate(const Settings& settings);
Exit run_stress(const Settings& settings);

}  // namespace sidestep::cli
