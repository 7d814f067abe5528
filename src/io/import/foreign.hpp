// Other tools' files: MovingAI, MAPF plans, libMultiRobotPlanning, ROS, Tiled and LDtk, each recognised by its content.
//
// A reader returns nothing if the content is not its own, and throws InputError if it is but cannot be read.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "io/document/document.hpp"
#include "io/document/loader.hpp"
#include "io/text/source.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::foreign {

/// Whether the bytes are an image. Call it before decoding them.
[[nodiscard]] bool is_picture(const formats::Source& bytes);

/// A plain picture as a map, by the option `resolution` or else `cell_size`.
[[nodiscard]] Scenario read_picture(const formats::Source& bytes, formats::Loader& loader);

/// A map in a format that is neither YAML nor JSON. Costs a glance at the first lines if it is none of them.
/// Applies every option except `paths`, and refuses those that the format has no use for.
/// What comes back is valid and named, and its warnings have been given.
[[nodiscard]] std::optional<Scenario> read_scenario_text(const formats::Source& text, formats::Loader& loader);

/// The same for the formats that are YAML or JSON, told apart by their top keys.
/// Call it on a document that has no `sidestep` key.
[[nodiscard]] std::optional<Scenario> read_scenario_tree(formats::Node root, formats::Loader& loader);

/// Throws InputError if any option but `paths` is set: none applies to a scenario whose map is inline.
void refuse_map_options(const formats::Source& source, const LoadOptions& options);

/// Adds the plans in the option `paths`, if set, as named movers that stay where they end. Works on any scenario.
void add_paths(Scenario& scenario, formats::Loader& loader);

struct ResultFile {
  Result result;
  /// If the scenario has no agents, those that the file speaks of.
  std::vector<Agent> agents;
};

/// For checking plans against a bare map: agents that start where the plans start and stay where they end.
[[nodiscard]] std::vector<Agent> agents_of(const Result& result);

enum class PlanFormat { eecbs, lns2, lacam, lmrp };

/// A found `fleet` result for `agents` as that solver writes it. Throws InputError if it would be too long, or at what
/// it cannot say: a link, parking, an arrival after the last step, a way over the goal of an agent that has
/// vanished there or, but for `lmrp`, a late start.
[[nodiscard]] std::string write_plans(const Result& result, PlanFormat format, std::span<const Agent> agents = {});

/// A warning if the written plans will mean more than was planned: `touch` agents stay on their goals there.
/// Where that would make two collide, write_plans() refuses.
[[nodiscard]] std::optional<std::string> plan_caveat(const Scenario& scenario);

}  // namespace sidestep::foreign
