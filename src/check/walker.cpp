#include "check/walker.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "core/model/cell_text.hpp"

namespace sidestep::checking {
namespace {

bool is_diagonal(Cell from, Cell to) { return from.x != to.x && from.y != to.y; }

/// The part of the step's direction that is not allowed, or null.
const char* forbidden_part(Directions allowed, Cell from, Cell to) {
  if (from.x != to.x && !(to.x > from.x ? allowed.right : allowed.left)) {
    return to.x > from.x ? "right" : "left";
  }
  if (from.y != to.y && !(to.y > from.y ? allowed.down : allowed.up)) {
    return to.y > from.y ? "down" : "up";
  }
  return nullptr;
}

Heading heading_between(Cell from, Cell to) {
  if (from.x != to.x) {
    return to.x > from.x ? Heading::right : Heading::left;
  }
  return to.y > from.y ? Heading::down : Heading::up;
}

std::optional<Cell> way_of(Heading heading) {
  // The headings are listed clockwise, as the side steps are.
  return heading == Heading::any ? std::nullopt : std::optional{side_steps.at(static_cast<std::size_t>(heading) - 1)};
}

}  // namespace

Walker::Walker(const Grid& grid, const Ground& ground, const Agent& agent)
    : grid_(grid),
      ground_(ground),
      agent_(agent),
      effort_(agent, ground.denominator()),
      here_{agent.start, agent.start_tick},
      rests_from_(std::max(effort_.paid_by(), agent.start_tick)),
      turned_by_(agent.start_tick),
      heading_(agent.heading),
      turn_debt_(agent.state.turn_debt),
      forced_(find_forced(way_of(agent.state.sliding))) {}

std::optional<Misstep> Walker::take(Step next) {
  if (agent_.radius) {
    step_begin_ = time_at_effort(agent_.speed, 0, steps_within(agent_.speed, std::max<Tick>(next.tick - 1, 0)));
  }
  if (const std::optional<Cell> wall = obstacle(grid_, next.cell)) {
    return Misstep{Rule::wall,
                   (grid_.contains(*wall) ? "enters the wall at " : "leaves the map at ") + cell_text(*wall)};
  }
  const Link* link = ground_.link(here_.cell, next.cell);
  if (auto flaw = link != nullptr ? std::nullopt : flaw_of_way(next.cell)) {
    return flaw;
  }
  if (agent_.turn_cost != Cost::zero()) {
    turn_to(link != nullptr ? Heading::any : heading_between(here_.cell, next.cell));
  }
  turned_by_ = std::max(effort_.paid_by(), agent_.start_tick);
  steps_in_tick_ = next.tick == here_.tick ? steps_in_tick_ + 1 : 1;
  if (!effort_.has_effort_in(next.tick)) {
    return Misstep{Rule::speed, "steps to " + cell_text(next.cell) + lack_of_effort(next.tick)};
  }
  if (forced_ && next.cell != *forced_) {
    return Misstep{Rule::slide, "steps from " + cell_text(here_.cell) + " to " + cell_text(next.cell) +
                                    ", but must slide to " + cell_text(*forced_)};
  }
  effort_.idle_until(next.tick);
  if (agent_.radius) {
    step_begin_ = effort_.paid_at();
  }
  const Cost of_cell = ground_.surface(next.cell).cost;
  if (link != nullptr) {
    effort_.owe(link->cost.value_or(of_cell));
  } else {
    effort_.owe(of_cell, is_diagonal(here_.cell, next.cell) ? agent_.diagonal_cost : Cost{});
  }
  const Cell way{next.cell.x - here_.cell.x, next.cell.y - here_.cell.y};
  here_ = next;
  rests_from_ = effort_.paid_by();
  forced_ = find_forced(link != nullptr ? std::nullopt : std::optional{way});
  return std::nullopt;
}

std::optional<Cell> Walker::obstacle(const Grid& grid, Cell own) const {
  if (!grid.is_floor(own)) {
    return own;
  }
  for (const Cell cell : CellsIn{cover_of(agent_, own)}) {
    if (!grid.is_floor(cell)) {
      return cell;
    }
  }
  return std::nullopt;
}

std::optional<Cell> Walker::find_forced(std::optional<Cell> way) const {
  const Slide slide = ground_.has_slides() ? ground_.surface(here_.cell).slide : Slide::none;
  if (slide == Slide::none || (slide == Slide::ahead && !way)) {
    return std::nullopt;
  }
  // The belts are listed clockwise, as the side steps are.
  const Cell step = slide == Slide::ahead ? *way : side_steps.at(static_cast<std::size_t>(slide) - 1);
  const Cell to{here_.cell.x + step.x, here_.cell.y + step.y};
  const bool scrapes = agent_.radius && !ground_.lets_disc_pass(here_.cell, to, *agent_.radius);
  return scrapes || obstacle(ground_.gated(), to) || flaw_of_way(to) ? std::nullopt : std::optional{to};
}

std::optional<Misstep> Walker::flaw_of_way(Cell to) const {
  const Cell from = here_.cell;
  const auto misstep = [&](Rule rule, const std::string& cause) {
    return Misstep{rule, "steps from " + cell_text(from) + " to " + cell_text(to) + cause};
  };
  if (!touching(from, to) && ground_.link(to, from) != nullptr) {
    return misstep(Rule::step, ", but the link between them goes only the other way");
  }
  if (const char* cause = flaw_of_shape(to)) {
    return misstep(Rule::step, cause);
  }
  if (const char* way = forbidden_part(ground_.surface(from).leave, from, to)) {
    return misstep(Rule::one_way, ", but may not leave " + cell_text(from) + " going " + way);
  }
  if (const char* way = forbidden_part(ground_.surface(to).enter, from, to)) {
    return misstep(Rule::one_way, ", but may not enter " + cell_text(to) + " going " + way);
  }
  return std::nullopt;
}

const char* Walker::flaw_of_shape(Cell to) const {
  const Cell from = here_.cell;
  if (!touching(from, to)) {
    return from == to ? ", which is no step: a plan leaves its waits out" : ", which do not touch";
  }
  if (!is_diagonal(from, to)) {
    return nullptr;
  }
  if (agent_.moves == 4) {
    return ", but may not move diagonally";
  }
  const Grid& grid = ground_.gated();
  const int open = (obstacle(grid, {from.x, to.y}) ? 0 : 1) + (obstacle(grid, {to.x, from.y}) ? 0 : 1);
  const bool fits = open == 2 || agent_.corners == Corners::always || (open == 1 && agent_.corners == Corners::one);
  return fits ? nullptr : ", but may not cut that corner";
}

void Walker::turn_to(Heading heading) {
  effort_.owe(std::exchange(turn_debt_, Cost::zero()));
  if (heading_ != Heading::any && heading != Heading::any) {
    // The headings are listed clockwise.
    const int clockwise = std::abs(static_cast<int>(heading) - static_cast<int>(heading_));
    for (int quarters = std::min(clockwise, 4 - clockwise); quarters > 0; --quarters) {
      effort_.owe(agent_.turn_cost);
    }
  }
  heading_ = heading;
}

std::string Walker::lack_of_effort(Tick tick) const {
  const std::int64_t allowed = tick == agent_.start_tick ? 0 : steps_in_tick(agent_.speed, tick);
  if (steps_in_tick_ > allowed) {
    return ", but its speed allows " + std::to_string(allowed) + (allowed == 1 ? " step" : " steps") + " in this tick";
  }
  if (here_.tick == agent_.start_tick && tick <= rests_from_ && !agent_.state.debt) {
    return ", but appeared between two units of its effort, and owes one until the end of tick " +
           std::to_string(rests_from_);
  }
  return std::string(", but has no effort to spare: it is paying for ") +
         (agent_.turn_cost == Cost::zero() ? "earlier steps" : "earlier steps and turns") + " until the end of tick " +
         std::to_string(turned_by_);
}

}  // namespace sidestep::checking
