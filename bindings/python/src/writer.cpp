#include "writer.hpp"

#include <algorithm>

#include "core/model/robot.hpp"
#include "io/schema/frame.hpp"

namespace sidestep::python {
namespace {

using nb::literals::operator""_a;

/// A new array whose entries `fill` writes, row after row.
template <typename T, typename Fill>
nb::object new_array(std::size_t rows, std::size_t columns, Fill fill) {
  auto entries = std::make_unique_for_overwrite<T[]>(rows * columns);
  fill(entries.get());
  const nb::capsule owner(entries.get(), [](void* data) noexcept { delete[] static_cast<T*>(data); });
  return nb::ndarray<nb::numpy, T>(entries.release(), {rows, columns}, owner).cast();
}

/// A new array with a row for each item. `row_of` gives that as a std::array.
template <typename Item, typename RowOf>
nb::object new_rows(const std::vector<Item>& items, RowOf row_of) {
  using Row = std::invoke_result_t<RowOf, Item>;
  return new_array<typename Row::value_type>(items.size(), std::tuple_size_v<Row>, [&](auto* out) {
    for (const Item& item : items) {
      out = std::ranges::copy(row_of(item), out).out;
    }
  });
}

nb::object onset_table(const std::vector<Tick>& ticks, const Grid& grid) {
  const auto real = [](Tick tick) { return tick == forever ? double{INFINITY} : static_cast<double>(tick); };
  return new_array<double>(grid.height(), grid.width(), [&](double* out) { std::ranges::transform(ticks, out, real); });
}

nb::object cell_or_rect(Rect rect) {
  return cell_count(rect) == 1 ? Writer::write(Cell{rect.x, rect.y}) : Writer::write(rect);
}

/// One with every default, on the first cell.
nb::handle plain_agent() {
  static const nb::handle agent = class_of<Agent>()(Writer::write(Cell{})).release();
  return agent;
}

}  // namespace

nb::object Writer::write(Tick tick) { return tick == forever ? write(double{INFINITY}) : nb::int_(tick); }

nb::object Writer::fraction(std::int64_t numerator, std::int64_t denominator) {
  return denominator == 1 ? nb::int_(numerator)
                          : nb::module_::import_("fractions").attr("Fraction")(numerator, denominator);
}

nb::object Writer::write(Interval interval) {
  return nb::make_tuple(interval.first, interval.last == forever ? nb::none() : write(interval.last));
}

nb::object Writer::write(const Cells& cells) {
  return cells.rects().size() == 1 ? cell_or_rect(cells.rects().front()) : tuple_of(cells.rects(), cell_or_rect);
}

nb::object Writer::write(const AgentState& state) {
  return new_record<AgentState>([&](nb::handle /*name*/, auto key) -> nb::object {
    if constexpr (std::is_same_v<decltype(key.get(state)), const Cells&>) {
      return tuple_of(key.get(state).rects(), cell_or_rect);
    } else {
      return write(key.get(state));
    }
  });
}

nb::object Writer::write(const Frame& frame) {
  return record_class("Frame")("origin"_a = nb::make_tuple(frame.origin_x, frame.origin_y, frame.yaw),
                               "cell_size"_a = frame.cell_size, "tick_seconds"_a = frame.tick_seconds);
}

nb::object Writer::write(const Grid& grid) {
  return new_array<bool>(grid.height(), grid.width(), [&](bool* out) {
    for (const Cell cell : CellsIn{area_of(grid)}) {
      *out++ = !grid.is_floor(cell);
    }
  });
}

nb::object Writer::write(const std::vector<Step>& steps) {
  return new_rows(steps, [](Step step) { return std::array<Tick, 3>{step.cell.x, step.cell.y, step.tick}; });
}

nb::object Writer::write(const std::vector<formats::Pose>& trajectory) {
  return new_rows(trajectory, [](formats::Pose pose) { return std::array{pose.place.x, pose.place.y, pose.seconds}; });
}

nb::dict Writer::members_of(const formats::PlanMotion& motion, bool with_body) {
  nb::dict members;
  if (!motion.headings.empty()) {
    members["headings"] = write(motion.headings);
  }
  if (motion.trajectory) {
    members["trajectory"] = write(*motion.trajectory);
  }
  if (motion.trajectory && motion.radius) {
    members["yaw"] =
        new_rows(*motion.trajectory, [](formats::Pose pose) { return std::array{pose.yaw}; }).attr("ravel")();
  }
  if (with_body && motion.size != Size{}) {
    members["size"] = write(motion.size);
  }
  if (with_body && motion.radius) {
    members["radius"] = *motion.radius;
    members["parked"] = motion.parked;
    members["step_times"] = new_rows(motion.times, [](const StepTime& time) {
      return std::array{formats::tidy(in_ticks(time.begin)), formats::tidy(in_ticks(time.end))};
    });
  }
  return members;
}

nb::object Writer::write(const TickMap& map) {
  return new_array<Tick>(map.height, map.width, [&](Tick* out) { std::copy(map.ticks.begin(), map.ticks.end(), out); });
}

nb::object Writer::write(const Agent& agent, std::optional<double> robot_radius) {
  static const Agent usual;
  const bool robot = is_robot(agent, robot_radius);
  return new_record<Agent>([&](nb::handle name, auto key) {
    const auto& member = key.get(agent);
    const std::string_view word = key.name;
    const bool is_given = member != key.get(usual) || (robot && (word == "at_goal" || word == "parked"));
    return is_given ? write(member) : nb::getattr(plain_agent(), name);
  });
}

nb::object Writer::write(const std::vector<Agent>& agents, std::optional<double> robot_radius) {
  return tuple_of(agents, [&](const Agent& agent) { return write(agent, robot_radius); });
}

nb::object Writer::write(const std::vector<Hazard>& hazards, const Grid& grid) {
  const auto write_kind = [&]<Record Kind>(const Kind& kind) {
    nb::dict members;
    formats::visit_keys(kind, [&]<typename Value>(const char* key, const Value& value) {
      if constexpr (std::is_same_v<Value, std::vector<Tick>>) {
        members[key] = value.empty() ? nb::none() : onset_table(value, grid);
      } else {
        members[attribute_of(key)] = write(value);
      }
    });
    return class_of<Kind>()(**members);
  };
  return tuple_of(hazards, [&](const Hazard& hazard) { return std::visit(write_kind, hazard); });
}

}  // namespace sidestep::python
