#include "bindings.hpp"
#include "sidestep/formats.hpp"
#include "writer.hpp"

namespace sidestep::python {
namespace {

void translate_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InDoubt& doubt) {
    const auto pair_of = [](const auto& it) {
      return nb::make_tuple(Writer::write(it.option), Writer::write(it.value));
    };
    const nb::tuple ambiguities = tuple_of(doubt.ambiguities(), [&](const Ambiguity& ambiguity) {
      return nb::make_tuple(Writer::write(ambiguity.message), tuple_of(ambiguity.settings, pair_of));
    });
    const nb::object type = record_class("InDoubt");
    PyErr_SetObject(type.ptr(), type(doubt.what(), ambiguities).ptr());
  } catch (const InputError& error) {
    PyErr_SetString(record_class("InputError").ptr(), formats::printable(error.what()).c_str());
  } catch (const LimitReached& error) {
    const nb::object type = record_class("LimitReached");
    PyErr_SetObject(type.ptr(), type(error.what(), Writer::write(error.limit())).ptr());
  }
}

}  // namespace
}  // namespace sidestep::python

NB_MODULE(_native, module) {  // NOLINT: the macro's own names and copies
  nanobind::register_exception_translator(sidestep::python::translate_error);
  // Objects that daemon threads and caches hold at exit are no leak of the user's.
  nanobind::set_leak_warnings(false);
  module.attr("version") = SIDESTEP_VERSION;
  sidestep::python::bind_scenario(module);
  sidestep::python::bind_result(module);
  sidestep::python::bind_questions(module);
  sidestep::python::bind_dispatcher(module);
}
