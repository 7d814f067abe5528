// Values in metres and seconds: a distance, a mover's track, and an onset's table.
#include <nanobind/ndarray.h>

#include <cmath>

#include "model/cell_text.hpp"
#include "reader.hpp"
#include "schema/seconds.hpp"
#include "schema/track.hpp"

namespace sidestep::python {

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

void Reader::read(nb::handle value, PathPoint& out) {
  const auto parts = Reader{}.get<std::vector<double>>(value);
  if (parts.size() != 3) {
    refuse(value, "a point (x, y, ticks)");
  }
  out = {parts[0], parts[1], parts[2]};
}

void Reader::read_kind(nb::handle value, Mover& mover) const {
  read_members(value, mover);
  if (const nb::object track = value.attr("track"); !track.is_none()) {
    at_place([] { return "track"; },
             [&] {
               if (nb::isinstance(track, record_class("OnFloor"))) {
                 on_floor(get<std::string>(nb::str(track.attr("floor")))).read_track(track.attr("at"), mover);
               } else {
                 read_track(track, mover);
               }
             });
  }
}

void Reader::read_track(nb::handle value, Mover& mover) const {
  const Frame& frame = frame_for("it");
  std::vector<formats::TrackPoint> track;
  for (const nb::handle row : items_of(value, "rows of (x, y, seconds)")) {
    const nb::tuple parts = items_of(row, "a point (x, y, seconds)");
    if (parts.size() != 3) {
      refuse(row, "a point (x, y, seconds)");
    }
    track.push_back({{get<double>(parts[0]), get<double>(parts[1])}, get<double>(parts[2])});
  }
  const LoadOptions options;
  formats::Loader loader(options);
  formats::follow_track(mover, track, frame, area_, loader);
}

void Reader::read_kind(nb::handle value, Onset& onset) const {
  const nb::object seconds = value.attr("seconds");
  if (seconds.is_none()) {
    read_members(value, onset);
    return;
  }
  read_key(value.attr("name"), "name", onset.name);
  read_key(value.attr("until"), "until", onset.until);
  at_place([] { return "seconds"; }, [&] { read_seconds(seconds, onset.ticks); });
}

void Reader::read_seconds(nb::handle value, std::vector<Tick>& out) const {
  const double tick_seconds = frame_for("the table").tick_seconds;
  const auto table = nb::cast<nb::ndarray<const double, nb::ndim<2>, nb::c_contig, nb::device::cpu>>(value);
  require_map_shape(table.shape(0), table.shape(1));
  out.reserve(table.size());
  for (const double seconds : std::span{table.data(), table.size()}) {
    try {
      out.push_back(seconds == INFINITY ? forever : formats::onset_tick(seconds, tick_seconds));
    } catch (const InputError& cause) {
      const Cell cell{static_cast<int>(out.size() % table.shape(1)), static_cast<int>(out.size() / table.shape(1))};
      throw InputError(
          formats::concat(seconds, ", for the cell ", cell_text(cell), ", ", cause.what(), "; give inf for never"));
    }
  }
}

}  // namespace sidestep::python
