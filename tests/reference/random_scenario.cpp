#include "reference/random_scenario.hpp"

#include <string>
#include <utility>

#include "reference/draft.hpp"

namespace sidestep::reference {
namespace {

int agent_count(Draft& draft) {
  Choices& choices = draft.choices;
  if (draft.question == Question::fleet) {
    return choices.between(2, draft.shape == Shape::small || draft.shape == Shape::straddling ? 3 : 8);
  }
  if (draft.question == Question::meet) {
    return choices.pick({2, 2, 2, 2, 2, 3, 3, 4, 1});
  }
  return choices.pick({1, 1, 1, 1, 2});
}

void add_agent(Draft& draft) {
  Choices& choices = draft.choices;
  Agent agent{.name = "agent" + std::to_string(draft.scenario.agents.size()),
              .start = draft.map.floor_cell(),
              .start_tick = draft.delay(15),
              .goal = draft.map.some_cells(),
              .at_goal = choices.chance(draft.shape == Shape::crowd ? 70 : 25) ? AtGoal::stay : AtGoal::touch,
              .wait = !choices.chance(draft.question == Question::slack ? 5 : 25),
              .moves = choices.chance(30) ? 8 : 4,
              .corners = choices.pick({Corners::never, Corners::one, Corners::always})};
  if (draft.scenario.agents.empty() && choices.chance(40)) {
    agent.start = draft.map.floor().front();
    agent.goal = draft.map.floor().back();
  } else if (draft.shape == Shape::large && choices.chance(50)) {
    agent.goal = draft.map.floor_near({draft.map.room().width / 2, draft.map.room().height / 2});
  }
  for (int stops = choices.chance(20) ? choices.between(1, 3) : 0; stops > 0 && draft.affords(1.4); --stops) {
    agent.via.push_back(draft.map.some_cells());
  }
  if (const Speed pace = draft.speed(); draft.fits(pace.ticks())) {
    agent.speed = pace;
  }
  draft.scenario.agents.push_back(std::move(agent));
}

Draft with_agents(Choices& choices, Question question, Shape shape, bool divided) {
  Draft draft(choices, question, shape, RandomMap(choices, shape, divided));
  for (int count = agent_count(draft); count > 0; --count) {
    add_agent(draft);
  }
  return draft;
}

void add_margins(Draft& draft) {
  Choices& choices = draft.choices;
  for (Agent& agent : draft.scenario.agents) {
    if (choices.chance(75)) {
      agent.margin = choices.chance(12) ? draft.duration() : choices.pick({1, 1, 1, 1, 2, 2, 3, 5});
    }
    if (choices.chance(agent.margin == 0 ? 80 : 20)) {
      agent.clearance = choices.pick({1.0, 1.0, 1.0, 1.5, 2.0, 0.5, 2.3, draft.shape == Shape::corridor ? 17.0 : 3.0});
      agent.clearance += draft.map.floors().empty() ? 0 : 1;
    }
  }
}

void make_fleet(Draft& draft) {
  for (Agent& agent : draft.scenario.agents) {
    agent.speed = agent.speed.steps() > agent.speed.ticks() ? Speed{} : agent.speed;
    agent.parked = draft.choices.chance(40);
    agent.goal = draft.choices.chance(10) ? Cells{} : agent.goal;
  }
}

Scenario with_state(Choices& choices, Question question, Shape shape) {
  const bool world = choices.chance(45);
  Draft draft = with_agents(choices, question, shape, world && choices.chance(15));
  if (Agent& first = draft.scenario.agents.front(); choices.chance(40)) {
    first.start = draft.map.floor().front();
    first.goal = draft.map.floor().back();
  }
  for (Agent& agent : draft.scenario.agents) {
    agent.wait = agent.wait || question == Question::stuck;
  }
  draft.allow_states(choices.chance(10) ? 6'000 : 1'200);
  if (question != Question::fleet) {
    draft.scenario.rules.order = choices.pick({Order::together, Order::hazards_first, Order::agents_first});
  }
  draft.scenario.rules.swaps = choices.chance(30) ? Swaps::allowed : Swaps::deadly;
  // These two refuse what `add_state` adds, but take what `vary_hazards` does.
  const bool refuses = question == Question::fleet || question == Question::slack;
  const bool winnable = shape != Shape::large && choices.chance(question == Question::stuck ? 92
                                                                : question == Question::why ? 40
                                                                                            : 75);
  if (choices.chance(refuses ? 30 : question == Question::stuck ? 85 : 95)) {
    add_state(draft, winnable);
  }
  // Half of the scenarios that were to be winnable may cease to be so here.
  draft.attempt(winnable && (question == Question::stuck || choices.chance(50)), [&] {
    const std::vector<Cells> keys = world ? add_world(draft) : std::vector<Cells>{};
    if (choices.chance(75)) {
      add_hazards(draft, choices.chance(55));
    }
    add_switches(draft, keys);
    vary_hazards(draft);
    if (choices.chance(12)) {
      add_margins(draft);
    }
  });
  if (question == Question::fleet) {
    make_fleet(draft);
  }
  return std::move(draft.scenario);
}

Scenario without_state(Choices& choices, Question question, Shape shape, Mix mix) {
  const bool watched = mix == Mix::coprime;
  const bool world = mix == Mix::worlds || (mix != Mix::plain && shape == Shape::dungeon) ||
                     (mix != Mix::plain && choices.chance(watched ? 20 : 40));
  Draft draft = watched ? watched_passages(choices, question, shape)
                        : with_agents(choices, question, shape, world && choices.chance(mix == Mix::margins ? 35 : 15));
  if (question != Question::fleet) {
    draft.scenario.rules.order = choices.pick({Order::together, Order::hazards_first, Order::agents_first});
  }
  draft.scenario.rules.swaps = choices.chance(watched ? 10 : 30) ? Swaps::allowed : Swaps::deadly;
  const std::vector<Cells> keys = world ? add_world(draft) : std::vector<Cells>{};
  if (!watched) {
    add_hazards(draft, mix != Mix::plain && choices.chance(40));
  }
  add_switches(draft, keys);
  if (mix == Mix::margins || (watched && choices.chance(12))) {
    add_margins(draft);
  }
  if (question == Question::fleet) {
    make_fleet(draft);
  }
  return std::move(draft.scenario);
}

}  // namespace

Shape random_shape(Choices& choices) {
  const int draw = choices.between(0, 999);
  for (const auto& [shape, below] :
       {std::pair{Shape::small, 350}, std::pair{Shape::dungeon, 360}, std::pair{Shape::straddling, 700},
        std::pair{Shape::boundary, 840}, std::pair{Shape::corridor, 910}, std::pair{Shape::crowd, 960},
        std::pair{Shape::slow, 997}}) {
    if (draw < below) {
      return shape;
    }
  }
  return draw == 997 ? Shape::coprime : Shape::large;
}

Scenario random_scenario(Choices& choices, Question question, Shape shape, Mix mix) {
  if (question == Question::fleet && shape == Shape::tiny) {
    return tiny_fleet(choices, mix);
  }
  if (mix == Mix::state) {
    return with_state(choices, question, shape);
  }
  Scenario scenario = without_state(choices, question, shape, mix);
  for (Agent& agent : scenario.agents) {
    agent.wait = agent.wait || question == Question::stuck;
  }
  return scenario;
}

}  // namespace sidestep::reference
