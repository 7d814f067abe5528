// Agents and their routes, drawn on the map.
#include <algorithm>
#include <array>
#include <functional>

#include "core/model/floors.hpp"
#include "core/model/route.hpp"
#include "io/formats/one_agent.hpp"
#include "io/text/text.hpp"
#include "show/terminal/canvas.hpp"
#include "show/terminal/report.hpp"
#include "show/words/wording.hpp"
#include "show/words/words.hpp"

namespace sidestep::terminal {
namespace {

constexpr std::array<Colour, few_agents> agent_colours{"1;36", "1;35", "1;34", "1;32", "36", "35", "34", "32"};

/// Each cell gets an arrow to the next, unless a link leads there.
void draw_steps(Canvas& canvas, std::span<const Step> steps, Colour colour) {
  constexpr std::array<const char*, 9> ascii{"\\", "^", "/", "<", "o", ">", "/", "v", "\\"};
  constexpr std::array<const char*, 9> unicode{"↖", "↑", "↗", "←", "○", "→", "↙", "↓", "↘"};
  const auto side = [](int from, int to) { return 1 + static_cast<int>(to > from) - static_cast<int>(to < from); };
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    const Cell from = steps[i].cell;
    const Cell to = steps[i + 1].cell;
    if (is_jump(from, to)) {
      continue;
    }
    const int way = 3 * side(from.y, to.y) + side(from.x, to.x);
    canvas.put(from, {ascii.at(way), unicode.at(way), colour});
  }
}

/// One agent has S and G. Several have A and a, B and b, and so on.
struct AgentGlyphs {
  const Agent* agent;
  Glyph start;
  Glyph goal;
};

AgentGlyphs glyphs_of(const Agent& agent, std::size_t index, std::size_t count) {
  const Colour colour = agent_colours.at(index);
  constexpr std::string_view headings = " >v<^";
  const char heading = agent.turn_cost == Cost::zero() ? ' ' : headings[static_cast<std::size_t>(agent.heading)];
  if (count == 1) {
    return {&agent, {"S", "", colour, "start", heading}, {"G", "", colours::good, "goal"}};
  }
  const auto letter = [index](char first) { return std::string(1, static_cast<char>(first + index)); };
  return {&agent, {letter('A'), "", colour, agent.name, heading}, {letter('a'), "", colour, agent.name + "'s goal"}};
}

void draw_destinations(Canvas& canvas, const AgentGlyphs& glyphs) {
  for (const Cells& stop : glyphs.agent->collect) {
    canvas.put_on_floor(stop, {"$", "", glyphs.goal.colour, "to collect"});
  }
  for (std::size_t stop = 0; stop < glyphs.agent->via.size(); ++stop) {
    const std::string label = stop < 9 ? std::to_string(stop + 1) : "&";
    canvas.put_on_floor(glyphs.agent->via[stop], {label, "", glyphs.goal.colour, "stop"});
  }
  canvas.put_on_floor(glyphs.agent->goal, glyphs.goal);
}

void draw_end(Canvas& canvas, const Result& result, const report::Plan& plan, Colour colour) {
  const bool is_blamed = result.question == Question::why || result.culprits == std::vector{plan.agent->name};
  if (is_blamed && result.why && result.why->cut_off) {
    canvas.put_on_floor(report::cells_of(*plan.agent, *result.why->cut_off), {"?", "", colours::bad, "cut off"});
  }
  if (result.cell) {
    canvas.put(*result.cell, {"M", "", colours::good, "meeting"});
  } else if (plan.closest != nullptr) {
    canvas.put(plan.closest->cell, {"X", "", colours::doubtful, "closest"});
  } else if (const auto answer = std::ranges::find(result.agents, plan.agent->name, &Answer::name);
             result.question == Question::stuck && answer->verdict == Verdict::found) {
    if (answer->no_return) {
      canvas.put(plan.cell_at(*answer->no_return), {"N", "", colours::bad, "no way back"});
    }
    canvas.put(plan.cell_at(plan.through), {"X", "", colours::bad, "stuck"});
  } else if (result.question == Question::survive && plan.steps.size() > 1) {
    canvas.put(plan.steps.back().cell, {"X", "", colour, "last refuge"});
  }
}

/// What the agent of one plan holds before `tick`.
render::Holdings holdings_before(const Scenario& scenario, const ShownPlans& shown, std::size_t plan, Tick tick) {
  render::Holdings holdings;
  for (const render::Amount& next : render::amounts_of(scenario, shown.keys, shown.plans[plan], shown.events[plan])) {
    if (next.tick < tick) {
      holdings[next.asset] = next.amount;
    }
  }
  return holdings;
}

/// A line for each agent that then has energy, items or a lever that is on. Keys are told with its events.
std::string holdings_lines(const Scenario& scenario, const ShownPlans& shown, Tick tick, const Screen& screen) {
  using Kind = render::Asset::Kind;
  std::string text;
  for (std::size_t plan = 0; plan < shown.plans.size(); ++plan) {
    std::vector<std::string> entries{formats::printable(shown.plans[plan].agent->name) +
                                     (tick == forever ? " at the end:" : " before the fault:")};
    for (const auto& [asset, amount] : holdings_before(scenario, shown, plan, tick)) {
      if (asset.kind == Kind::energy || (amount > 0 && (asset.kind == Kind::item || asset.kind == Kind::lever))) {
        const render::Held held = render::held_mark(scenario, shown.keys, asset);
        entries.back() += entries.size() > 1 ? "," : "";
        entries.push_back(formats::printable(held.name) + (held.counted ? ' ' + std::to_string(amount) : ""));
      }
    }
    text += entries.size() > 1 ? flowed(entries, " ", screen.columns) : "";
  }
  return text;
}

void draw_cover(Canvas& canvas, const Scenario& scenario, Cell own, Size size, const Glyph& glyph) {
  canvas.put_on_floor(Floors{scenario}.covered(own, size), glyph);
}

/// A scenario's marks as they stand before `tick`. Among several agents, they are shown as for one that holds nothing.
class WorldGlyphs {
 public:
  /// Draws the terrain.
  WorldGlyphs(Canvas& canvas, const Scenario& scenario, const ShownPlans& shown, Tick tick)
      : canvas_(&canvas),
        scenario_(&scenario),
        hazards_(scenario.hazards),
        held_(shown.plans.size() == 1 ? holdings_before(scenario, shown, 0, tick) : render::Holdings{}) {
    render::for_each_mark(scenario, shown.keys, {}, [&](render::Mark mark) { marks_.push_back(std::move(mark)); });
    const Options limits;
    Budget budget(limits);
    Meter meter(budget);
    CellsIn cell{area_of(scenario.grid)};
    for (const report::Surface& surface : report::surfaces_of(scenario, 1, meter)) {
      if (const int mark = render::ground_mark_of(surface); mark != render::absent) {
        canvas.put(*cell, render::ground_marks()[mark].glyph);
      }
      ++cell;
    }
    for (const report::Plan& plan : shown.plans) {
      if (plan.agent->size != Size{}) {
        draw_cover(canvas, scenario, plan.agent->start, plan.agent->size,
                   {"s", "", colours::bold, "covered at the start"});
      }
    }
  }

  /// Where each hazard whose name passes the test starts and runs; what it covers at each tick takes a replay to show.
  void draw_hazards(const std::function<bool(const std::string&)>& is_shown) const {
    // The routes of more movers than this would hide the map.
    constexpr std::size_t few_hazards = 30;
    std::vector<std::size_t> shown;
    for (std::size_t mark = 0; mark < hazards_.size(); ++mark) {
      shown.resize(shown.size() + (is_shown(marks_[mark].figure.name) ? 1 : 0), mark);
    }
    for (const std::size_t mark : shown) {
      if (const Mover* const mover = mover_of(mark); mover != nullptr && shown.size() <= few_hazards) {
        for (const Route route(*mover); const Visit& visit : route.visits()) {
          canvas_->put(visit.cell, {"~", "", is_met(mark) ? colours::faint : colours::danger, "mover's route"});
        }
      }
    }
    std::ranges::for_each(shown, [&](std::size_t mark) { draw(mark); });
  }

  /// The hazards that are switched off and all other marks, which go on top of routes.
  void draw_fixtures() const {
    for (std::size_t mark = 0; mark < marks_.size(); ++mark) {
      if (mark >= hazards_.size() || is_met(mark)) {
        draw(mark);
      }
    }
  }

 private:
  [[nodiscard]] bool is_met(std::size_t mark) const { return marks_[mark].trigger.is_met(held_); }

  [[nodiscard]] const Mover* mover_of(std::size_t mark) const {
    return mark < hazards_.size() ? std::get_if<Mover>(&hazards_[mark]) : nullptr;
  }

  void draw(std::size_t mark) const {
    const auto& when_met = marks_[mark].glyph_when_met;
    const Glyph& glyph = when_met && is_met(mark) ? *when_met : marks_[mark].glyph;
    for (const Rect rect : marks_[mark].figure.cells) {
      canvas_->put_on_floor(rect, glyph);
    }
    const Mover* const mover = mover_of(mark);
    if (const std::optional<Cell> first = mover == nullptr ? std::nullopt : Route(*mover).place_after(mover->phase)) {
      draw_cover(*canvas_, *scenario_, *first, mover->size, glyph);
      canvas_->put(*first, glyph);
    }
  }

  Canvas* canvas_;
  const Scenario* scenario_;
  std::span<const Hazard> hazards_;
  std::vector<render::Mark> marks_;
  render::Holdings held_;
};

}  // namespace

std::string route_map(const Scenario& scenario, const Result& result, const ShownPlans& shown, const Screen& screen) {
  Canvas canvas(scenario, screen);
  const WorldGlyphs world(canvas, scenario, shown, forever);
  world.draw_hazards([&](const std::string& name) {
    return result.question != Question::why || !result.why || result.verdict != Verdict::impossible ||
           std::ranges::count(result.why->blocking, name) != 0;
  });
  std::vector<AgentGlyphs> agents;
  for (const report::Plan& plan : shown.plans) {
    agents.push_back(glyphs_of(*plan.agent, agents.size(), shown.plans.size()));
    draw_steps(canvas, plan.steps, agents.back().start.colour);
  }
  for (const std::vector<report::Event>& events : shown.events) {
    for (const report::Event& event : events) {
      if (event.kind == report::Event::Kind::wait) {
        canvas.put(event.cell, {"o", "●", colours::doubtful, "wait"});
      }
    }
  }
  world.draw_fixtures();
  for (const AgentGlyphs& glyphs : agents) {
    canvas.put(glyphs.agent->start, glyphs.start);
    if (shown.plans.front().seeks_goal) {
      draw_destinations(canvas, glyphs);
    }
  }
  for (std::size_t i = 0; i < agents.size(); ++i) {
    canvas.put(agents[i].agent->start, agents[i].start);
    draw_end(canvas, result, shown.plans[i], agents[i].start.colour);
  }
  // The words of `stuck` have told it already.
  return canvas.text() + (result.question == Question::stuck ? "" : holdings_lines(scenario, shown, forever, screen));
}

std::string fault_map(const Scenario& scenario, const Result& result, const Fault& fault, const Screen& screen) {
  const auto steps_of = [&](const std::string& name) -> std::span<const Step> {
    const auto answer = std::ranges::find(result.agents, name, &Answer::name);
    if (answer == result.agents.end()) {
      return {};
    }
    return {answer->steps.begin(),
            std::ranges::find_if(answer->steps, [&](const Step& step) { return step.tick > fault.tick; })};
  };
  const AgentGlyphs glyphs = glyphs_of(formats::agent_named(scenario.agents, fault.agent), 0, 1);
  const ShownPlans shown(scenario, {{glyphs.agent, steps_of(fault.agent), fault.tick}});
  Canvas canvas(scenario, screen);
  const WorldGlyphs world(canvas, scenario, shown, fault.tick);
  world.draw_hazards([&](const std::string& name) { return name == fault.hazard; });
  if (report::is_of_fleet(result.question)) {
    draw_steps(canvas, steps_of(fault.hazard), colours::danger);
  }
  draw_steps(canvas, shown.plans.front().steps, glyphs.start.colour);
  world.draw_fixtures();
  canvas.put(glyphs.agent->start, glyphs.start);
  draw_destinations(canvas, glyphs);
  canvas.put(fault.cell, {"X", "", colours::bad, "fault"});
  return canvas.text() + holdings_lines(scenario, shown, fault.tick, screen);
}

}  // namespace sidestep::terminal
