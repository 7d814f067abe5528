// A fleet that is given its actions a tick at a time.
#include "bindings.hpp"
#include "call.hpp"
#include "sidestep/dispatch.hpp"
#include "writer.hpp"

namespace sidestep::python {
namespace {

Dispatcher new_dispatcher(const Scenario& scenario, nb::dict keywords) {
  Call call(keywords);
  return call.run([&] { return Dispatcher(scenario, call.options()); });
}

/// The caller keeps other threads out, since this releases the GIL.
nb::object next_actions(Dispatcher& dispatcher, const Scenario& origin, nb::handle jobs, nb::handle cells,
                        nb::handle headings, const World* world) {
  const Reader reader(origin);
  News news;
  reader.read_key(jobs, "jobs", news.jobs);
  reader.read_key(cells, "cells", news.cells);
  reader.read_key(headings, "headings", news.headings);
  if (world != nullptr) {
    news.world = *world;
  }
  return Writer::write(*[&] {
    const nb::gil_scoped_release release;
    return &dispatcher.next(news);
  }());
}

}  // namespace

void bind_dispatcher(nb::module_& module) {
  nb::class_<Dispatcher>(module, "Dispatcher")
      .def("next", &next_actions, nb::arg(), nb::arg(), nb::arg(), nb::arg(), nb::arg().none())
      .def("tick", &Dispatcher::tick)
      .def("finished", &Dispatcher::finished)
      .def("world", &Dispatcher::world, nb::rv_policy::copy)
      .def("outcome", [](const Dispatcher& dispatcher) { return Outcome{dispatcher.result()}; });
  module.def("dispatcher", &new_dispatcher);
}

}  // namespace sidestep::python
