// Terrain, from its entries and from arrays of costs, and edits.
#include "core/model/cell_text.hpp"
#include "core/model/validate.hpp"
#include "io/schema/costs.hpp"
#include "reader.hpp"

namespace sidestep::python {
namespace {

bool is_array(nb::handle value) {
  static const nb::handle type = nb::object(nb::module_::import_("numpy").attr("ndarray")).release();
  return nb::isinstance(value, type);
}

bool is_infinite(nb::handle cost) {
  return !PyLong_Check(cost.ptr()) && formats::spells_infinity(nb::str(cost).c_str());
}

/// The entries of one part of an edit, which may be a single one.
nb::tuple one_or_more(nb::handle value) {
  const bool is_one = PyUnicode_Check(value.ptr()) || is_array(value) || !nb::isinstance<nb::iterable>(value);
  return value.is_none() ? nb::tuple() : is_one ? nb::make_tuple(value) : nb::tuple(value);
}

Grid grid_after(const Edit& edit, const World& world) {
  validate(edit.walls, world, "edit", "walls");
  validate(edit.floor, world, "edit", "floor");
  Grid grid = world.grid();
  formats::Loader loader;
  for (const auto& [cells, is_wall] : {std::pair{&edit.walls, true}, std::pair{&edit.floor, false}}) {
    for (const Rect rect : cells->rects()) {
      formats::set_walls(grid, rect, loader, is_wall);
    }
  }
  return grid;
}

}  // namespace

Edit Reader::read_edit(const nb::tuple& parts, const World& world) const {
  Edit edit;
  read_key(parts[0], "walls", edit.walls);
  read_key(parts[1], "floor", edit.floor);
  std::vector<std::size_t> infinite;
  at_place("terrain", [&] {
    infinite = read_terrain(one_or_more(parts[2]), edit.terrain, [&] { return grid_after(edit, world); });
  });
  at_place("add", [&] {
    for (const nb::handle item : one_or_more(parts[3])) {
      if (nb::isinstance(item, class_of<Gate>())) {
        edit.add.emplace_back(get<Gate>(item));
      } else if (nb::isinstance(item, class_of<Link>())) {
        edit.add.emplace_back(get<Link>(item));
      } else {
        edit.add.emplace_back(get<Hazard>(item));
      }
    }
  });
  read_key(one_or_more(parts[4]), "remove", edit.remove);
  if (!infinite.empty()) {
    for (const Terrain& entry : edit.terrain) {
      validate(entry, world);
    }
    formats::Loader loader;
    formats::bar_infinite_costs(edit, infinite, world.links(), loader);
  }
  return edit;
}

std::vector<std::size_t> Reader::read_terrain(nb::handle value, std::vector<Terrain>& out,
                                              const std::function<Grid()>& edited) const {
  out.clear();
  std::vector<std::size_t> infinite;
  for (const nb::handle item : is_array(value) ? nb::make_tuple(value) : items_of(value, "a list of terrain")) {
    if (is_array(item)) {
      add_costs(item, edited ? edited() : scenario_->grid, edited || !out.empty(), out, infinite);
    } else if (nb::isinstance(item, class_of<Terrain>()) && is_infinite(item.attr("cost"))) {
      infinite.push_back(out.size());
      read(nb::module_::import_("dataclasses").attr("replace")(item, nb::arg("cost") = nb::none()), out.emplace_back());
    } else {
      read(item, out.emplace_back());
    }
  }
  return infinite;
}

/// One entry for each cost that a floor cell has. What the array holds for walls plays no part.
void Reader::add_costs(nb::handle array, const Grid& grid, bool keeps_ones, std::vector<Terrain>& out,
                       std::vector<std::size_t>& infinite) const {
  const nb::module_ numpy = nb::module_::import_("numpy");
  if (get<int>(array.attr("ndim")) != 2 || get<bool>(numpy.attr("ma").attr("is_masked")(array)) ||
      get<std::string>(array.attr("dtype").attr("kind")).find_first_of("iuf") != 0) {
    refuse(array, "an array of costs with two dimensions and no masked entry");
  }
  const nb::object distinct = numpy.attr("unique")(numpy.attr("asarray")(array), nb::arg("return_inverse") = true);
  const auto kinds = nb::cast<Table<std::int64_t>>(distinct[1].attr("reshape")(array.attr("shape")));
  require_shape(kinds, area_.height, area_.width);
  std::map<std::int64_t, Terrain> entries;
  for (int y = 0; y < area_.height; ++y) {
    for (int x = 0, end = 0; x < area_.width; x = end) {
      for (end = x + 1;
           end < area_.width && kinds(y, end) == kinds(y, x) && grid.is_floor({end, y}) == grid.is_floor({x, y});) {
        ++end;
      }
      if (!grid.is_floor({x, y})) {
        continue;
      }
      Terrain& entry = entries[kinds(y, x)];
      const bool is_new = entry.cells.empty();
      entry.cells.add(Rect{x, y, end - x, 1});
      if (is_new && !is_infinite(distinct[0][nb::int_(kinds(y, x))])) {
        at_place("the cell " + cell_text({x, y}), [&] {
          entry.cost = get<Cost>(distinct[0][nb::int_(kinds(y, x))]);
          validate(entry, grid);
        });
      }
    }
  }
  for (auto& [kind, entry] : entries) {
    if (!entry.cost) {
      infinite.push_back(out.size());
    }
    if (keeps_ones || entry.cost != Cost{}) {
      out.push_back(std::move(entry));
    }
  }
}

}  // namespace sidestep::python
