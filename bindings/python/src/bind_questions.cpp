// Worlds, and asking questions of them or of a scenario.
#include <memory>

#include "bindings.hpp"
#include "call.hpp"
#include "core/model/validate.hpp"
#include "io/formats/one_agent.hpp"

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

World prepare_world(const Scenario& scenario, nb::dict keywords) {
  Call call(keywords);
  return call.run([&] { return World::of(scenario, call.options()); });
}

/// `origin` is the scenario that the world came from. `agents` is one agent or many.
Outcome ask_world(const World& world, const Scenario& origin, nb::handle name, nb::handle agents, nb::dict keywords) {
  const Reader reader(origin);
  const auto question = reader.get<Question>(name);
  Outcome outcome;
  if (nb::isinstance(agents, class_of<Agent>())) {
    reader.read(agents, outcome.agents.emplace_back());
  } else {
    reader.read(nb::tuple(agents), outcome.agents);
  }
  Call call(keywords);
  outcome.result = call.run([&] {
    return with_planner([&](Planner& planner) { return planner.ask(world, outcome.agents, question, call.options()); });
  });
  return outcome;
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

/// The world as a scenario, with the agents of `outcome` or else of `origin`.
Scenario scenario_of_world(const World& world, const Scenario& origin, const Outcome* outcome) {
  Scenario scenario = formats::without_dangers(origin);
  scenario.agents = outcome != nullptr ? outcome->agents : origin.agents;
  scenario.hazards = world.hazards();
  scenario.gates = world.gates();
  assign_names(scenario.agents);
  return scenario;
}

}  // namespace

void bind_questions(nb::module_& module) {
  nb::class_<World>(module, "World")
      .def("ask", &ask_world)
      .def("with_hazard", &with_hazard)
      .def("without_hazard", &without_hazard)
      .def("scenario", &scenario_of_world, nb::arg("origin"), nb::arg("outcome").none());
  module.def("prepare", &prepare_world);
  module.def("ask", &ask_scenario);
}

}  // namespace sidestep::python
