// Agents' plans as figures, and the cells that a result points out.
#include <algorithm>

#include "render/subject.hpp"

namespace sidestep::render {
namespace {

Cell near_map(Cell cell, const Film& film) {
  return {std::clamp(cell.x, -1, film.width), std::clamp(cell.y, -1, film.height)};
}

/// With `lean`, the steps of ticks that have no frame are dropped, but for the last.
std::vector<Key> keys_of(std::span<const Step> steps, const Film& film, bool lean) {
  std::vector<Key> keys;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    // A faulty plan's ticks may run backwards.
    const int frame = std::max(film.reel.frame_from(steps[i].tick), keys.empty() ? 0 : keys.back().frame);
    if (frame == film.reel.frames()) {
      break;
    }
    const bool dropped = lean && i + 1 < steps.size() && steps[i + 1].tick < film.reel.tick_of(frame);
    const Cell cell = dropped ? nowhere : near_map(steps[i].cell, film);
    if (!dropped || keys.empty() || keys.back().cell != nowhere) {
      keys.push_back({frame, cell});
    }
  }
  return keys;
}

Figure agent_figure(const Subject& subject, std::size_t index, const Film& film, bool lean) {
  const Agent& agent = subject.scenario.agents[index];
  const Outing outing = outing_of(subject, index);
  const Question question = subject.result.question;
  const auto& fault = subject.options.fault;
  Figure figure{.name = agent.name, .status = status_of(subject, index)};
  figure.marked = fault && (fault->agent == agent.name || (question == Question::fleet && fault->hazard == agent.name));

  const Step start{agent.start, agent.start_tick};
  figure.keys = keys_of(outing.steps.empty() ? std::span{&start, 1} : outing.steps, film, lean);
  for (const Key& key : figure.keys) {
    extend_route(figure.route, key.cell);
  }
  figure.done = film.reel.frame_after(outing.through);
  if (question == Question::fleet && !outing.steps.empty() && !figure.keys.empty() &&
      figure.done < film.reel.frames() && figure.done > figure.keys.back().frame) {
    figure.keys.push_back({figure.done, nowhere});
  }
  if (question != Question::meet && question != Question::survive) {
    figure.home = floor_shape(agent.goal, subject.scenario.grid);
    for (const Cells& stop : agent.via) {
      figure.stops.push_back(floor_shape(stop, subject.scenario.grid));
    }
  }
  return figure;
}

void add_marks(const Subject& subject, Film& film) {
  if (const auto& fault = subject.options.fault) {
    film.marks.push_back({"fault", near_map(fault->cell, film), film.opening_frame, true});
  }
  if (subject.result.cell) {
    film.marks.push_back(
        {"meeting", near_map(*subject.result.cell, film), film.reel.frame_from(subject.result.tick.value_or(0))});
  }
  for (std::size_t agent = 0; agent < subject.answers.size(); ++agent) {
    if (const Closest* const closest = outing_of(subject, agent).closest) {
      film.marks.push_back({"closest", near_map(closest->cell, film), film.reel.frame_from(closest->tick)});
    }
  }
}

}  // namespace

Outing outing_of(const Subject& subject, std::size_t agent) {
  const Answer* const answer = subject.answers[agent];
  const Agent& self = subject.scenario.agents[agent];
  if (answer == nullptr) {
    return {.through = self.start_tick};
  }
  if (!answer->steps.empty()) {
    const Question question = subject.result.question;
    const bool stays = self.at_goal == AtGoal::stay && question != Question::meet && question != Question::survive;
    const Tick claimed = answer->arrival.value_or(answer->tick.value_or(0));
    const Tick last = answer->steps.back().tick;
    return {answer->steps, stays ? forever : std::max(last, claimed == forever ? 0 : claimed)};
  }
  const std::optional<Closest>& closest =
      answer->closest || agent != subject.followed ? answer->closest : subject.closest;
  return closest ? Outing{closest->steps, closest->tick, &*closest} : Outing{.through = self.start_tick};
}

Shape floor_shape(const Cells& cells, const Grid& grid) {
  constexpr std::int64_t vast = 1 << 16;
  Shape shape;
  for (const Rect& rect : cells.rects()) {
    // The allowance shrinks as rectangles multiply, which bounds the work for any one set.
    if (std::int64_t{rect.width} * rect.height > std::max<std::int64_t>(vast / std::ssize(cells.rects()), 1)) {
      shape.push_back(rect);
      continue;
    }
    std::vector<int> groups;
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
      for (int x = rect.x; x < rect.x + rect.width; ++x) {
        groups.push_back(grid.is_floor({x, y}) ? 0 : absent);
      }
    }
    const std::vector<Shape> parts = rects_by_group(groups, rect.width, 1);
    for (const Rect& part : parts.front()) {
      shape.push_back({rect.x + part.x, rect.y + part.y, part.width, part.height});
    }
  }
  return shape;
}

void extend_route(std::vector<Cell>& route, Cell cell) {
  if (!route.empty() && route.back() == cell) {
    return;
  }
  if (route.size() >= 2 && cell != nowhere && route.back() != nowhere && route[route.size() - 2] != nowhere) {
    const Cell corner = route.back();
    const Cell before = route[route.size() - 2];
    const std::int64_t ax = corner.x - before.x;
    const std::int64_t ay = corner.y - before.y;
    const std::int64_t bx = cell.x - corner.x;
    const std::int64_t by = cell.y - corner.y;
    if (ax * by == ay * bx && ax * bx + ay * by > 0) {
      route.pop_back();
    }
  }
  route.push_back(cell);
}

void add_agents(const Subject& subject, Film& film) {
  std::size_t steps = 0;
  for (std::size_t agent = 0; agent < subject.answers.size(); ++agent) {
    steps += outing_of(subject, agent).steps.size();
  }
  // Only a reel that is abridged has ticks with steps and no frame.
  const bool lean = steps > subject.room.keys;
  for (std::size_t agent = 0; agent < subject.answers.size(); ++agent) {
    film.figures.push_back(agent_figure(subject, agent, film, lean));
  }
  add_marks(subject, film);
}

}  // namespace sidestep::render
