// Worlds, and asking questions of them or of a scenario.
#include <memory>
#include <unordered_map>

#include "bindings.hpp"
#include "call.hpp"
#include "core/model/validate.hpp"
#include "core/world/world_access.hpp"
#include "io/formats/world_scenario.hpp"
#include "planner/lone_agent.hpp"
#include "writer.hpp"

namespace sidestep::python {
namespace {

/// Lends the thread's planner. A call made from a callback or a signal handler, while that is out, gets a new one.
template <typename Work>
Result with_planner(Work work) {
  thread_local std::unique_ptr<Planner> idle;
  std::unique_ptr<Planner> planner = idle ? std::move(idle) : std::make_unique<Planner>();
  Result result = work(*planner);
  idle = std::move(planner);
  return result;
}

Outcome ask_scenario(const Scenario& scenario, nb::handle name, nb::dict keywords) {
  const auto question = Reader{}.get<Question>(name);
  Call call(keywords);
  return {call.run(
      [&] { return with_planner([&](Planner& planner) { return planner.ask(scenario, question, call.options()); }); })};
}

/// The world, and the bytes that preparing it has taken.
nb::tuple prepare_world(const Scenario& scenario, nb::dict keywords) {
  Call call(keywords);
  Budget whole(call.options());
  Budget budget(&whole);
  World world = call.run([&] {
    Reservation memory(budget);
    Meter meter(budget);
    return WorldAccess::prepare(scenario, memory, meter);
  });
  return nb::make_tuple(std::move(world), budget.peak_bytes());
}

/// `origin` is the scenario that the world came from. `agents` is one agent or many.
Outcome ask_world(const World& world, const Scenario& origin, nb::handle name, nb::handle agents, nb::dict keywords) {
  Reader reader(origin);
  const auto question = reader.get<Question>(name);
  reader.allow_no_start(question == Question::travel);
  Outcome outcome;
  std::vector<Agent>& asked = outcome.agents.emplace();
  if (nb::isinstance(agents, class_of<Agent>())) {
    reader.read(agents, asked.emplace_back());
    require_start_on_floor(asked[0], world, question);
  } else {
    reader.read(nb::tuple(agents), asked);
  }
  Call call(keywords);
  outcome.result = call.run([&] {
    return with_planner([&](Planner& planner) { return planner.ask(world, asked, question, call.options()); });
  });
  return outcome;
}

World edit_world(const World& world, const Scenario& origin, nb::handle when, const nb::tuple& parts,
                 nb::dict keywords) {
  const Reader reader(origin);
  Tick tick = 0;
  reader.read_key(when, "tick", tick);
  const Edit edit = reader.read_edit(parts, world);
  Call call(keywords);
  return call.run([&] { return world.edit(tick, edit, call.options()); });
}

/// Without steps, it stands on its start.
nb::object resumed(const World& world, const Agent& agent, std::span<const Step> steps, Tick tick) {
  const Step start{agent.start, agent.start_tick};
  return Writer::write(resume(world, agent, steps.empty() ? std::span{&start, 1} : steps, tick), world.robot_radius());
}

nb::object resume_agent(const World& world, const Scenario& origin, nb::handle agent, nb::handle plan,
                        nb::handle when) {
  const Reader reader(origin);
  std::vector<Step> steps;
  Tick tick = 0;
  reader.read_key(plan, "plan", steps);
  reader.read_key(when, "tick", tick);
  return resumed(world, reader.get<Agent>(agent), steps, tick);
}

/// Each agent that was asked about, by its plan or else that of its `closest`.
nb::tuple resume_all(const World& world, const Scenario& origin, const Outcome& outcome, nb::handle when) {
  Tick tick = 0;
  Reader{}.read_key(when, "tick", tick);
  std::unordered_map<std::string_view, const Answer*> answers;
  for (const Answer& answer : outcome.result.agents) {
    answers.emplace(answer.name, &answer);
  }
  std::size_t position = 0;
  return tuple_of(outcome.asked(origin), [&](const Agent& agent) {
    const std::string name = agent.name.empty() ? "agent" + std::to_string(position) : agent.name;
    ++position;
    const auto entry = answers.find(name);
    if (entry == answers.end() || (entry->second->verdict == Verdict::found && entry->second->steps.empty())) {
      throw InputError("the result has no plan for agent " + formats::in_quotes(name));
    }
    const Answer& answer = *entry->second;
    return tick < agent.start_tick ? Writer::write(agent, world.robot_radius())
                                   : resumed(world, agent, answer.closest ? answer.closest->steps : answer.steps, tick);
  });
}

World with_hazard(const World& world, const Scenario& origin, nb::handle value, nb::dict keywords) {
  auto hazard = Reader(origin).get<Hazard>(value);
  Call call(keywords);
  return call.run([&] { return world.with(std::move(hazard), call.options()); });
}

World without_hazard(const World& world, nb::handle value, nb::dict keywords) {
  const auto name = Reader{}.get<std::string>(value);
  Call call(keywords);
  return call.run([&] { return world.without(name, call.options()); });
}

/// The world as a scenario, with the agents of `outcome` or else, unless it is edited, of `origin`.
Scenario scenario_of_world(const World& world, const Scenario& origin, bool is_edited, const Outcome* outcome) {
  Scenario scenario = formats::scenario_of(world, origin, outcome == nullptr && !is_edited);
  if (outcome != nullptr) {
    scenario.agents = outcome->asked(origin);
    assign_names(scenario.agents);
  }
  return scenario;
}

}  // namespace

void bind_questions(nb::module_& module) {
  nb::class_<World>(module, "World")
      .def("ask", &ask_world)
      .def("edit", &edit_world, nb::arg(), nb::arg().none(), nb::arg(), nb::arg())
      .def("resume", &resume_agent, nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg().none())
      .def("resume_all", &resume_all, nb::arg(), nb::arg(), nb::arg().none())
      .def("since", &World::since)
      .def("is_floor", [](const World& world, const Scenario& origin,
                          nb::handle cell) { return world.is_floor(Reader(origin).get<Cell>(cell)); })
      .def("hazard_count", [](const World& world) { return WorldAccess::hazard_list(world).size(); })
      .def("with_hazard", &with_hazard)
      .def("without_hazard", &without_hazard)
      .def("scenario", &scenario_of_world, nb::arg(), nb::arg(), nb::arg().none());
  module.def("prepare", &prepare_world);
  module.def("ask", &ask_scenario);
}

}  // namespace sidestep::python
