#include "show/scene/scene.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <unordered_map>

#include "core/model/limits.hpp"
#include "core/model/robot.hpp"
#include "core/model/validate.hpp"
#include "show/scene/markup.hpp"
#include "show/scene/scene_source.hpp"
#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::render {
namespace {

Scenario named_copy(Scenario scenario) {
  if (scenario.grid.width() == 0) {
    throw InputError("the scenario has no map");
  }
  assign_names(scenario.agents);
  for (Agent& agent : scenario.agents) {
    validate(agent, scenario.grid, scenario.robot_radius, {.start = true, .goal = true});
    agent = with_body(std::move(agent), scenario.robot_radius);
  }
  name_and_validate_world(scenario);
  name_and_validate_jobs(scenario);
  return scenario;
}

void require_fitting_map(const TickMap& map, const Grid& grid) {
  if (map.width != grid.width() || map.height != grid.height() ||
      map.ticks.size() != static_cast<std::size_t>(map.width) * map.height) {
    throw InputError("the result's table of cells is not the size of the scenario's map");
  }
}

/// Pairs answers with agents, and follows the agent at fault, else the one named, else a culprit or one that fails.
void match_answers(SceneSource& source) {
  std::unordered_map<std::string_view, std::size_t> index_of;
  for (const Agent& agent : source.scenario.agents) {
    index_of.emplace(agent.name, index_of.size());
  }
  const auto find = [&](const std::string& name) {
    const auto entry = index_of.find(name);
    if (entry == index_of.end()) {
      throw InputError("the scenario has no agent named \"" + name + "\"");
    }
    return entry->second;
  };
  const std::vector<Answer>& answers = source.result.agents;
  source.answers.resize(index_of.size());
  for (const Answer& answer : answers) {
    const std::size_t agent = find(answer.name);
    source.answers[agent] = &answer;
    if (source.result.question == Question::margin) {
      source.scenario.agents[agent].margin =
          answer.steps.empty() ? 0 : std::clamp<Tick>(answer.tick.value_or(0), 0, limits::tick);
    }
  }
  for (const std::string& name : source.result.set_aside) {
    source.scenario.agents[find(name)].at_goal = AtGoal::stay;
  }
  source.culprits = mapped(source.result.culprits, find);
  if (source.options.fault && index_of.contains(source.options.fault->agent)) {
    source.followed = find(source.options.fault->agent);
  } else if (!source.options.limits.agent.empty()) {
    source.followed = find(source.options.limits.agent);
  } else if (!source.culprits.empty()) {
    source.followed = source.culprits.front();
  } else if (!answers.empty()) {
    const bool has_reason = source.result.question == Question::fleet && report::has_reason(source.result);
    const auto typical = std::ranges::find_if(answers, [&](const Answer& answer) {
      return has_reason ? !answer.reason.empty() : answer.verdict == source.result.verdict;
    });
    source.followed = find((typical == answers.end() ? answers.front() : *typical).name);
  }
}

Capacity within_memory(Capacity capacity, std::size_t bytes) {
  capacity.samples = std::min(capacity.samples, std::max<std::size_t>(bytes / 256, 1U << 12U));
  capacity.entries = std::min(capacity.entries, std::max<std::size_t>(bytes / 128, 1U << 14U));
  capacity.flips = std::min(capacity.flips, std::max<std::size_t>(bytes / 128, 1U << 14U));
  return capacity;
}

void add_walls(const Grid& grid, Scene& scene) {
  scene.walls = wall_shares(grid, scene.raster);
  const int block = scene.raster.block;
  for (int i = 0; !scene.floors.empty() && i < std::ssize(scene.walls); ++i) {
    const Cell cell{i % scene.raster.width * block, i / scene.raster.width * block};
    if (scene.walls[i] == solid_wall && report::between_floors(scene.floors, cell)) {
      scene.walls[i] = absent;
    }
  }
  if (block > 1) {
    scene.notes.push_back(
        fmt::format("For size, the map and its layers are drawn in blocks of {0} x {0} cells.", block));
  }
}

void append(std::vector<Interval>& moments, const std::vector<Interval>& more) {
  moments.insert(moments.end(), more.begin(), more.end());
}

std::vector<Interval> plan_moments(const SceneSource& source) {
  std::vector<Interval> moments;
  for (std::size_t agent = 0; agent < source.answers.size(); ++agent) {
    const report::Plan plan = source.plan(agent);
    for (const Step& step : plan.steps) {
      if (!moments.empty() && step.tick > moments.back().last && step.tick - 1 == moments.back().last) {
        moments.back().last = step.tick;
      } else {
        moments.push_back({step.tick, step.tick});
      }
    }
    if (source.is_stuck(agent)) {
      const Tick no_return = std::clamp<Tick>(source.answers[agent]->no_return.value_or(0), 0, plan.through);
      moments.push_back({no_return, no_return});
    }
    if (plan.through != forever) {
      // One who survives is caught in the next tick, which is worth seeing.
      const Answer* const answer = source.answers[agent];
      const bool is_caught = source.result.question == Question::survive && (answer == nullptr || !answer->through);
      moments.push_back({plan.through, plan.through + (is_caught ? 1 : 0)});
    }
  }
  for (const std::vector<Pose>& motion : source.motions) {
    // A slow last step ends after the tick in which it counts.
    const auto rests = static_cast<Tick>(std::ceil(std::clamp(motion.back().time, 0.0, 1e18)));
    moments.push_back({rests, rests});
  }
  if (const auto& fault = source.options.fault) {
    moments.push_back({fault->tick, fault->tick});
  }
  return moments;
}

bool plans_tell_all(const SceneSource& source) {
  const std::vector<Answer>& answers = source.result.agents;
  const auto tells_all = [&](const Answer& answer) {
    const bool ends = answer.through || (answer.verdict == Verdict::found && answer.tick != forever);
    return !answer.steps.empty() && (ends || !source.result.set_aside.empty());
  };
  return source.options.fault || (!answers.empty() && std::ranges::all_of(answers, tells_all));
}

/// A patrol has a position in every frame, so many patrols leave room for fewer frames.
int frames_affordable(const SceneSource& source, const Scene& scene) {
  constexpr std::size_t least = 60;
  std::size_t patrols = 1;
  for (const Hazard& hazard : source.scenario.hazards) {
    const auto* mover = std::get_if<Mover>(&hazard);
    if (mover != nullptr && mover->route.size() > 1 && mover->ending != Ending::stay &&
        mover->ending != Ending::vanish) {
      patrols += (has_area(*mover) ? 3 : 1) + (scene.has_robots ? 2 : 0);
    }
  }
  return static_cast<int>(
      std::min<std::size_t>(source.capacity.frames, std::max(source.capacity.entries / 2 / patrols, least)));
}

/// The fault, the dead end, or the first tick at which all the culprits or a resumed agent are there.
Tick opening_tick(const SceneSource& source) {
  const std::vector<Agent>& agents = source.scenario.agents;
  if (source.options.fault) {
    return source.options.fault->tick;
  }
  if (source.is_stuck(source.followed)) {
    return source.plan(source.followed).through;
  }
  Tick tick = !agents.empty() && agents[source.followed].state != AgentState{} ? agents[source.followed].start_tick : 0;
  for (const std::size_t culprit : source.culprits) {
    tick = std::max(tick, agents[culprit].start_tick);
  }
  return tick;
}

void add_time_axis(const SceneSource& source, Scene& scene) {
  std::vector<Interval> moments = plan_moments(source);
  Tick end = last_of(moments);
  const bool planned = source.plans_tell_all;
  for (const AgentLayers& layers : scene.layers) {
    if (layers.wave) {
      append(moments, planned ? layers.wave->advances() : layers.wave->moments());
    }
  }
  if (!planned) {
    end = std::max(last_of(moments), source.least_end);
    append(moments, hazard_moments(source, scene));
    if (!scene.layers.front().wave) {
      end = last_of(moments);
    }
  }
  const Tick focus = opening_tick(source);
  scene.axis = TimeAxis{std::move(moments), end, frames_affordable(source, scene), focus, source.scenario.since};
  scene.opening_frame = std::min(scene.axis.frame_from(focus), scene.axis.frames() - 1);
  scene.opening_time = scene.opening_frame;
  if (scene.axis.abridged()) {
    scene.notes.push_back("Only " + grouped(scene.axis.frames()) + " ticks fit; the rest are left out for size.");
  }
}

void mark_crowds(Scene& scene) {
  constexpr int most_told_apart = 16;
  std::map<Kind, int> counts;
  for (const Figure& figure : scene.figures) {
    counts[figure.kind] += figure.kind != Kind::badge || figure.labelled ? 1 : 0;
  }
  for (Figure& figure : scene.figures) {
    figure.in_crowd = counts[figure.kind] > most_told_apart;
  }
}

}  // namespace

std::optional<Explanation> SceneSource::why(std::size_t agent) const {
  const auto own = explained.find(agent);
  return own != explained.end() ? own->second.why : agent == followed ? result.why : std::nullopt;
}

report::Plan SceneSource::plan(std::size_t agent) const {
  static const Answer unanswered;
  return report::plan_of(scenario.agents[agent], answers[agent] == nullptr ? unanswered : *answers[agent],
                         result.question);
}

bool SceneSource::is_stuck(std::size_t agent) const {
  return result.question == Question::stuck && !options.fault && agent < answers.size() && answers[agent] != nullptr &&
         answers[agent]->verdict == Verdict::found;
}

const World& SceneSource::world() { return prepared ? *prepared : prepared.emplace(World::of(scenario, limits())); }

Options SceneSource::limits() const {
  Options rest = options.limits;
  rest.max_seconds = std::max(rest.max_seconds - clock.elapsed_seconds(), 0.0);
  rest.agent.clear();
  rest.plans = true;
  return rest;
}

std::uint64_t SceneSource::work(double shares) const {
  constexpr double on_any_map = 5e6;
  constexpr double for_each_cell = 30;
  return static_cast<std::uint64_t>(shares *
                                    (on_any_map + for_each_cell * scenario.grid.width() * scenario.grid.height()));
}

Scene build_scene(const Scenario& scenario, const Result& result, const RenderOptions& options, Capacity capacity) {
  SceneSource source{named_copy(scenario), result, options, within_memory(capacity, options.limits.max_memory)};
  const Grid& grid = source.scenario.grid;
  if (const TickMap* const map = report::map_of(result)) {
    require_fitting_map(*map, grid);
  }
  match_answers(source);

  Scene scene{.title = options.title,
              .question = result.question,
              .width = grid.width(),
              .height = grid.height(),
              .floors = scenario.floors,
              .raster = Raster::of(grid, source.capacity.samples)};
  if (scenario.frame && std::isnormal(scenario.frame->cell_size) && scenario.frame->cell_size > 0) {
    scene.cell_size = scenario.frame->cell_size;
  }
  scene.has_robots = scenario.robot_radius ||
                     std::ranges::any_of(scenario.agents, [](const Agent& agent) { return is_robot(agent, {}); });
  add_walls(grid, scene);
  add_true_walls(source, scene);
  add_terrain(source, scene);
  add_onsets(source, scene);
  explain_failures(source, scene);
  if (scene.has_robots) {
    add_motions(source, scene);
  }
  source.least_end = last_of(result.agents.empty() ? hazard_moments(source, scene) : plan_moments(source));
  source.plans_tell_all = plans_tell_all(source);
  add_layers(source, scene);
  add_time_axis(source, scene);
  add_agents(source, scene);
  add_marks(source, scene);
  add_holdings(source, scene);
  add_tracks(source, scene);
  mark_contact(source, scene);
  mark_crowds(scene);
  add_captions(source, scene);
  add_jobs(source, scene);
  return scene;
}

const HeatMap* asked_map(const Scene& scene) {
  const std::vector<HeatMap>& maps = scene.layers.front().maps;
  const bool is_featured = !scene.jobs || scene.jobs->shows_waiting;
  return !maps.empty() && maps.front().kind == scene.question && is_featured ? maps.data() : nullptr;
}

const Caption& opening_caption(const Scene& scene) {
  const HeatMap* const map = asked_map(scene);
  return map == nullptr ? scene.caption : map->caption;
}

std::span<const AgentLayers> featured_waves(const Scene& scene) {
  if (scene.layers.front().agent == absent || is_fleet(scene.question) || asked_map(scene) != nullptr) {
    return {};
  }
  return std::span{scene.layers}.first(scene.question == Question::meet ? scene.layers.size() : 1);
}

double wall_opacity(const Scene& scene) {
  const auto moves = [](const Figure& figure) { return !figure.positions.empty(); };
  return std::ranges::count_if(scene.figures, moves) > 100 ? 0.3 : 1;
}

}  // namespace sidestep::render
