#include "reader.hpp"

#include <nanobind/stl/filesystem.h>

#include <cmath>

#include "io/schema/node_values.hpp"
#include "io/schema/robot_keys.hpp"
#include "io/schema/seconds.hpp"

namespace sidestep::python {
namespace {

using formats::concat;

std::string subject_of(const char* kind, const std::string& name) {
  return name.empty() ? concat("the ", kind) : concat(kind, ' ', formats::in_quotes(name));
}

/// A float means the decimal that it prints as.
template <typename Fraction>
Fraction fraction_of(nb::handle value, Fraction (*parse)(std::string_view)) {
  Tick whole = 0;
  return PyLong_CheckExact(value.ptr()) && nb::try_cast(value, whole)
             ? Fraction{whole}
             : parse(Reader{}.get<std::string>(nb::str(value)));
}

Cell stand_in_start(const Agent& agent, bool is_allowed) {
  if (!is_allowed) {
    throw InputError("it needs a start. Only a World's travel_map, and a Scenario with for_travel=True, do without");
  }
  const Rect first = agent.goal.empty() ? Rect{} : agent.goal.rects().front();
  return {first.x, first.y};
}

}  // namespace

nb::object record_class(const char* name) { return nb::module_::import_("sidestep._records").attr(name); }

bool is_left_out(nb::handle value) {
  static const nb::handle type = record_class("LeftOut").release();
  return PyType_IsSubtype(Py_TYPE(value.ptr()), reinterpret_cast<PyTypeObject*>(type.ptr())) != 0;
}

void refuse(nb::handle value, std::string_view expected) {
  const nb::str shown(nb::module_::import_("reprlib").attr("repr")(value));
  throw InputError(concat("expected ", expected, ", not ", formats::printable(shown.c_str())));
}

nb::tuple items_of(nb::handle value, std::string_view expected) {
  PyObject* object = value.ptr();
  // An iterator would be empty when the same agent or hazard is used again.
  const bool suitable =
      !PyUnicode_Check(object) && !PyBytes_Check(object) && !PyDict_Check(object) && PyIter_Check(object) == 0;
  PyObject* items = suitable ? PySequence_Tuple(object) : nullptr;
  if (items == nullptr) {
    if (suitable && PyErr_ExceptionMatches(PyExc_TypeError) == 0) {
      nb::raise_python_error();
    }
    PyErr_Clear();
    refuse(value, expected);
  }
  return nb::steal<nb::tuple>(items);
}

Reader::Reader() {
  static const Scenario nothing;
  scenario_ = &nothing;
}

void Reader::read(nb::handle value, bool& out) {
  if (!PyBool_Check(value.ptr()) && !nb::isinstance(value, nb::module_::import_("numpy").attr("bool_"))) {
    refuse(value, "True or False");
  }
  out = PyObject_IsTrue(value.ptr()) == 1;
}

void Reader::read(nb::handle value, Tick& out) {
  if (PyBool_Check(value.ptr())) {
    refuse(value, "a whole number");
  }
  if (nb::try_cast(value, out, false)) {
    return;
  }
  // NumPy's integers, and floats such as 1e12.
  double number = 0;
  if (PyIndex_Check(value.ptr()) != 0) {
    if (!nb::try_cast(value, out)) {
      refuse(value, "a whole number within 64 bits");
    }
  } else if (!nb::try_cast(value, number) || std::trunc(number) != number) {
    refuse(value, "a whole number");
  } else if (number == INFINITY) {
    out = forever;
  } else if (std::abs(number) <= 0x1p53) {
    out = static_cast<Tick>(number);
  } else {
    refuse(value, "a whole number that a float holds exactly");
  }
}

void Reader::read(nb::handle value, int& out) {
  Tick wide = 0;
  read(value, wide);
  if (!std::in_range<int>(wide)) {
    refuse(value, "a whole number within 32 bits");
  }
  out = static_cast<int>(wide);
}

void Reader::read(nb::handle value, std::size_t& out) {
  Tick wide = 0;
  read(value, wide);
  if (wide < 0) {
    refuse(value, "a number that is not negative");
  }
  out = static_cast<std::size_t>(wide);
}

void Reader::read(nb::handle value, double& out) {
  if (PyBool_Check(value.ptr()) || !nb::try_cast(value, out) || std::isnan(out)) {
    refuse(value, "a number");
  }
  // NumPy's narrow floats mean the decimals that they print as.
  if (!PyFloat_Check(value.ptr()) && !PyLong_Check(value.ptr()) && nb::hasattr(value, "dtype")) {
    out = formats::to_number(nb::str(value).c_str()).value_or(out);
  }
}

void Reader::read(nb::handle value, std::string& out) {
  Py_ssize_t size = 0;
  const char* text = PyUnicode_AsUTF8AndSize(value.ptr(), &size);
  if (text == nullptr) {
    PyErr_Clear();
    refuse(value, "a string");
  }
  out.assign(text, static_cast<std::size_t>(size));
}

void Reader::read(nb::handle value, std::filesystem::path& out) {
  if (!nb::try_cast(value, out) || out.native().find('\0') != std::string::npos) {
    refuse(value, "a file's path");
  }
}

std::size_t Reader::read_word(nb::handle value, formats::Words words) {
  if (PyUnicode_Check(value.ptr())) {
    if (const auto position = formats::find_word(Reader{}.get<std::string>(value), words)) {
      return *position;
    }
  }
  refuse(value, formats::one_of(words));
}

void Reader::read(nb::handle value, Speed& out) { out = fraction_of(value, formats::nearest_speed); }

void Reader::read(nb::handle value, Cost& out) { out = fraction_of(value, formats::nearest_cost); }

void Reader::read(nb::handle value, Directions& out) {
  const bool is_one = PyUnicode_Check(value.ptr());
  for (const nb::handle word : is_one ? nb::make_tuple(value) : items_of(value, "a direction or a list of them")) {
    formats::add_direction(out, read_word(word, formats::key_names<Directions>));
  }
}

void Reader::read(nb::handle value, Interval& out) {
  const nb::tuple ends = items_of(value, "(first, last)");
  if (ends.size() != 2) {
    refuse(value, "(first, last)");
  }
  read(ends[0], out.first);
  const bool is_endless = PyUnicode_Check(ends[1].ptr()) && formats::spells_forever(Reader{}.get<std::string>(ends[1]));
  out.last = is_endless ? forever : Reader{}.get<std::optional<Tick>>(ends[1]).value_or(forever);
}

void Reader::read(nb::handle value, Frame& out) {
  if (!nb::isinstance(value, record_class("Frame"))) {
    refuse(value, "a sidestep.Frame");
  }
  const Reader reader;
  at_place("origin",
           [&] { reader.read_row(value.attr("origin"), "(x, y, yaw)", out.origin_x, out.origin_y, out.yaw); });
  reader.read_key(value.attr("cell_size"), "cell_size", out.cell_size);
  reader.read_key(value.attr("tick_seconds"), "tick_seconds", out.tick_seconds);
  if (!std::isfinite(out.origin_x + out.origin_y + out.yaw)) {
    refuse(value.attr("origin"), "a finite origin (x, y, yaw)");
  }
  if (out.cell_size <= 0 || out.tick_seconds <= 0 || !std::isfinite(out.cell_size + out.tick_seconds)) {
    throw InputError("cell_size and tick_seconds must be finite and above 0");
  }
}

void Reader::read(nb::handle value, TickMap& out) {
  const auto table = nb::cast<Table<Tick>>(value);
  out.height = static_cast<int>(table.shape(0));
  out.width = static_cast<int>(table.shape(1));
  out.ticks.assign(table.data(), table.data() + table.size());
}

void Reader::read(nb::handle value, Agent& out) const {
  require_class<Agent>(value);
  at_place([&] { return subject_of("agent", out.name); },
           [&] {
             read_members(value, out);
             if (out.start == Cell{} && value.attr("start").is_none()) {
               out.start = stand_in_start(out, allows_no_start_);
             }
             formats::fill_robot_keys(out, scenario_->robot_radius,
                                      [&](const char* key) { return !is_left_out(value.attr(key)); });
           });
}

void Reader::read(nb::handle value, AgentState& out) const {
  if (!value.is_none()) {
    read<AgentState>(value, out);
  }
}

void Reader::read(nb::handle value, std::vector<Step>& out) const {
  Table<Tick> table;
  const auto is_int = [](Tick number) { return std::in_range<int>(number); };
  if (nb::try_cast(value, table, false) && table.shape(1) == 3 &&
      std::all_of(table.data(), table.data() + table.size(), is_int)) {
    out.resize(table.shape(0));
    for (std::size_t i = 0; i < out.size(); ++i) {
      out[i] = {{static_cast<int>(table(i, 0)), static_cast<int>(table(i, 1))}, table(i, 2)};
    }
  } else {
    read<Step>(value, out);
  }
}

void Reader::read(nb::handle value, Hazard& out) const {
  for (const Hazard& blank : formats::blank_hazards()) {
    if (std::visit([&]<typename Kind>(const Kind&) { return nb::isinstance(value, class_of<Kind>()); }, blank)) {
      out = blank;
      at_place([&] { return subject_of("hazard", name_of(out)); },
               [&] { std::visit([&](auto& kind) { this->read_kind(value, kind); }, out); });
      return;
    }
  }
  refuse(value, "a Spread, Mover, Timed or Onset");
}

}  // namespace sidestep::python
