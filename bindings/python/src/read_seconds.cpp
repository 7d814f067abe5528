// Values in metres and seconds: a distance, a mover's track, and an onset's table.
#include <cmath>

#include "core/model/cell_text.hpp"
#include "io/schema/onset_ticks.hpp"
#include "io/schema/seconds.hpp"
#include "reader.hpp"

namespace sidestep::python {
namespace {

/// A table's entry, which is in seconds if `tick_seconds` is set. Throws InputError, with a cause that follows the
/// value.
Tick tick_of_entry(double time, std::optional<double> tick_seconds) {
  if (time == INFINITY) {
    return forever;
  }
  if (!tick_seconds && std::trunc(time) != time) {
    throw InputError("is not whole; give whole ticks, or seconds= in a scenario with a frame");
  }
  return formats::onset_tick(time, tick_seconds.value_or(1));
}

std::vector<Tick> ticks_of_table(nb::handle value, const formats::TableLayout& layout,
                                 std::optional<double> tick_seconds) {
  const auto table = nb::cast<Table<double>>(value);
  require_shape(table, layout.rows(), layout.columns(), layout.note_on_size());
  std::vector<Tick> ticks;
  ticks.reserve(table.size());
  for (const double time : std::span{table.data(), table.size()}) {
    try {
      ticks.push_back(tick_of_entry(time, tick_seconds));
    } catch (const InputError& cause) {
      const Cell cell{static_cast<int>(ticks.size() % layout.columns()),
                      static_cast<int>(ticks.size() / layout.columns())};
      throw InputError(
          formats::concat(time, ", for the cell ", cell_text(cell), ", ", cause.what(), "; give inf for never"));
    }
  }
  formats::Loader loader;
  return layout.onto_map(std::move(ticks), loader);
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
  const bool in_seconds = !value.attr("seconds").is_none();
  const char* key = in_seconds ? "seconds" : "ticks";
  at_place(key, [&] {
    onset.ticks = ticks_of_table(value.attr(key), layout,
                                 in_seconds ? std::optional{frame_for("the table").tick_seconds} : std::nullopt);
  });
}

}  // namespace sidestep::python
