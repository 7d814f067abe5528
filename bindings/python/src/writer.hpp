// From the library's values to Python's.
#pragma once

#include "io/schema/trajectory.hpp"
#include "reader.hpp"

namespace sidestep::python {

/// What `convert` makes of each item.
template <typename Items, typename Convert>
nb::tuple tuple_of(const Items& items, Convert convert) {
  auto all = nb::steal<nb::tuple>(PyTuple_New(std::ssize(items)));
  if (!all.is_valid()) {
    nb::raise_python_error();
  }
  Py_ssize_t position = 0;
  for (const auto& item : items) {
    PyTuple_SET_ITEM(all.ptr(), position++, nb::object(convert(item)).release().ptr());
  }
  return all;
}

/// An object of T's class whose attributes are what `convert(attribute, key)` gives. This skips `__init__`, which
/// for a frozen dataclass takes several times as long.
template <Record T, typename Convert>
nb::object new_record(Convert convert) {
  auto record = nb::steal(PyType_GenericNew(reinterpret_cast<PyTypeObject*>(class_of<T>().ptr()), nullptr, nullptr));
  auto name = attributes_of<T>().begin();
  const auto set = [&](auto key) {
    if (!record.is_valid() || PyObject_GenericSetAttr(record.ptr(), name->ptr(), convert(*name, key).ptr()) != 0) {
      nb::raise_python_error();
    }
    ++name;
  };
  std::apply([&](auto... key) { (set(key), ...); }, formats::keys<T>);
  return record;
}

/// A struct only so that the overloads see one another in any order.
struct Writer {
  static nb::object write(bool value) { return nb::bool_(value); }
  static nb::object write(int value) { return nb::int_(value); }
  static nb::object write(std::size_t value) { return nb::int_(value); }
  static nb::object write(double value) { return nb::float_(value); }
  static nb::object write(std::string_view value) { return nb::str(value.data(), value.size()); }
  static nb::object write(Cell cell) { return nb::make_tuple(cell.x, cell.y); }
  /// `forever` is infinity.
  static nb::object write(Tick tick);
  static nb::object write(Speed speed) { return fraction(speed.steps(), speed.ticks()); }
  static nb::object write(Cost cost) { return fraction(cost.numerator(), cost.denominator()); }
  static nb::object write(Directions directions) { return write(formats::words_of(directions)); }
  static nb::object write(Interval interval);
  static nb::object write(const Cells& cells);
  static nb::object write(const Waypoint& point) { return point.pause == 0 ? write(point.at) : write<Waypoint>(point); }
  static nb::object write(const Stop& stop) { return stop.dwell == 0 ? write(stop.at) : write<Stop>(stop); }
  static nb::object write(PathPoint point) { return nb::make_tuple(point.x, point.y, point.time); }
  static nb::object write(Size size) { return nb::make_tuple(size.width, size.height); }
  static nb::object write(const Event& event) {
    return nb::make_tuple(event.tick, write(event.what), write(event.name));
  }
  /// Its cells are in a tuple even if there is only one.
  static nb::object write(const AgentState& state);
  static nb::object write(Wait wait) { return nb::make_tuple(wait.agent, wait.step, wait.other, wait.other_step); }
  static nb::object write(const Frame& frame);
  static nb::object write(const Grid& grid);
  static nb::object write(const std::vector<Step>& steps);
  /// The ticks as they are, in 64-bit integers.
  static nb::object write(const TickMap& map);
  /// An agent that is no robot leaves out the keys that would change if it became one.
  static nb::object write(const Agent& agent, std::optional<double> robot_radius);
  static nb::object write(const std::vector<Agent>& agents, std::optional<double> robot_radius);
  static nb::object write(const std::vector<Hazard>& hazards, const Grid& grid);

  /// An int if it is whole.
  static nb::object fraction(std::int64_t numerator, std::int64_t denominator);

  /// Rows of x and y in metres, and seconds.
  static nb::object write(const std::vector<formats::Pose>& trajectory);
  static nb::object write(HeadingChange change) { return nb::make_tuple(write(change.heading), change.tick); }
  /// The attributes that it gives to an Answer or, less the body, to a Closest.
  static nb::dict members_of(const formats::PlanMotion& motion, bool with_body);

  template <typename T>
    requires std::is_enum_v<T>
  static nb::object write(T value) {
    return write(formats::keyword_of(value));
  }

  template <typename T>
  static nb::object write(const std::optional<T>& value) {
    return value ? write(*value) : nb::none();
  }

  template <typename T>
  static nb::object write(const std::vector<T>& values) {
    return tuple_of(values, [](const T& value) { return write(value); });
  }

  template <typename T>
  static nb::object write(const std::map<std::string, T>& values) {
    nb::dict items;
    for (const auto& [key, value] : values) {
      items[write(key)] = write(value);
    }
    return items;
  }

  template <Record T>
  static nb::object write(const T& value) {
    return new_record<T>([&](nb::handle /*name*/, auto key) { return write(key.get(value)); });
  }
};

}  // namespace sidestep::python
