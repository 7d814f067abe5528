#include "core/play_trial.hpp"

#include <algorithm>

#include "core/mismatch.hpp"
#include "core/model/cell_text.hpp"
#include "core/model/robot.hpp"
#include "reference/discs.hpp"
#include "reference/reference.hpp"
#include "reference/states.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::trials {
namespace {

constexpr int most_resumptions = 8;

/// `steps` begin with the agent's appearing, and lead it to its goal at the tick.
void require_valid(Scenario scenario, const Agent& agent, std::vector<Step> steps, Tick arrival, const char* whose) {
  scenario.agents = {agent};
  const Result result{.verdict = Verdict::found,
                      .tick = arrival,
                      .agents = {{.verdict = Verdict::found, .tick = arrival, .steps = std::move(steps)}}};
  if (const std::optional<Fault> fault = check(scenario, result)) {
    throw Mismatch(std::string("check rejects ") + whose + ": " + fault->message);
  }
}

std::vector<Step> rest_of(const std::vector<Step>& steps, const Agent& resumed) {
  std::vector<Step> rest{{resumed.start, resumed.start_tick}};
  std::ranges::copy_if(steps, std::back_inserter(rest), [&](Step step) { return step.tick > resumed.start_tick; });
  return rest;
}

bool may_stand_for_ever(reference::Dangers& dangers, const Agent& agent) {
  const reference::Ground& ground = dangers.ground();
  const reference::State first = reference::first_state(ground, agent);
  reference::State rested = first;
  rested.debt = 0;
  reference::AgentDangers own(dangers, agent);
  return agent.wait && agent.state.armed.empty() && first.forced == Heading::any &&
         own.safe_for_ever(first.keys, agent.start, agent.start_tick) &&
         own.safe_for_ever(after_tick(ground, agent, rested).keys, agent.start, agent.start_tick);
}

/// Drops from the model what the world has dropped.
void match_hazards(Scenario& model, const World& world) {
  const std::vector<Hazard> kept = world.hazards();
  const Scenario whole = model;
  std::erase_if(model.hazards, [&](const Hazard& hazard) {
    const bool dropped = std::ranges::count(kept, name_of(hazard), name_of) == 0;
    require(!dropped || reference::is_over(hazard, whole), "an edit drops a hazard that is not over");
    return dropped;
  });
  require(std::ranges::equal(kept, model.hazards, {}, name_of, name_of), "an edited world has the wrong hazards");
}

bool has_part(const Scenario& scenario, const std::string& name) {
  return std::ranges::count(scenario.hazards, name, name_of) + std::ranges::count(scenario.gates, name, &Gate::name) >
         0;
}

/// A fleet's plans need not be the same in worlds that mean the same, so its agents go alone.
Result answer_in(const World& world, const Trial& trial, Planner& planner) {
  const bool may_refuse = trial.question == Question::fleet || trial.question == Question::slack;
  return planner.ask(world, trial.scenario.agents, may_refuse ? Question::arrival : trial.question);
}

void require_same_ticks(const Result& got, const Result& expected, const char* otherwise) {
  require(got.verdict == expected.verdict && got.cells == expected.cells &&
              std::ranges::equal(got.agents, expected.agents, {}, &Answer::tick, &Answer::tick),
          otherwise);
}

void judge_walls(const World& world, const Scenario& model) {
  require(world.since() == model.since && world.width() == model.grid.width() && world.height() == model.grid.height(),
          "an edited world has the wrong tick or size");
  reference::for_each_cell(Rect{-1, -1, world.width() + 2, world.height() + 2}, [&](Cell cell) {
    require(world.is_floor(cell) == model.grid.is_floor(cell), "an edited world has the wrong walls");
  });
  require(world.grid() == model.grid, "an edited world has the wrong grid");
}

/// It comes no later than the first agent appears.
void judge_idle_edit(EditedTrial edited, Planner& planner) {
  Trial& trial = edited.trial;
  const Scenario& model = trial.scenario;
  if (trial.question == Question::margin || trial.question == Question::danger ||
      trial.question == Question::deadline) {
    trial.question = Question::arrival;
  }
  Tick last = forever;
  for (Agent& agent : trial.scenario.agents) {
    agent.margin = 0;
    last = std::min(last, agent.start_tick);
  }
  reference::Choices choices(trial.damage_seed);
  Edit idle;
  if (const Cell cell{choices.between(0, model.grid.width() - 1), 0}; model.pixels.empty() && choices.chance(50)) {
    (model.grid.is_floor(cell) ? idle.floor : idle.walls) = cell;
  }
  const World later = edited.world.edit(std::max(last - choices.pick({0, 0, 1, 3}), model.since), idle);
  // The rule for a robot of fractional speed has a margin of its own, which forgets what an edit has dropped.
  const auto looks_back = [&](const Agent& agent) {
    return is_robot(agent, model.robot_radius) && agent.speed.ticks() > 1;
  };
  if (later.hazards().size() == edited.world.hazards().size() || std::ranges::none_of(model.agents, looks_back)) {
    require_same_ticks(answer_in(later, trial, planner), answer_in(edited.world, trial, planner),
                       "an edit that changes nothing changes an answer");
  }
}

std::string cells_text(const Cells& cells) {
  std::string text;
  reference::for_each_cell(cells, [&](Cell cell) { text += " " + cell_text(cell); });
  return text;
}

}  // namespace

void judge_resuming(const Trial& trial, const World& world, reference::Dangers* dangers, Planner& planner) {
  if (trial.question != Question::solve) {
    return;
  }
  reference::Choices choices(trial.damage_seed);
  Agent agent = trial.scenario.agents.front();
  Answer answer = planner.solve(world, agent);
  const std::optional<Tick> arrival = answer.tick;
  const bool edits = agent.margin == 0 && choices.chance(30);
  const int stride = choices.pick({1, 1, 3, 1'000'000});
  World now = world;
  std::string story = "resumed at";
  for (int round = 0; round < most_resumptions && arrival > agent.start_tick; ++round) {
    const auto left = static_cast<int>(*arrival - 1 - agent.start_tick);
    const Tick tick =
        agent.start_tick + (round == 0 ? choices.between(0, left) : std::min(choices.between(1, stride), left));
    story += " " + std::to_string(tick);
    try {
      now = edits ? now.edit(tick) : now;
      agent = resume(now, agent, answer.steps, tick);
      require_valid(trial.scenario, agent, rest_of(answer.steps, agent), *arrival, "the rest of the old plan");
      answer = planner.solve(now, agent);
      require_tick("the arrival", answer.tick, arrival);
      require_valid(trial.scenario, agent, answer.steps, *arrival, "the new plan");
      if (dangers != nullptr && round == 0) {
        require_tick("the arrival by brute force", solve(*dangers, reference::as_driven(agent, trial.scenario)),
                     arrival);
      }
    } catch (const std::exception& error) {
      throw Mismatch(story + (edits ? ", with idle edits, " : ", ") + error.what());
    }
    if (tick + 1 == arrival) {
      return;
    }
  }
}

void judge_flights(const Trial& trial, const World& world, reference::Dangers& dangers, const Result& result) {
  for (std::size_t i = 0; i < result.agents.size() && trial.question == Question::survive; ++i) {
    const Answer& answer = result.agents[i];
    const Agent& agent = trial.scenario.agents[i];
    const Tick through = agent.start_tick + ticks_to_flee(trial);
    require_tick("the end of the flight", answer.through,
                 answer.tick == forever ? std::optional{through} : std::nullopt);
    if (answer.through) {
      const Agent fled = reference::as_driven(resume(world, agent, answer.steps, through), trial.scenario);
      require_tick("the last tick alive after the flight", survive(dangers, fled), forever);
      require(answer.steps.size() == 1 || !may_stand_for_ever(dangers, reference::as_driven(agent, trial.scenario)),
              "an agent flees from a place that is safe for ever");
    }
  }
}

std::vector<EditedTrial> edited_trials(const Trial& trial, const World& first) {
  std::vector<EditedTrial> all{{{trial.scenario, trial.question, trial.damage_seed, trial.max_ticks}, first}};
  for (reference::TimedEdit edit : trial.edits) {
    EditedTrial next = all.back();
    Scenario& model = next.trial.scenario;
    std::erase_if(edit.change.remove, [&](const std::string& name) { return !has_part(model, name); });
    next.world = next.world.edit(edit.tick, edit.change);
    model = reference::edited(std::move(model), edit);
    match_hazards(model, next.world);
    all.push_back(std::move(next));
  }
  return all;
}

std::optional<std::string> edit_disagreement(const Trial& trial, const World& first, Planner& planner) {
  const Result before = answer_in(first, trial, planner);
  const std::vector<EditedTrial> all = edited_trials(trial, first);
  const Result after = answer_in(first, trial, planner);
  require(after.agents == before.agents && after.cells == before.cells, "an edit changes the old world");
  for (std::size_t i = 1; i < all.size(); ++i) {
    const auto& [model, world] = all[i];
    const Result result = answer_in(world, model, planner);
    if (auto difference = i + 1 == all.size() ? disagreement(model, world, planner) : std::nullopt) {
      return "after the edits, " + *difference;
    }
    require_same_ticks(result, answer_in(World::of(model.scenario), model, planner),
                       "an edited world differs from the world of the edited scenario");
    require_same_ticks(result, answer_in(World::of(world.scenario()), model, planner),
                       "an edited world differs from the world of its own scenario");
    judge_walls(world, model.scenario);
  }
  judge_idle_edit(all.back(), planner);
  return std::nullopt;
}

std::string edits_text(const Trial& trial) {
  std::string text;
  for (const auto& [tick, change] : trial.edits) {
    text += "\nedit at tick " + std::to_string(tick) + ": walls" + cells_text(change.walls) + "; floor" +
            cells_text(change.floor) + "; remove";
    for (const std::string& name : change.remove) {
      text += " " + name;
    }
    if (!change.terrain.empty() || !change.add.empty()) {
      const Scenario bare{.grid = Grid(trial.scenario.grid.width(), trial.scenario.grid.height())};
      text += "; add\n" + to_json(reference::edited(bare, {0, {.terrain = change.terrain, .add = change.add}}));
    }
  }
  return text;
}

}  // namespace sidestep::trials
