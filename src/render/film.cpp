#include "render/film.hpp"

#include <algorithm>
#include <unordered_map>

#include "model/validate.hpp"
#include "render/markup.hpp"
#include "render/subject.hpp"

namespace sidestep::render {
namespace {

Scenario named_copy(Scenario scenario) {
  if (scenario.grid.width() == 0) {
    throw InputError("the scenario has no map");
  }
  assign_names(scenario.agents);
  assign_names(scenario.hazards);
  for (const Agent& agent : scenario.agents) {
    validate(agent, scenario.grid);
  }
  for (const Hazard& hazard : scenario.hazards) {
    validate(hazard, scenario.grid);
  }
  return scenario;
}

void require_fitting_map(const TickMap& map, const Grid& grid) {
  if (map.width != grid.width() || map.height != grid.height() ||
      map.ticks.size() != static_cast<std::size_t>(map.width) * map.height) {
    throw InputError("the result's table of cells is not the size of the scenario's map");
  }
}

/// Pairs answers with agents, and follows the agent at fault, else the one named, else one that has no answer.
void cast_agents(Subject& subject) {
  std::unordered_map<std::string_view, std::size_t> index_of;
  for (const Agent& agent : subject.scenario.agents) {
    index_of.emplace(agent.name, index_of.size());
  }
  const auto find = [&](const std::string& name) {
    const auto entry = index_of.find(name);
    if (entry == index_of.end()) {
      throw InputError("the scenario has no agent named \"" + name + "\"");
    }
    return entry->second;
  };
  const std::vector<Answer>& answers = subject.result.agents;
  subject.answers.resize(index_of.size());
  for (const Answer& answer : answers) {
    subject.answers[find(answer.name)] = &answer;
  }
  if (subject.options.fault && index_of.contains(subject.options.fault->agent)) {
    subject.followed = find(subject.options.fault->agent);
  } else if (!subject.options.limits.agent.empty()) {
    subject.followed = find(subject.options.limits.agent);
  } else if (!answers.empty()) {
    const auto typical = std::find_if(answers.begin(), answers.end(),
                                      [&](const Answer& answer) { return answer.verdict == subject.result.verdict; });
    subject.followed = find((typical == answers.end() ? answers.front() : *typical).name);
  }
}

Room within_memory(Room room, std::size_t bytes) {
  room.samples = std::min(room.samples, std::max<std::size_t>(bytes / 256, 1U << 12U));
  room.keys = std::min(room.keys, std::max<std::size_t>(bytes / 128, 1U << 14U));
  room.flips = std::min(room.flips, std::max<std::size_t>(bytes / 128, 1U << 14U));
  return room;
}

void append(std::vector<Interval>& moments, const std::vector<Interval>& more) {
  moments.insert(moments.end(), more.begin(), more.end());
}

Tick last_of(const std::vector<Interval>& moments) {
  Tick last = 0;
  for (const Interval moment : moments) {
    last = std::max(last, moment.last);
  }
  return last;
}

std::vector<Interval> plan_moments(const Subject& subject) {
  std::vector<Interval> moments;
  for (std::size_t agent = 0; agent < subject.answers.size(); ++agent) {
    const Outing outing = outing_of(subject, agent);
    for (const Step& step : outing.steps) {
      if (!moments.empty() && step.tick > moments.back().last && step.tick - 1 == moments.back().last) {
        moments.back().last = step.tick;
      } else {
        moments.push_back({step.tick, step.tick});
      }
    }
    if (outing.through != forever) {
      // One who survives is caught in the next tick, which is worth seeing.
      const Tick last = outing.through + (subject.result.question == Question::survive ? 1 : 0);
      moments.push_back({outing.through, last});
    }
  }
  if (const auto& fault = subject.options.fault) {
    moments.push_back({fault->tick, fault->tick});
  }
  return moments;
}

bool plans_tell_all(const Subject& subject) {
  const std::vector<Answer>& answers = subject.result.agents;
  return subject.options.fault || (!answers.empty() && std::all_of(answers.begin(), answers.end(), [](const Answer& a) {
           return a.verdict == Verdict::found && !a.steps.empty() && a.tick != forever;
         }));
}

/// A patrol has a key in every frame, so many patrols leave room for fewer frames.
int frames_affordable(const Subject& subject) {
  constexpr std::size_t least = 60;
  std::size_t patrols = 1;
  for (const Hazard& hazard : subject.scenario.hazards) {
    const auto* mover = std::get_if<Mover>(&hazard);
    if (mover != nullptr && mover->route.size() > 1 &&
        (mover->ending == Ending::bounce || mover->ending == Ending::loop)) {
      patrols += mover->sight || mover->radius >= 1 ? 3 : 1;
    }
  }
  return static_cast<int>(std::min<std::size_t>(subject.room.frames, std::max(subject.room.keys / 2 / patrols, least)));
}

void add_reel(const Subject& subject, Film& film) {
  std::vector<Interval> moments = plan_moments(subject);
  Tick end = last_of(moments);
  const bool planned = subject.plans_tell_all;
  for (const Study& study : film.studies) {
    if (study.wave) {
      append(moments, planned ? study.wave->advances() : study.wave->moments());
    }
  }
  if (!planned) {
    end = last_of(moments);
    append(moments, hazard_moments(subject, film));
    if (subject.result.agents.empty() || film.studies.empty() || !film.studies.front().wave) {
      end = last_of(moments);
    }
  }
  const Tick focus = subject.options.fault ? subject.options.fault->tick : 0;
  film.reel = Reel{std::move(moments), end, frames_affordable(subject), focus};
  film.opening_frame = std::min(film.reel.frame_from(focus), film.reel.frames() - 1);
  if (film.reel.abridged()) {
    film.notes.push_back("Only " + grouped(film.reel.frames()) + " ticks fit; the rest are left out for size.");
  }
}

}  // namespace

Film shoot(const Scenario& scenario, const Result& result, const RenderOptions& options, Room room) {
  Subject subject{named_copy(scenario), result, options, within_memory(room, options.limits.max_memory)};
  const Grid& grid = subject.scenario.grid;
  if (result.cells) {
    require_fitting_map(*result.cells, grid);
  }
  cast_agents(subject);

  Film film{.title = options.title, .question = result.question, .width = grid.width(), .height = grid.height()};
  film.raster = Raster::of(grid, subject.room.samples);
  film.walls = wall_shares(grid, film.raster);
  if (film.raster.block > 1) {
    const std::string side = std::to_string(film.raster.block);
    film.notes.push_back("For size, the map and its layers are drawn in blocks of " + side + " x " + side + " cells.");
  }
  add_onsets(subject, film);
  subject.plans_end = last_of(plan_moments(subject));
  subject.plans_tell_all = plans_tell_all(subject);
  study_agents(subject, film);
  add_reel(subject, film);
  add_agents(subject, film);
  add_hazards(subject, film);
  add_captions(subject, film);
  return film;
}

const HeatMap* asked_map(const Film& film) {
  if (film.studies.empty() || film.studies.front().maps.empty()) {
    return nullptr;
  }
  const HeatMap& first = film.studies.front().maps.front();
  return first.kind == film.question ? &first : nullptr;
}

std::span<const Study> featured_waves(const Film& film) {
  if (film.studies.empty() || film.question == Question::fleet || asked_map(film) != nullptr) {
    return {};
  }
  return std::span{film.studies}.first(film.question == Question::meet ? film.studies.size() : 1);
}

double wall_opacity(const Film& film) {
  const auto moves = [](const Figure& figure) { return !figure.keys.empty(); };
  return std::count_if(film.figures.begin(), film.figures.end(), moves) > 100 ? 0.3 : 1;
}

bool crowded(const Film& film, Kind kind) {
  constexpr std::ptrdiff_t most_told_apart = 16;
  return std::count_if(film.figures.begin(), film.figures.end(),
                       [&](const Figure& figure) { return figure.kind == kind; }) > most_told_apart;
}

}  // namespace sidestep::render
