// Other tools' files: MovingAI, MAPF plans, libMultiRobotPlanning, ROS, Tiled and LDtk, each recognised by its content.
//
// A reader returns nothing if the content is not its own, and throws InputError if it is but cannot be read. `name`
// is what messages call the file; files that it names are sought beside it. `text` is UTF-8, already decoded.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/formats.hpp"

namespace sidestep::foreign {

/// Explains what to give instead if `bytes` are an image, such as a ROS map's PGM. Call it before decoding them.
void refuse_image(std::string_view bytes, const std::filesystem::path& name);

/// A map in a format that is neither YAML nor JSON. Costs a glance at the first lines if it is none of them.
/// Applies every option except `paths`, and refuses those that the format has no use for.
/// What comes back is valid, and named.
[[nodiscard]] std::optional<Scenario> read_scenario_text(std::string_view text, const std::filesystem::path& name,
                                                         const LoadOptions& options);

/// The same for the formats that are YAML or JSON, told apart by their top keys.
/// Call it on a document that has no `sidestep` key.
[[nodiscard]] std::optional<Scenario> read_scenario_tree(std::string_view text, const std::filesystem::path& name,
                                                         const LoadOptions& options);

/// Throws InputError if any option but `paths` is set: none applies to a scenario whose map is inline.
void refuse_map_options(const std::filesystem::path& name, const LoadOptions& options);

/// Adds the plans in `options.paths`, if set, as named movers that stay where they end. Works on any scenario.
void add_paths(Scenario& scenario, const LoadOptions& options);

/// A MAPF solver's plans as a `fleet` result for the scenario's agents. If the scenario has no agents, the plans keep
/// their own names; see agents_of(). Call it on a file that is not a Sidestep result.
[[nodiscard]] std::optional<Result> read_plans(std::string_view text, const std::filesystem::path& name,
                                               const Scenario& scenario);

/// For checking plans against a bare map: agents that start where the plans start and stay where they end.
[[nodiscard]] std::vector<Agent> agents_of(const Result& result);

enum class PlanFormat { eecbs, lns2, lacam, lmrp };

/// A found `fleet` result as that solver writes it. These formats have every robot present from tick 0 and for ever:
/// throws InputError if an agent starts later, and see plan_caveat().
[[nodiscard]] std::string write_plans(const Result& result, PlanFormat format);

/// A warning if the written plans will mean more than was planned: `touch` agents stay on their goals there.
[[nodiscard]] std::optional<std::string> plan_caveat(const Scenario& scenario);

}  // namespace sidestep::foreign
