// Replays and pictures (sidestep::render). Each function returns a whole file's bytes.
#pragma once

#include <optional>
#include <string>

#include "sidestep/check.hpp"
#include "sidestep/options.hpp"
#include "sidestep/result.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

struct RenderOptions {
  /// Shown above the picture; usually the scenario file's name.
  std::string title{};
  /// What `check` found. The picture marks it, and a replay opens at its tick.
  std::optional<Fault> fault{};
  /// The extra searches (the wave, heat maps, blockers) each have a fixed share of work, and keep to these as well.
  /// What is cut short is left out, and the picture says so. `limits.agent` names the agent that they follow.
  Options limits{};
  /// The result has been through `check`. Without a `fault` the picture calls its plans valid, and repeats none of its
  /// other claims.
  bool checked = false;
  /// Heat maps are in seconds, which needs the scenario to have a frame.
  bool seconds = false;
  /// Without the extra searches, a picture shows only what the result holds, and is much quicker to make.
  bool searches = true;
};

// A result without agents or cells, `Result{}`, shows the scenario alone. Plans need not be valid.
// Each throws InputError if the scenario breaks a rule or the result does not belong to it,
// and LimitReached only if the call is cancelled.

/// An interactive replay: one page that works offline.
[[nodiscard]] std::string to_html(const Scenario& scenario, const Result& result, const RenderOptions& options = {});

/// A looping animation without scripts, which plays inside an <img>.
[[nodiscard]] std::string to_svg(const Scenario& scenario, const Result& result, const RenderOptions& options = {});

/// A still of the routes or the heat map.
[[nodiscard]] std::string to_png(const Scenario& scenario, const Result& result, const RenderOptions& options = {});

}  // namespace sidestep
