#include "writer.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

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

nb::object onset_table(const std::vector<Tick>& ticks, const Grid& grid) {
  return new_array<double>(grid.height(), grid.width(), [&](double* out) {
    for (const Tick tick : ticks) {
      *out++ = tick == forever ? double{INFINITY} : static_cast<double>(tick);
    }
  });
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
  nb::list items;
  for (const Rect rect : cells.rects()) {
    items.append(rect.width == 1 && rect.height == 1 ? write(Cell{rect.x, rect.y}) : write(rect));
  }
  if (items.size() == 1) {
    return items[0];
  }
  return nb::tuple(items);
}

nb::object Writer::write(const Waypoint& waypoint) {
  return waypoint.pause == 0 ? write(waypoint.at) : write<Waypoint>(waypoint);
}

nb::object Writer::write(const Stop& stop) { return stop.dwell == 0 ? write(stop.at) : write<Stop>(stop); }

nb::object Writer::write(const Pixels& pixels) {
  return nb::make_tuple(write(pixels.area), pixels.per_cell, write(pixels.walls));
}

nb::object Writer::write(const Frame& frame) {
  return record_class("Frame")("origin"_a = nb::make_tuple(frame.origin_x, frame.origin_y, frame.yaw),
                               "cell_size"_a = frame.cell_size, "tick_seconds"_a = frame.tick_seconds);
}

nb::object Writer::write(const Grid& grid) {
  return new_array<bool>(grid.height(), grid.width(), [&](bool* out) {
    for (int y = 0; y < grid.height(); ++y) {
      for (int x = 0; x < grid.width(); ++x) {
        *out++ = !grid.is_floor({x, y});
      }
    }
  });
}

nb::object Writer::write(const std::vector<Step>& steps) {
  return new_array<Tick>(steps.size(), 3, [&](Tick* out) {
    for (const Step& step : steps) {
      *out++ = step.cell.x;
      *out++ = step.cell.y;
      *out++ = step.tick;
    }
  });
}

nb::object Writer::write(const std::vector<formats::Pose>& trajectory) {
  return new_array<double>(trajectory.size(), 3, [&](double* out) {
    for (const formats::Pose& pose : trajectory) {
      *out++ = pose.place.x;
      *out++ = pose.place.y;
      *out++ = pose.seconds;
    }
  });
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
    const auto fill = [&](double* out) { std::ranges::transform(*motion.trajectory, out, &formats::Pose::yaw); };
    members["yaw"] = new_array<double>(motion.trajectory->size(), 1, fill).attr("ravel")();
  }
  if (with_body && motion.radius) {
    members["radius"] = *motion.radius;
    members["parked"] = motion.parked;
    members["step_times"] = new_array<double>(motion.times.size(), 2, [&](double* out) {
      for (const StepTime& time : motion.times) {
        *out++ = formats::tidy(in_ticks(time.begin));
        *out++ = formats::tidy(in_ticks(time.end));
      }
    });
  }
  return members;
}

nb::object Writer::write(const TickMap& map) {
  return new_array<Tick>(map.height, map.width, [&](Tick* out) { std::copy(map.ticks.begin(), map.ticks.end(), out); });
}

nb::object Writer::write(const std::vector<Agent>& agents, std::optional<double> robot_radius) {
  nb::list items;
  for (const Agent& agent : agents) {
    nb::dict members;
    formats::visit_written_keys(agent, [&](const char* key, const auto& member) { members[key] = write(member); });
    if (is_robot(agent, robot_radius)) {
      members["at_goal"] = write(agent.at_goal);
      members["parked"] = write(agent.parked);
    }
    items.append(class_of<Agent>()(**members));
  }
  return nb::tuple(items);
}

nb::object Writer::write(const std::vector<Hazard>& hazards, const Grid& grid) {
  const auto write_kind = [&]<Record Kind>(const Kind& kind) {
    nb::dict members;
    formats::visit_keys(kind, [&]<typename Value>(const char* key, const Value& value) {
      if constexpr (std::is_same_v<Value, std::vector<Tick>>) {
        members[key] = onset_table(value, grid);
      } else {
        members[key] = write(value);
      }
    });
    return class_of<Kind>()(**members);
  };
  nb::list items;
  for (const Hazard& hazard : hazards) {
    items.append(std::visit(write_kind, hazard));
  }
  return nb::tuple(items);
}

}  // namespace sidestep::python
