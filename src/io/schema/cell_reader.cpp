#include "io/schema/cell_reader.hpp"

#include <algorithm>

#include "core/model/cell_text.hpp"
#include "io/schema/areas.hpp"
#include "io/schema/frame.hpp"
#include "io/schema/node_values.hpp"

namespace sidestep::formats {
namespace {

constexpr std::string_view edge_name = "edge";
constexpr std::size_t bytes_per_place = 256;

std::string unknown_name_cause(std::string_view name, const std::map<std::string, Cells>& places) {
  std::string cause = concat("neither the map nor 'places' defines the name ", in_quotes(name));
  std::vector<std::string_view> known;
  for (auto place = places.begin(); place != places.end() && known.size() < 1000; ++place) {
    known.emplace_back(place->first);
  }
  if (name.find(',') != std::string_view::npos || name.starts_with('(')) {
    cause += "; write a cell as [x, y]";
  } else if (to_integer(name)) {
    cause += "; write a cell's numbers without quotes";
  } else if (const auto other_case = find_word(name, known)) {
    append(cause, "; letter case matters: did you mean ", in_quotes(known[*other_case]), '?');
  } else if (!known.empty()) {
    append(cause, "; the nearest name is ", in_quotes(nearest_word(name, known)));
  }
  return cause;
}

}  // namespace

Cells cells_named(const Scenario& scenario, const std::string& name, const Floor* floor) {
  const auto place = scenario.places.find(name);
  if (place == scenario.places.end()) {
    if (!same_word(name, edge_name)) {
      throw InputError(unknown_name_cause(name, scenario.places));
    }
    return edge_of(floor != nullptr ? floor->area : area_of(scenario.grid));
  }
  if (floor == nullptr) {
    return place->second;
  }
  Cells own = within(place->second, floor->area);
  if (own.empty()) {
    throw InputError(concat("no cell of the floor ", in_quotes(floor->name), " has the name ", in_quotes(name)));
  }
  return own;
}

bool is_number_pair(const Node& node) {
  return node.plain_pair() ||
         (node.is_list() && node.size() == 2 && node.item(0).is_number() && node.item(1).is_number());
}

void CellReader::add_places(const Node& places, std::map<std::string, Cells>& own) {
  own_places_ = &own;
  loader_->charge(places.is_map() ? places.size() * bytes_per_place : 0);
  const auto members = places.members();
  for (const auto& [key, value] : members) {
    const std::string name{key.text()};
    if (name == edge_name) {
      key.fail("the name 'edge' is taken: it means the map's outermost cells");
    }
    if (scenario_->places.contains(name)) {
      key.fail(concat("the name ", in_quotes(name), " is repeated: the map defines it too"));
    }
    pending_.emplace(name, PendingPlace{value});
    used_names_.insert(name);
    loader_->spend(30);
  }
  // Places that use one another can double at each step, so they are counted before any is built.
  for (auto& [name, place] : pending_) {
    foresee_place(place, 0);
  }
  named_rects_ = 0;
  for (const auto& [key, value] : members) {
    define(std::string{key.text()}, key);
  }
}

/// The rectangles that the value stands for, if it is well formed. Counts the uses of names as reading it will.
std::size_t CellReader::foresee_rects(const Node& node, std::size_t depth) {
  loader_->spend(10);
  if (depth > limits::nesting || is_number_pair(node)) {
    return 1;
  }
  if (node.is_map()) {
    return node.has("at") ? foresee_rects(node.at("at"), depth + 1) : 1;
  }
  std::size_t count = 0;
  if (!node.is_scalar()) {
    for (const Node item : node) {
      count += foresee_rects(item, depth + 1);
    }
    return count;
  }
  const std::string name{node.text()};
  if (const auto place = scenario_->places.find(name); place != scenario_->places.end()) {
    count = place->second.rects().size();
  } else if (const auto pending = pending_.find(name); pending != pending_.end()) {
    count = foresee_place(pending->second, depth + 1);
  }
  count_named_rects(node, count);
  return count;
}

std::size_t CellReader::foresee_place(PendingPlace& place, std::size_t depth) {
  if (!place.foreseen_rects) {
    place.foreseen_rects = 0;  // Ends a circle.
    place.foreseen_rects = foresee_rects(*place.value, depth);
  }
  return *place.foreseen_rects;
}

void CellReader::count_named_rects(const Node& name, std::size_t count) {
  named_rects_ += count;
  if (named_rects_ > limits::named_rects) {
    name.fail(concat("the names used so far stand for more than the limit of ", limits::named_rects, " rectangles"));
  }
}

void CellReader::define(const std::string& name, const Node& use) {
  const auto place = pending_.find(name);
  if (place == pending_.end()) {
    return;
  }
  if (!place->second.value) {
    use.fail(concat("the place ", in_quotes(name), " is defined by itself"));
  }
  const Node value = *std::exchange(place->second.value, std::nullopt);
  const Floor* floor = std::exchange(floor_, nullptr);
  Cells defined = cells(value);
  floor_ = floor;
  own_places_->emplace(name, std::move(defined));
  pending_.erase(place);
  loader_->spend(50);
}

Cells CellReader::cells(const Node& node) {
  Cells cells;
  add(node, cells);
  return cells;
}

void CellReader::add(const Node& node, Cells& cells) {
  loader_->spend(5);
  loader_->charge(sizeof(Rect));
  if (++depth_ > limits::nesting) {
    node.fail(concat("places and lists are nested deeper than the limit of ", limits::nesting));
  }
  if (is_number_pair(node)) {
    cells.add(coordinates(node));
    note_if_marks(node);
  } else if (node.is_list()) {
    for (const Node item : node) {
      add(item, cells);
    }
  } else if (node.is_scalar()) {
    add_named(node, cells);
  } else if (node.has("floor")) {
    node.expect_keys({"floor", "at"});
    on_floor(node.at("floor"), [&] { add(node.at("at"), cells); });
  } else if (node.is_map() && node.size() == 1) {
    node.expect_keys({"rect", "metres", "meters", "floor"});
    if (node.has("rect")) {
      cells.add(rect(node.at("rect")));
    } else {
      cells.add(metres(node.members().front().value));
    }
  } else {
    node.fail_expecting(
        "[x, y], a name, {rect: [x, y, width, height]}, {metres: [x, y]}, {floor: NAME, at: CELLS}, edge or a list of "
        "these");
  }
  --depth_;
}

void CellReader::add_named(const Node& name, Cells& cells) {
  const std::string text{name.text()};
  define(text, name);
  const auto place = scenario_->places.find(text);
  if (place == scenario_->places.end() && name.is_number()) {
    name.fail(concat("expected a cell such as [x, y], but found the number ", in_quotes(text),
                     ", and no place has that name"));
  }
  const std::size_t count = place != scenario_->places.end() ? place->second.rects().size() : 4;
  count_named_rects(name, count);
  loader_->charge(count * sizeof(Rect));
  loader_->spend(count);
  used_names_.insert(text);
  blame(name, [&] { cells.add(cells_named(*scenario_, text, floor_)); });
}

const Floor& CellReader::floor_named(const Node& name) const {
  std::vector<std::string_view> names;
  for (const Floor& floor : scenario_->floors) {
    loader_->spend(1);
    if (floor.name == name.text()) {
      return floor;
    }
    names.emplace_back(floor.name);
  }
  name.fail(concat(
      "no floor has the name ", in_quotes(name.text()),
      names.empty() ? "; the map has no 'floors'" : "; the nearest is " + in_quotes(nearest_word(name.text(), names))));
}

Rect CellReader::area() const { return floor_ != nullptr ? floor_->area : map_.area(); }

std::string CellReader::area_text() const {
  return concat(floor_ != nullptr ? "floor " + in_quotes(floor_->name) : "map", ", which is ", area().width,
                " wide and ", area().height, " high");
}

Cell CellReader::coordinates(const Node& pair) const {
  const auto plain = pair.plain_pair();
  const auto [x, y] = plain ? *plain : Cell{int_from(pair.item(0)), int_from(pair.item(1))};
  const Rect inside = area();
  if (!fits({x, y}, inside)) {
    const bool swapped = fits({y, x}, inside) && map_.is_floor({inside.x + y, x});
    const std::string hint = concat("; cells are [x, y], column first, and ", cell_text({y, x}), " is floor");
    pair.fail(concat(cell_text({x, y}), " is off the ", area_text(), swapped ? hint : ""));
  }
  return {inside.x + x, y};
}

void CellReader::note_if_marks(const Node& pair) {
  const auto first_name = scenario_->places.lower_bound("0");
  if (first_name == scenario_->places.end() || first_name->first.front() > '9' || !are_names(pair)) {
    return;
  }
  const auto is_mark = [&](const Node& item) {
    const auto is_floor = [&](const Floor& floor) { return floor.name == item.text(); };
    return item.text().size() == 1 && std::ranges::none_of(scenario_->floors, is_floor);
  };
  if (is_mark(pair.item(0)) && is_mark(pair.item(1))) {
    pairs_of_marks_.emplace(std::pair{int_from(pair.item(0)), int_from(pair.item(1))}, pair);
  }
}

/// The format says that the pair is a cell, so it is in doubt only if nothing else explains the marks.
void CellReader::ask_about_pairs_of_marks() const {
  for (const auto& [cell, pair] : pairs_of_marks_) {
    const auto [x, y] = cell;
    const std::string message = pair.message(concat(
        cell_text({x, y}), " is read as one cell; to mean the two places of those names, put the digits in quotes"));
    if (x != y && !used_names_.contains(concat(x)) && !used_names_.contains(concat(y))) {
      loader_->note_ambiguity({concat(message, ", and to mean the cell, write {rect: [", x, ", ", y, ", 1, 1]}")});
    } else {
      loader_->warn(message);
    }
  }
}

Rect CellReader::rect(const Node& node) const {
  node.expect_items(4, 4, "[x, y, width, height]");
  const Rect rect{int_from(node.item(0)), int_from(node.item(1)), int_from(node.item(2)), int_from(node.item(3))};
  if (rect.width < 1 || rect.height < 1) {
    node.fail("a rect is [x, y, width, height], and its width and height must be at least 1");
  }
  if (!fits(rect, area())) {
    node.fail(
        concat('[', rect.x, ", ", rect.y, ", ", rect.width, ", ", rect.height, "] is not wholly on the ", area_text()));
  }
  return {area().x + rect.x, rect.y, rect.width, rect.height};
}

Frame CellReader::frame(const Node& user, std::string_view what) const {
  const auto own = floor_ != nullptr ? frames_.find(floor_->name) : frames_.end();
  if (own == frames_.end() && !scenario_->frame) {
    user.fail(concat(what, " needs a 'frame', or a map file that gives one"));
  }
  Frame frame = own != frames_.end() ? own->second : *scenario_->frame;
  frame.tick_seconds = scenario_->frame.value_or(frame).tick_seconds;
  return frame;
}

double CellReader::distance(const Node& node) const {
  if (!node.is_map()) {
    return node.number();
  }
  node.expect_keys({"cells", "metres"});
  if (node.size() != 1) {
    node.fail_expecting("either {cells: N} or {metres: R}");
  }
  if (node.has("cells")) {
    return node.at("cells").number();
  }
  const bool floors_say = !frames_.empty() && (!scenario_->frame || frames_.size() == scenario_->floors.size());
  double cell_size = floors_say ? limits::frame_largest : frame(node, "a distance in metres").cell_size;
  for (const auto& [name, own] : frames_) {
    cell_size = std::min(cell_size, own.cell_size);
  }
  return tidy(frame_number(node.at("metres"), 0) / cell_size);
}

Cell CellReader::metres(const Node& node) const {
  node.expect_items(2, 2, "[x, y] in metres");
  const Frame frame = this->frame(node, "a cell in metres");
  const Metres point{node.item(0).number(), node.item(1).number()};
  const auto cell = cell_at(point, frame, area());
  if (!cell) {
    node.fail(concat('[', point.x, ", ", point.y, "] metres is off the ", area_text(), " in cells of ", frame.cell_size,
                     " metres, with its bottom left corner at [", frame.origin_x, ", ", frame.origin_y, ']'));
  }
  return *cell;
}

Cell CellReader::cell(const Node& node) {
  if (const auto plain = node.plain_pair(); plain && floor_ == nullptr && map_.contains(*plain)) {
    return *plain;  // Routes have millions of these.
  }
  if (is_number_pair(node)) {
    return coordinates(node);
  }
  const Cells all = cells(node);
  if (all.empty()) {
    node.fail_expecting("one cell");
  }
  const Cell first{all.rects().front().x, all.rects().front().y};
  const Rect only{first.x, first.y, 1, 1};
  if (std::ranges::any_of(all.rects(), [&](Rect rect) { return rect != only; })) {
    node.fail(
        concat("expected one cell, but ", node.is_scalar() ? in_quotes(node.text()) : "this", " is several cells"));
  }
  return first;
}

bool CellReader::are_names(const Node& list) const {
  const auto is_name = [&](const Node& item) { return scenario_->places.contains(std::string{item.text()}); };
  return is_name(list.item(0)) && is_name(list.item(1));
}

void CellReader::refuse_bare_cell(const Node& list, std::string_view items) const {
  if (is_number_pair(list) && !are_names(list)) {
    list.fail(concat("expected a list of ", items, ", but found two numbers; write one cell as [[x, y]]"));
  }
}

}  // namespace sidestep::formats
