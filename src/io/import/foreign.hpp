// Other tools' plans, as the front ends use them.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sidestep/formats.hpp"

namespace sidestep::foreign {

struct ResultFile {
  Result result;
  /// If the scenario has no agents, those that the file speaks of.
  std::vector<Agent> agents;
};

/// As load_result(). If the scenario has no agents, it gains those that the file speaks of.
[[nodiscard]] Result load_plans(const std::filesystem::path& file, Scenario& scenario, const LoadOptions& options = {});
/// As parse_result(), with those agents.
[[nodiscard]] ResultFile parse_plans(std::string_view content, const Scenario& scenario,
                                     const std::filesystem::path& name = "<input>", const LoadOptions& options = {});

/// For checking plans against a bare map: agents that start where the plans start and stay where they end.
[[nodiscard]] std::vector<Agent> agents_of(const Result& result);

enum class PlanFormat { eecbs, lns2, lacam, lmrp };
inline constexpr std::array<std::string_view, 4> plan_formats{"eecbs", "lns2", "lacam", "lmrp"};

/// A found `fleet` result for `agents` as that solver writes it. Throws InputError if it would be too long, or at what
/// it cannot say: a link, parking, an arrival after the last step, a way over the goal of an agent that has
/// vanished there or, but for `lmrp`, a late start.
[[nodiscard]] std::string write_plans(const Result& result, PlanFormat format, std::span<const Agent> agents = {});

/// A warning if the written plans will mean more than was planned: `touch` agents stay on their goals there.
/// Where that would make two collide, write_plans() refuses.
[[nodiscard]] std::optional<std::string> plan_caveat(const Scenario& scenario);

}  // namespace sidestep::foreign
