// The stages that turn a scenario and its result into a Film.
#pragma once

#include <string>
#include <vector>

#include "render/film.hpp"

namespace sidestep::render {

struct Subject {
  /// Valid, with every agent and hazard named.
  Scenario scenario;
  const Result& result;
  const RenderOptions& options;
  Room room;
  /// For each agent, its answer or null.
  std::vector<const Answer*> answers{};
  /// Set if `why` was asked, or was run because the followed agent cannot arrive.
  std::optional<Explanation> why{};
  /// The agent that the picture follows, if there are any.
  std::size_t followed = 0;
  /// The followed agent's nearest approach, if `why` was run for the picture.
  std::optional<Closest> closest{};
  /// The last tick of the plans, or the fault's.
  Tick plans_end = 0;
  /// Whether the film ends there. If not, the wave and the hazards are the story.
  bool plans_tell_all = false;
};

/// What an agent is shown doing.
struct Outing {
  std::span<const Step> steps{};
  /// The last tick for which the result vouches.
  Tick through = 0;
  /// Set if the steps lead only as near to the goal as can be.
  const Closest* closest = nullptr;
};

[[nodiscard]] Outing outing_of(const Subject& subject, std::size_t agent);

/// Runs the extra searches: sets the subject's `why`, and the film's studies.
void study_agents(Subject& subject, Film& film);

/// Sets the film's onsets.
void add_onsets(const Subject& subject, Film& film);

/// Ticks that show what the hazards do: a lap of each, and every advance of a spread. Requires the onsets.
[[nodiscard]] std::vector<Interval> hazard_moments(const Subject& subject, const Film& film);

/// Each requires the reel. Agents come first.
void add_agents(const Subject& subject, Film& film);
void add_hazards(const Subject& subject, Film& film);

/// Sets the verdict, headline and detail.
void add_captions(const Subject& subject, Film& film);
[[nodiscard]] std::string status_of(const Subject& subject, std::size_t agent);

/// The floor among `cells`, so that a goal such as the map's edge shows its doors. A vast area is left as it is.
[[nodiscard]] Shape floor_shape(const Cells& cells, const Grid& grid);

/// Appends a cell to a line, dropping the point before it if that is no corner.
void extend_route(std::vector<Cell>& route, Cell cell);

}  // namespace sidestep::render
