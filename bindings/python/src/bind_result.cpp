// Results: checking, writing and drawing them.
#include <nanobind/stl/string.h>

#include <algorithm>

#include "bindings.hpp"
#include "call.hpp"
#include "io/import/foreign.hpp"
#include "io/schema/result_writer.hpp"
#include "pack.hpp"
#include "planner/plan_costs.hpp"
#include "sidestep/dispatch.hpp"
#include "sidestep/render.hpp"
#include "writer.hpp"

namespace sidestep::python {
namespace {

nb::object check_outcome(const Outcome& outcome, const Scenario& scenario, nb::dict keywords) {
  Call call(keywords);
  return Writer::write(call.run([&] { return check(scenario, outcome.result, call.options()); }));
}

bool same_outcome(const Outcome& first, const Outcome& second) {
  const auto members = [](const Result& r) {
    return std::tie(r.question, r.verdict, r.tick, r.agents, r.cell, r.cells, r.why, r.costs, r.limit,
                    r.searched_through, r.partial, r.waits_for, r.culprits, r.set_aside, r.finished, r.jobs, r.stalled);
  };
  return members(first.result) == members(second.result);
}

nb::object only_plan(const Outcome& outcome) {
  const std::vector<Answer>& answers = outcome.result.agents;
  return answers.size() == 1 ? Writer::write(answers.front().steps) : nb::none();
}

/// For each answer, the further attributes of it and of its `closest`. Empty if there are none at all.
/// `origin` is the scenario that was asked, or that the world came from. `edited` is that world, if it was edited.
nb::list plan_motions(const Outcome& outcome, const Scenario& origin, const World* edited) {
  const std::vector<Agent>& agents = outcome.asked(origin);
  const bool has_motion = std::ranges::any_of(agents, [&](const Agent& it) { return formats::has_motion(it, origin); });
  nb::list items;
  if (!origin.frame && !has_motion) {
    return items;
  }
  const auto now = edited != nullptr && has_motion
                       ? std::optional{scenario_along(outcome.result.agents, *edited, origin)}
                       : std::nullopt;
  const formats::PlanMotions motions(now ? *now : origin, agents, outcome.result.agents);
  for (const Answer& answer : outcome.result.agents) {
    const auto own = motions.of(answer.name, answer.steps, formats::last_tick_of(answer, outcome.result.question));
    const auto closest =
        answer.closest ? motions.of(answer.name, answer.closest->steps, answer.closest->tick) : formats::PlanMotion{};
    items.append(nb::make_tuple(Writer::members_of(own, true), Writer::members_of(closest, false)));
  }
  return items;
}

/// The text, and a warning or None.
nb::tuple plans_as(const Outcome& outcome, const Scenario& scenario, nb::handle name) {
  const auto format = static_cast<foreign::PlanFormat>(Reader::read_word(name, foreign::plan_formats));
  return nb::make_tuple(foreign::write_plans(outcome.result, format, scenario.agents),
                        Writer::write(foreign::plan_caveat(scenario)));
}

nb::bytes picture(const std::string& format, const Scenario& scenario, const Outcome* outcome, nb::handle fault,
                  bool checked, const std::string& title, bool seconds) {
  nb::dict no_keywords;
  Call call(no_keywords);
  const RenderOptions options{.title = title,
                              .fault = Reader{}.get<std::optional<Fault>>(fault),
                              .limits = call.options(),
                              .checked = checked,
                              .seconds = seconds};
  const Result nothing;
  const auto draw = format == "html" ? to_html : format == "svg" ? to_svg : to_png;
  return bytes_of(call.run([&] { return draw(scenario, outcome != nullptr ? outcome->result : nothing, options); }));
}

}  // namespace

void bind_result(nb::module_& module) {
  nb::class_<Outcome>(module, "Outcome")
      .def("verdict", [](const Outcome& outcome) { return Writer::write(outcome.result.verdict); })
      .def("tick", [](const Outcome& outcome) { return Writer::write(outcome.result.tick); })
      .def("only_plan", &only_plan)
      .def("record", [](const Outcome& outcome) { return Writer::write(outcome.result); })
      .def("motions", &plan_motions, nb::arg(), nb::arg().none())
      .def("resumed",
           [](const Outcome& outcome, const Scenario& scenario, nb::handle tick) {
             return Writer::write(resume(scenario, outcome.result, Reader{}.get<Tick>(tick)).agents,
                                  scenario.robot_radius);
           })
      .def("summary", [](const Outcome& outcome,
                         const Scenario& scenario) { return Writer::write(summarize(outcome.result, scenario)); })
      .def("packed", [](const Outcome& outcome) { return bytes_of(pack(outcome.result)); })
      .def("bytes_held", [](const Outcome& outcome) { return bytes_held_by(outcome.result); })
      .def("equals", &same_outcome)
      .def("warnings",
           [](const Outcome& outcome, const Scenario& scenario) {
             return Writer::write(formats::warnings_of(outcome.result, scenario));
           })
      .def("check", &check_outcome)
      .def("to_plans", &plans_as)
      .def("to_json", [](const Outcome& outcome, const Scenario& scenario, bool stats) {
        const nb::gil_scoped_release release;
        return to_json(outcome.result, scenario, {.stats = stats});
      });

  module.def("unpack_outcome", [](const nb::bytes& bytes) { return Outcome{unpack<Result>(view_of(bytes))}; });
  module.def("outcome_of_record", [](nb::handle value) { return Outcome{Reader{}.get<Result>(value)}; });
  module.def(
      "check_json",
      [](nb::handle fault, nb::handle warnings) {
        return formats::check_json(Reader{}.get<std::optional<Fault>>(fault),
                                   Reader{}.get<std::vector<std::string>>(warnings));
      },
      nb::arg("fault").none(), nb::arg("warnings"));
  module.def("picture", &picture, nb::arg(), nb::arg(), nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg(),
             nb::arg());
}

}  // namespace sidestep::python
