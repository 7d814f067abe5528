// The searches that a picture runs for itself: blockers, waves and heat maps. Each has a fixed share of work.
#include <fmt/format.h>

#include <algorithm>

#include "core/model/validate.hpp"
#include "planner/watch.hpp"
#include "show/scene/markup.hpp"
#include "show/scene/scene_source.hpp"
#include "show/words/words.hpp"
#include "sidestep/error.hpp"

namespace sidestep::render {
namespace {

/// With more agents than this, only the followed one has layers.
constexpr std::size_t most_with_layers = 4;
/// The first that fails has the whole of `shares_for_why`, and the others as much among them.
constexpr std::size_t most_explained = 16;

constexpr double shares_for_why = 3;
constexpr double shares_for_wave = 2;
constexpr double shares_for_map = 1;

Result ask(SceneSource& source, std::size_t agent, Question question, double shares) {
  Result result =
      ask_within(source.world(), source.scenario.agents[agent], question, source.work(shares), source.limits());
  if (result.limit == Limit::cancelled) {
    throw LimitReached(Limit::cancelled);
  }
  return result;
}

HeatMap heat_map_of(const SceneSource& source, const Scene& scene, const Result& result, int agent) {
  const TickMap& map = *report::map_of(result);
  return {result.question, Table::of(scene.raster.sample(map.ticks, source.scenario.grid), TickMap::none),
          map_caption(source, result.question, map, agent), source.unit};
}

bool has_floor(const SceneSource& source, const Cells& cells) {
  return !floor_shape(cells, source.scenario.grid).empty();
}

/// The ticks for which a wave is watched: at least to `first`, and at most to `last`.
void add_wave(SceneSource& source, Scene& scene, AgentLayers& layers, Interval ends, double weight) {
  Agent agent = source.scenario.agents[layers.agent];
  agent.goal = {};  // It plays no part, and may be a wall.
  const Options limits = source.limits();
  const WaveLog& wave =
      layers.wave.emplace(source.world(), agent, scene.raster, ends.first, std::min(ends.last, limits.max_ticks),
                          source.capacity.flips / scene.layers.size(), limits, source.work(shares_for_wave * weight));
  if (wave.known_through() < ends.last) {
    const char* const cause = wave.end() == WaveLog::End::stale ? "by then it had long reached no new cell"
                              : wave.end() == WaveLog::End::size
                                  ? "the rest is left out for size"
                                  : "following it reached a limit on work, time or memory";
    scene.notes.push_back(
        fmt::format("The wave of {} ends at tick {}: {}.", agent.name, grouped(wave.known_through()), cause));
  }
}

void add_heat_maps(SceneSource& source, Scene& scene, AgentLayers& layers, double weight) {
  using enum Question;
  const Agent& agent = source.scenario.agents[layers.agent];
  std::vector<std::string> left_out;
  std::vector<std::string> partial;
  for (const Question kind : {arrival, deadline, slack, danger, travel}) {
    const bool is_known = !layers.maps.empty() && layers.maps.front().kind == kind;
    if (is_known || (kind == danger ? source.scenario.hazards.empty() : kind != arrival && agent.goal.empty())) {
      continue;
    }
    Result result;
    try {
      result = ask(source, layers.agent, kind, shares_for_map * weight);
    } catch (const InputError&) {
      continue;  // The planner refuses slack where it would mislead.
    }
    const TickMap* const map = report::map_of(result);
    const auto has_value = [](Tick tick) { return tick > TickMap::undecided; };
    const bool tells = result.cells || (map != nullptr && std::ranges::any_of(map->ticks, has_value));
    if (tells) {
      layers.maps.push_back(heat_map_of(source, scene, result, layers.agent));
    }
    if (!result.cells) {
      (tells ? partial : left_out).emplace_back(report::map_name(kind));
    }
  }
  for (const auto& [kinds, state] : {std::pair{partial, "Only partly settled"}, std::pair{left_out, "Not settled"}}) {
    if (!kinds.empty()) {
      scene.notes.push_back(fmt::format("{} within the limits: the {} map{} of {}.", state, report::listed(kinds),
                                        kinds.size() == 1 ? "" : "s", agent.name));
    }
  }
}

void choose_agents(const SceneSource& source, Scene& scene) {
  const std::size_t agents = source.scenario.agents.size();
  const int followed = agents == 0 ? absent : static_cast<int>(source.followed);
  scene.layers.push_back({.agent = followed});
  if (report::map_of(source.result) != nullptr) {
    scene.layers.front().maps.push_back(heat_map_of(source, scene, source.result, followed));
  }
  const Question question = source.result.question;
  const bool wanted = (source.capacity.interactive && question != Question::dispatch) || question == Question::meet;
  if (wanted && agents > most_with_layers) {
    scene.notes.push_back("For size, only " + source.scenario.agents[source.followed].name +
                          " has a wave and heat maps, as if there were no other agents.");
  }
  for (int agent = 0; wanted && agents <= most_with_layers && agent < static_cast<int>(agents); ++agent) {
    if (agent != followed) {
      scene.layers.push_back({.agent = agent});
    }
  }
}

/// False if a limit left it unexplained.
bool explain(SceneSource& source, std::size_t agent, double weight) {
  Result found{.verdict = Verdict::found};
  const bool finished = within_limits([&] { found = ask(source, agent, Question::why, shares_for_why * weight); });
  if (found.verdict != Verdict::impossible) {
    return finished && !found.limit;
  }
  Answer& explained = (source.explained[agent] = std::move(found)).agents.front();
  if (source.answers[agent]->closest) {
    explained = *source.answers[agent];
  }
  source.answers[agent] = &explained;
  return true;
}

}  // namespace

void explain_failures(SceneSource& source, Scene& scene) {
  using enum Question;
  const Question question = source.result.question;
  if (!source.options.searches || source.options.checked || source.options.fault ||
      (question != solve && question != latest && question != margin)) {
    return;
  }
  std::vector<std::size_t> failing;
  for (std::size_t agent = 0; agent < source.answers.size(); ++agent) {
    const Answer* const answer = source.answers[agent];
    if ((agent == source.followed || source.capacity.interactive) && answer != nullptr &&
        answer->verdict == Verdict::impossible && answer->reason.empty() &&
        has_floor(source, source.scenario.agents[agent].goal)) {
      failing.insert(agent == source.followed ? failing.begin() : failing.end(), agent);
    }
  }
  const std::size_t tried = std::min(failing.size(), most_explained);
  std::vector<std::string> unexplained;
  for (std::size_t i = 0; i < failing.size(); ++i) {
    if (i >= tried || !explain(source, failing[i], i == 0 ? 1 : 1 / static_cast<double>(tried - 1))) {
      unexplained.push_back(source.scenario.agents[failing[i]].name);
    }
  }
  if (!unexplained.empty()) {
    scene.notes.push_back(
        fmt::format("What blocks the way of {} is not marked: finding it reached a limit on work, time or memory.",
                    report::listed(unexplained)));
  }
}

void add_layers(SceneSource& source, Scene& scene) {
  choose_agents(source, scene);
  if (!source.options.searches || source.scenario.agents.empty() || source.capacity.flips == 0 ||
      source.result.question == Question::dispatch || (!source.capacity.interactive && featured_waves(scene).empty())) {
    return;
  }
  const std::optional<Explanation> why = source.why(source.followed);
  const Tick death = why ? why->survives_through.value_or(forever) : forever;
  Interval ends{std::max(source.least_end, death == forever ? 0 : death),
                source.plans_tell_all ? source.least_end : forever};
  const bool finished = within_limits([&] {
    for (AgentLayers& layers : scene.layers) {
      if (const Agent& agent = source.scenario.agents[layers.agent];
          !agent.radius && wall_under(agent, source.scenario.grid)) {
        continue;
      }
      const double weight = &layers == scene.layers.data() ? 1 : 1 / static_cast<double>(scene.layers.size());
      add_wave(source, scene, layers, ends, weight);
      // No wave may settle before the others have, or it would vanish while the replay runs on.
      ends.first = std::max(ends.first, last_of(layers.wave->moments()));
      if (layers.wave->end() == WaveLog::End::stale) {
        ends.last = std::min(ends.last, layers.wave->known_through());
      }
      if (source.capacity.interactive) {
        add_heat_maps(source, scene, layers, weight);
      }
    }
  });
  if (!finished) {
    scene.notes.emplace_back("The wave and heat maps are left out: preparing for them reached a limit.");
  }
}

}  // namespace sidestep::render
