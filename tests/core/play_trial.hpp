// The parts of a trial that concern a game under way: resuming, fleeing and editing. The judges throw Mismatch.
#pragma once

#include <optional>
#include <string>

#include "core/trial.hpp"
#include "reference/dangers.hpp"

namespace sidestep::trials {

/// For `solve`, that resuming the first agent once, or again and again, never changes its arrival. The rest of each
/// plan must pass `check`. With `dangers`, the brute force must agree too.
void judge_resuming(const Trial& trial, const World& world, reference::Dangers* dangers, Planner& planner);

/// The option `ticks` of a trial.
[[nodiscard]] inline Tick ticks_to_flee(const Trial& trial) { return static_cast<Tick>(trial.damage_seed % 23); }

/// For `survive` with plans: one that is for ever runs so long, stands still if that is safe, and ends where the agent
/// can still last for ever.
void judge_flights(const Trial& trial, const World& world, reference::Dangers& dangers, const Result& result);

/// The trial with its edits made by the rules, beside the same edits of `first`, which is its scenario's world.
struct EditedTrial {
  Trial trial;
  World world;
};

/// After none of the edits, after one, and so on. A hazard that the world drops must be over, and leaves the trial too.
[[nodiscard]] std::vector<EditedTrial> edited_trials(const Trial& trial, const World& first);

/// `disagreement`, for a trial with edits.
[[nodiscard]] std::optional<std::string> edit_disagreement(const Trial& trial, const World& first, Planner& planner);

/// Each edit's tick, cells and removals, and what it adds as the parts of a scenario file.
[[nodiscard]] std::string edits_text(const Trial& trial);

}  // namespace sidestep::trials
