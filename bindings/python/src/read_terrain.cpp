// Terrain, from its entries and from arrays of costs.
#include "core/model/cell_text.hpp"
#include "core/model/validate.hpp"
#include "io/schema/costs.hpp"
#include "reader.hpp"

namespace sidestep::python {
namespace {

bool is_array(nb::handle value) { return nb::isinstance(value, nb::module_::import_("numpy").attr("ndarray")); }

bool is_infinite(nb::handle cost) { return formats::spells_infinity(nb::str(cost).c_str()); }

}  // namespace

std::vector<std::size_t> Reader::read_terrain(nb::handle value, std::vector<Terrain>& out) const {
  out.clear();
  std::vector<std::size_t> infinite;
  for (const nb::handle item : is_array(value) ? nb::make_tuple(value) : items_of(value, "a list of terrain")) {
    if (is_array(item)) {
      add_costs(item, out, infinite);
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
void Reader::add_costs(nb::handle array, std::vector<Terrain>& out, std::vector<std::size_t>& infinite) const {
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
      for (end = x + 1; end < area_.width && kinds(y, end) == kinds(y, x) &&
                        scenario_->grid.is_floor({end, y}) == scenario_->grid.is_floor({x, y});) {
        ++end;
      }
      if (!scenario_->grid.is_floor({x, y})) {
        continue;
      }
      Terrain& entry = entries[kinds(y, x)];
      const bool is_new = entry.cells.empty();
      entry.cells.add(Rect{x, y, end - x, 1});
      if (is_new && !is_infinite(distinct[0][nb::int_(kinds(y, x))])) {
        at_place("the cell " + cell_text({x, y}), [&] {
          entry.cost = get<Cost>(distinct[0][nb::int_(kinds(y, x))]);
          validate(entry, scenario_->grid);
        });
      }
    }
  }
  const bool is_first = out.empty();
  for (auto& [kind, entry] : entries) {
    if (!entry.cost) {
      infinite.push_back(out.size());
    }
    if (!is_first || entry.cost != Cost{}) {
      out.push_back(std::move(entry));
    }
  }
}

}  // namespace sidestep::python
