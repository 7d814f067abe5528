// Values in metres and seconds: a distance, a mover's track, and an onset's table.
#include <cmath>

#include "core/model/cell_text.hpp"
#include "io/schema/onset_ticks.hpp"
#include "io/schema/seconds.hpp"
#include "reader.hpp"

namespace sidestep::python {
namespace {

/// Throws InputError, with a cause that follows the value.
Tick tick_of_entry(double time, const formats::TableFormat& format) {
  if (time == INFINITY) {
    return forever;
  }
  if (!format.tick_seconds && std::trunc(time) != time) {
    throw InputError("is not whole; give whole ticks, or seconds= in a scenario with a frame");
  }
  return format.is_clears && format.tick_seconds ? formats::clearing_tick(time, *format.tick_seconds)
                                                 : formats::onset_tick(time, format.tick_seconds.value_or(1));
}

std::vector<Tick> ticks_of_table(nb::handle value, const formats::TableFormat& format) {
  const formats::TableLayout& layout = format.layout;
  const auto table = nb::cast<Table<double>>(value);
  require_shape(table, layout.rows(), layout.columns(), layout.note_on_size());
  std::vector<Tick> ticks;
  ticks.reserve(table.size());
  for (const double time : std::span{table.data(), table.size()}) {
    try {
      ticks.push_back(tick_of_entry(time, format));
    } catch (const InputError& cause) {
      const Cell cell{static_cast<int>(ticks.size() % layout.columns()),
                      static_cast<int>(ticks.size() / layout.columns())};
      throw InputError(
          formats::concat(time, ", for the cell ", cell_text(cell), ", ", cause.what(), "; give inf for never"));
    }
  }
  return ticks;
}

}  // namespace

double Reader::distance(nb::handle value) const {
  if (PyLong_Check(value.ptr()) || PyFloat_Check(value.ptr())) {
    return get<double>(value);
  }
  nb::object metres;
  if (nb::isinstance<nb::dict>(value) && nb::len(value) == 1 && nb::borrow<nb::dict>(value).contains("metres")) {
    metres = value["metres"];
  } else if (nb::isinstance(value, record_class("Metres")) && value.attr("y").is_none()) {
    metres = value.attr("x");
  } else {
    return get<double>(value);
  }
  return formats::tidy(get<double>(metres) / frame_for("a distance in metres").cell_size);
}

void Reader::read_kind(nb::handle value, Mover& mover) const {
  read_members(value, mover);
  if (const nb::object track = value.attr("track"); !track.is_none()) {
    const bool has_floor = nb::isinstance(track, record_class("OnFloor"));
    at_place("track", [&] {
      const Reader reader = has_floor ? on_floor(get<std::string>(nb::str(track.attr("floor")))) : *this;
      reader.read_track(has_floor ? nb::object(track.attr("at")) : track, mover);
    });
  } else if (mover.route.empty() && !mover.path.empty()) {
    formats::Loader loader;
    at_place("path", [&] { formats::follow_path(mover, scenario_->grid, loader); });
  }
}

void Reader::read_track(nb::handle value, Mover& mover) const {
  const Frame& frame = frame_for("it");
  std::vector<formats::TrackPoint> track;
  for (const nb::handle row : items_of(value, "rows of (x, y, seconds)")) {
    auto& [place, seconds] = track.emplace_back();
    read_row(row, "a point (x, y, seconds)", place.x, place.y, seconds);
  }
  formats::Loader loader;
  formats::follow_track(mover, track, frame, area_, loader);
}

void Reader::read_kind(nb::handle value, Onset& onset) const {
  read_key(value.attr("name"), "name", onset.name);
  read_key(value.attr("until"), "until", onset.until);
  read_key(value.attr("while_"), "while", onset.while_);
  read_key(value.attr("unless"), "unless", onset.unless);
  bool begins_at_bottom = false;
  at_place("first_row", [&] { begins_at_bottom = read_word(value.attr("first_row"), formats::table_ends) == 1; });
  std::optional<double> cell_size;
  read_key(value.attr("cell_size"), "cell_size", cell_size);
  if (cell_size && (*cell_size <= 0 || !std::isfinite(*cell_size))) {
    throw InputError("cell_size must be finite and above 0");
  }
  const formats::TableLayout layout(scenario_->grid, begins_at_bottom,
                                    cell_size ? *cell_size / frame_for("cell_size").cell_size : 1);
  const auto read_table = [&](const char* in_ticks, const char* in_seconds, std::vector<Tick>& ticks) {
    const char* key = value.attr(in_seconds).is_none() ? in_ticks : in_seconds;
    const nb::object table = value.attr(key);
    at_place(key, [&] {
      const auto tick_seconds = key == in_seconds ? std::optional{frame_for("the table").tick_seconds} : std::nullopt;
      if (!table.is_none() && (key == in_seconds || nb::len(table) > 0)) {
        ticks = ticks_of_table(table,
                               {.layout = layout, .tick_seconds = tick_seconds, .is_clears = &ticks == &onset.clears});
      }
    });
  };
  if (!value.attr("seconds").is_none() && !value.attr("clears").is_none() && frame_for("seconds").tick_seconds != 1) {
    throw InputError("clears is in ticks, but the other table is in seconds; if both are, give clears_seconds=");
  }
  read_table("ticks", "seconds", onset.ticks);
  read_table("clears", "clears_seconds", onset.clears);
  formats::Loader loader;
  layout.onto_map(onset, loader);
}

}  // namespace sidestep::python
