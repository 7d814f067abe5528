// Agents and their routes, drawn on the map.
#include <algorithm>
#include <array>

#include "io/formats/one_agent.hpp"
#include "show/terminal/report.hpp"
#include "show/terminal/world_glyphs.hpp"
#include "show/words/wording.hpp"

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
    if (report::is_jump(from, to)) {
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
  if (result.why && result.why->cut_off) {
    canvas.put_on_floor(report::cells_of(*plan.agent, *result.why->cut_off), {"?", "", colours::bad, "cut off"});
  }
  if (result.cell) {
    canvas.put(*result.cell, {"M", "", colours::good, "meeting"});
  } else if (plan.closest != nullptr) {
    canvas.put(plan.closest->cell, {"X", "", colours::doubtful, "closest"});
  } else if (result.question == Question::survive && plan.steps.size() > 1) {
    canvas.put(plan.steps.back().cell, {"X", "", colour, "last refuge"});
  }
}

/// The keys that the first agent takes before `tick`. Among several agents, gates are shown as they are without keys.
std::vector<bool> keys_held(const ShownPlans& shown, Tick tick) {
  std::vector<bool> held(shown.keys.size());
  for (const report::Event& event : shown.events.front()) {
    if (shown.plans.size() == 1 && event.kind == report::Event::Kind::key && event.tick < tick) {
      held[event.index] = true;
    }
  }
  return held;
}

}  // namespace

std::string route_map(const Scenario& scenario, const Result& result, const ShownPlans& shown, const Screen& screen) {
  Canvas canvas(scenario, screen);
  const WorldGlyphs world(canvas, scenario, shown.keys, keys_held(shown, forever));
  world.draw_hazards([&](const std::string& name) {
    return !result.why || result.verdict != Verdict::impossible ||
           std::count(result.why->blocking.begin(), result.why->blocking.end(), name) != 0;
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
  return canvas.text();
}

std::string fault_map(const Scenario& scenario, const Result& result, const Fault& fault, const Screen& screen) {
  const auto steps_of = [&](const std::string& name) -> std::span<const Step> {
    const auto answer = std::find_if(result.agents.begin(), result.agents.end(),
                                     [&](const Answer& other) { return other.name == name; });
    if (answer == result.agents.end()) {
      return {};
    }
    return {answer->steps.begin(), std::find_if(answer->steps.begin(), answer->steps.end(),
                                                [&](const Step& step) { return step.tick > fault.tick; })};
  };
  const AgentGlyphs glyphs = glyphs_of(formats::agent_named(scenario.agents, fault.agent), 0, 1);
  const ShownPlans shown(scenario, {{glyphs.agent, steps_of(fault.agent), fault.tick}});
  Canvas canvas(scenario, screen);
  const WorldGlyphs world(canvas, scenario, shown.keys, keys_held(shown, fault.tick));
  world.draw_hazards([&](const std::string& name) { return name == fault.hazard; });
  if (result.question == Question::fleet) {
    draw_steps(canvas, steps_of(fault.hazard), colours::danger);
  }
  draw_steps(canvas, shown.plans.front().steps, glyphs.start.colour);
  world.draw_fixtures();
  canvas.put(glyphs.agent->start, glyphs.start);
  draw_destinations(canvas, glyphs);
  canvas.put(fault.cell, {"X", "", colours::bad, "fault"});
  return canvas.text();
}

}  // namespace sidestep::terminal
