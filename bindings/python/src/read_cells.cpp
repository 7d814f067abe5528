// The many ways to say which cells: pairs, names, rectangles, metres, masks and lists of these.
#include <algorithm>

#include "io/schema/cell_reader.hpp"
#include "io/schema/frame.hpp"
#include "reader.hpp"

namespace sidestep::python {
namespace {

using Mask = Table<bool>;

constexpr int deepest_list = 16;

bool is_mask(nb::handle value) {
  return nb::hasattr(value, "dtype") && nb::getattr(value.attr("dtype"), "kind", nb::none()).equal(nb::str("b"));
}

Mask mask_of(nb::handle value) {
  Mask mask;
  if (!is_mask(value) || !nb::try_cast(nb::module_::import_("numpy").attr("ascontiguousarray")(value), mask)) {
    refuse(value, "a boolean array with two dimensions, such as `image > 0`");
  }
  return mask;
}

/// As bytes, since a viewed array may hold other values than 0 and 1.
std::span<const std::uint8_t> row_of(const Mask& mask, int y) {
  return {reinterpret_cast<const std::uint8_t*>(mask.data()) + y * mask.shape(1), mask.shape(1)};
}

bool is_scalar(nb::handle value) { return PyNumber_Check(value.ptr()) != 0 && PySequence_Check(value.ptr()) == 0; }

bool is_pair(nb::handle value) {
  return PyTuple_Check(value.ptr()) && PyTuple_Size(value.ptr()) == 2 && is_scalar(PyTuple_GetItem(value.ptr(), 0));
}

Cell cell_of_pair(nb::handle pair) {
  const Reader reader;
  return {reader.get<int>(PyTuple_GetItem(pair.ptr(), 0)), reader.get<int>(PyTuple_GetItem(pair.ptr(), 1))};
}

}  // namespace

void Reader::read(nb::handle value, Grid& out) {
  const Mask mask = mask_of(value);
  const auto side = [&](std::size_t axis) {
    return static_cast<int>(std::min<std::size_t>(mask.shape(axis), std::numeric_limits<int>::max()));
  };
  out = Grid(side(1), side(0));
  for (const Cell cell : CellsIn{area_of(out)}) {
    if (row_of(mask, cell.y)[cell.x] != 0) {
      out.set_wall(cell);
    }
  }
}

void Reader::read(nb::handle value, Cell& out) const {
  if (is_pair(value)) {
    out = cell_of_pair(value);
    return;
  }
  const auto cells = get<Cells>(value);
  const auto rects = cells.rects();
  if (rects.size() != 1 || rects[0].width != 1 || rects[0].height != 1) {
    refuse(value, "exactly one cell");
  }
  out = {rects[0].x, rects[0].y};
}

void Reader::read(nb::handle value, Cells& out) const {
  out = {};
  if (is_pair(value)) {
    out.add(cell_of_pair(value));
  } else if (!value.is_none()) {
    add_cells(value, out, 0);
  }
}

void Reader::add_cells(nb::handle value, Cells& out, int depth) const {
  constexpr std::string_view expected =
      "cells: (x, y), a name, a Rect, Metres, OnFloor, a boolean mask, or a list of these";
  const bool is_plain = PyTuple_Check(value.ptr()) || PyList_Check(value.ptr());
  if (PyUnicode_Check(value.ptr())) {
    add_place(value, out);
  } else if (!is_plain && nb::isinstance(value, class_of<Rect>())) {
    add_rect(get<Rect>(value), out);
  } else if (!is_plain && is_mask(value)) {
    add_mask(value, out);
  } else if (!is_plain && nb::hasattr(value, "x") && nb::isinstance(value, record_class("Metres"))) {
    out.add(cell_at_metres(value));
  } else if (!is_plain && depth < deepest_list && nb::hasattr(value, "floor") &&
             nb::isinstance(value, record_class("OnFloor"))) {
    add_on_floor(value, out, depth);
  } else if (const nb::tuple items = items_of(value, expected); is_pair(items) && !PyAnySet_Check(value.ptr())) {
    const Cell cell = cell_of_pair(items);
    add_rect({cell.x, cell.y}, out);
  } else {
    for (const nb::handle item : items) {
      if (is_scalar(item) || depth == deepest_list) {
        refuse(value, expected);
      }
      add_cells(item, out, depth + 1);
    }
  }
}

Reader Reader::on_floor(const std::string& name) const {
  const auto floor = std::ranges::find(scenario_->floors, name, &Floor::name);
  if (floor == scenario_->floors.end()) {
    throw InputError("no floor has the name " + formats::in_quotes(name));
  }
  Reader inner = *this;
  inner.area_ = floor->area;
  inner.floor_ = &*floor;
  return inner;
}

void Reader::add_on_floor(nb::handle value, Cells& out, int depth) const {
  const auto name = get<std::string>(nb::str(value.attr("floor")));
  const Reader inner = on_floor(name);
  at_place([&] { return "floor " + formats::in_quotes(name); },
           [&] { inner.add_cells(value.attr("at"), out, depth + 1); });
}

/// Whether it is on the whole map is for `validate` to say.
void Reader::add_rect(Rect rect, Cells& out) const {
  if (floor_ != nullptr && !formats::fits(rect, area_)) {
    throw InputError(formats::concat("what begins at (", rect.x, ", ", rect.y,
                                     ") is not wholly on the floor, which is ", area_.width, " wide and ", area_.height,
                                     " high"));
  }
  out.add(Rect{area_.x + rect.x, rect.y, rect.width, rect.height});
}

void Reader::add_place(nb::handle name, Cells& out) const {
  const auto text = get<std::string>(name);
  out.add(formats::cells_named(*scenario_, text, floor_));
  if (used_ != nullptr) {
    used_->insert(text);
  }
}

void Reader::add_mask(nb::handle value, Cells& out) const {
  const Mask mask = mask_of(value);
  require_shape(mask, area_.height, area_.width);
  formats::Loader loader;
  const auto is_set = [&](Cell cell) { return row_of(mask, cell.y)[cell.x - area_.x] != 0; };
  out.add(formats::cells_where(area_, is_set, loader));
}

const Frame& Reader::frame_for(std::string_view what) const {
  if (!scenario_->frame) {
    throw InputError(formats::concat(what, " needs the scenario to have a frame"));
  }
  return *scenario_->frame;
}

Cell Reader::cell_at_metres(nb::handle value) const {
  const formats::Metres point{get<double>(value.attr("x")), get<double>(value.attr("y"))};
  const auto cell = formats::cell_at(point, frame_for("a cell in metres"), area_);
  if (!cell) {
    throw InputError(formats::concat("the point (", point.x, ", ", point.y, ") in metres is off the map"));
  }
  return *cell;
}

}  // namespace sidestep::python
