// The records of a scenario file, read by their tables of keys.
#include "io/schema/costs.hpp"
#include "io/schema/keys.hpp"
#include "io/schema/node_values.hpp"
#include "io/schema/onset_ticks.hpp"
#include "io/schema/readers.hpp"
#include "io/schema/robot_keys.hpp"
#include "io/schema/seconds.hpp"

namespace sidestep::formats {
namespace {

/// One overload for each type that a key can have.
class RecordReader {
 public:
  RecordReader(CellReader& cells, Loader& loader) : cells_(&cells), loader_(&loader) {}

  template <Record T>
  void read(const Node& node, T& record) {
    read_keys(node, record);
  }

  void read(const Node& node, Agent& agent) {
    expect_keys<Agent>(node);
    read_values(node, agent, loader_->options().for_travel ? "start" : "");
    if (!node.find("start") && !agent.goal.empty()) {
      agent.start = {agent.goal.rects().front().x, agent.goal.rects().front().y};
    }
    try {
      fill_robot_keys(agent, cells_->robot_radius(), [&](const char* key) { return node.find(key).has_value(); });
    } catch (const FieldError& error) {
      node.at(error.key()).fail(error.what());
    }
  }

  /// An infinite cost is left unset: see bar_infinite_costs().
  void read(const Node& node, Terrain& terrain) {
    expect_keys<Terrain>(node);
    edit_keys(terrain, [&](std::string_view key, auto& value, Presence presence) {
      const auto given = presence == Presence::required ? node.at(key) : node.find(key);
      if (given && !(key == "cost" && has_infinite_cost(node))) {
        this->read_value(key, *given, value);
      }
    });
  }

  /// Without a `type`, a gate is told by its `cells` and a link by its `from`.
  void read(const Node& node, std::variant<Hazard, Gate, Link>& addition) {
    static constexpr auto types = std::apply(
        [](auto... type) {
          return std::array{std::string_view{"gate"}, std::string_view{"link"}, type...};
        },
        hazard_types);
    const auto type = node.find("type");
    if (!type && ((!node.has("cells") && !node.has("from")) || node.has("during"))) {
      node.fail("the key 'type' is missing; it is one of " + one_of(types));
    }
    const std::string_view word = type ? types.at(type->choice(types)) : node.has("from") ? "link" : "gate";
    if (word == "gate") {
      read_kind(node, addition.emplace<Gate>());
    } else if (word == "link") {
      read_kind(node, addition.emplace<Link>());
    } else {
      read(node, addition.emplace<Hazard>());
    }
  }

  void read(const Node& node, Hazard& hazard) {
    if (!node.has("type")) {
      // A misspelt `type` is better reported as that.
      std::vector<std::string_view> known{"type", "track", "seconds", "clears_seconds", "first_row", "cell_size"};
      for (const Hazard& blank : blank_hazards()) {
        std::visit([&]<typename T>(const T&) { known.insert(known.end(), key_names<T>.begin(), key_names<T>.end()); },
                   blank);
      }
      node.expect_keys(known);
      node.fail("the key 'type' is missing; it is one of " + one_of(hazard_types));
    }
    hazard = blank_hazards().at(node.at("type").choice(hazard_types));
    std::visit([&](auto& kind) { this->read_kind(node, kind); }, hazard);
  }

 private:
  template <Record T>
  void read_kind(const Node& node, T& hazard) {
    read_keys(node, hazard, "type");
  }

  void read_kind(const Node& node, Mover& mover) {
    expect_keys<Mover>(node, "type", "track");
    const auto track = node.find("track");
    read_values(node, mover, track || node.has("path") ? "route" : "");
    if (track && track->has("floor")) {
      track->expect_keys({"floor", "at"});
      cells_->on_floor(track->at("floor"), [&] { read_track(track->at("at"), mover); });
    } else if (track) {
      read_track(*track, mover);
    } else if (mover.route.empty() && !mover.path.empty()) {
      blame(node.at("path"), [&] { follow_path(mover, cells_->map(), *loader_); });
    }
  }

  void read_kind(const Node& node, Onset& onset) {
    expect_keys<Onset>(node, "type", "seconds", "clears_seconds", "first_row", "cell_size");
    read_values(node, onset);
    read_onset_tables(node, onset, *cells_, *loader_);
  }

  void read_track(const Node& node, Mover& mover) {
    const Frame frame = cells_->frame(node, "a track");
    if (!node.is_list() || (node.size() > 0 && node.item(0).is_scalar())) {
      node.fail("expected a list of points; write a single one as [[x, y, seconds]]");
    }
    std::vector<TrackPoint> track;
    read_one_or_more(node, track);
    blame(node, [&] { follow_track(mover, track, frame, cells_->area(), *loader_); });
  }

  /// The caller reads the `others`.
  template <Record T, typename... Others>
  void read_keys(const Node& node, T& record, Others... others) {
    expect_keys<T>(node, others...);
    read_values(node, record);
  }

  template <Record T, typename... Others>
  static void expect_keys(const Node& node, Others... others) {
    const auto with_others = [&](auto... name) { return std::array{name..., std::string_view{others}...}; };
    node.expect_keys(std::apply(with_others, key_names<T>));
  }

  /// The key `replaced` is not required, as another stands for it.
  template <Record T>
  void read_values(const Node& node, T& record, std::string_view replaced = {}) {
    edit_keys(record, [&]<typename Value>(const char* key, Value& value, Presence presence) {
      // A name that YAML took for a comment is null, and must not pass for one that is left out.
      if ((presence == Presence::required && key != replaced) ||
          (std::is_same_v<Value, std::string> && node.has(key))) {
        this->read(node.at(key), value);
      } else if (const auto given = node.find(key)) {
        this->read_value(key, *given, value);
      }
    });
  }

  /// Tells apart the kinds of number that share a type. The limits on energy are left to `validate`.
  template <typename Value>
  void read_value(std::string_view key, const Node& node, Value& value) {
    if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, std::optional<double>>) {
      value = is_distance_key(key) ? cells_->distance(node) : node.number();
    } else if constexpr (std::is_same_v<Value, Tick> || std::is_same_v<Value, std::optional<Tick>>) {
      value = key.ends_with("energy") || key == "drain" || key == "refill" ? node.integer() : tick_from(node);
    } else if constexpr (std::is_same_v<Value, std::map<std::string, std::int64_t>>) {
      // An empty `needs` could mean a gate that is always open, or one that is always shut.
      if (!node.is_map() || (key == "needs" && node.size() == 0)) {
        node.fail_expecting("at least one item with its count, such as {gem: 2}");
      }
      read(node, value);
    } else {
      read(node, value);
    }
  }

  static void read(const Node& node, bool& value) { value = node.boolean(); }
  static void read(const Node& node, int& value) { value = int_from(node); }
  static void read(const Node& node, Tick& value) { value = tick_from(node); }
  static void read(const Node& node, double& value) { value = node.number(); }
  static void read(const Node& node, Speed& value) {
    value = read_fraction(node, nearest_speed, "a speed such as 2, 0.5 or 2/3");
  }
  static void read(const Node& node, Cost& value) {
    value = read_fraction(node, nearest_cost, "a cost such as 3, 1.4 or 7/5");
  }
  void read(const Node& node, Cell& value) { value = cells_->cell(node); }
  void read(const Node& node, Cells& value) { value = cells_->cells(node); }
  void read(const Node& node, std::vector<double>& values) { read_one_or_more(node, values); }
  void read(const Node& node, std::vector<PathPoint>& path) { read_one_or_more(node, path); }
  void read(const Node& node, std::vector<std::string>& names) { read_one_or_more(node, names); }
  void read(const Node& node, std::vector<Reached>& reached) { read_one_or_more(node, reached); }
  /// An onset's tables depend on its other keys, so `read_kind` reads them.
  static void read(const Node& /*node*/, std::vector<Tick>& /*table*/) {}
  void read(const Node& node, Waypoint& waypoint) { read_place(node, waypoint); }
  void read(const Node& node, Stop& stop) { read_place(node, stop); }

  template <typename Enum>
    requires std::is_enum_v<Enum>
  static void read(const Node& node, Enum& value) {
    value = keyword_from<Enum>(node);
  }

  template <typename T>
  void read(const Node& node, std::optional<T>& value) {
    read(node, value.emplace(T{}));
  }

  template <typename Fraction>
  static Fraction read_fraction(const Node& node, Fraction (*parse)(std::string_view), std::string_view expected) {
    if (!node.is_scalar()) {
      node.fail_expecting(expected);
    }
    return blame(node, [&] { return parse(node.text()); });
  }

  void read(const Node& node, std::string& name) {
    const std::string_view comment = node.comment();
    const bool may_be_name = comment.size() > 1 && comment[1] != ' ' && comment[1] != '#';
    if (node.is_null() && !may_be_name) {
      return;
    }
    loader_->charge(node.text().size());
    name = node.text();
    if (may_be_name && loader_->wants_warnings()) {
      loader_->warn(node.message(concat("YAML takes ", in_quotes(comment), " for a comment, so the name is ",
                                        in_quotes(name), "; put the name in quotes to keep all of it")));
    }
  }

  static void read(const Node& node, Directions& directions) {
    for (const Node& item : one_or_more(node)) {
      add_direction(directions, item.choice(key_names<Directions>));
    }
  }

  static void read(const Node& node, Size& size) { size = size_from(node); }

  void read(const Node& node, std::map<std::string, std::int64_t>& counts) { counts = counts_from(node, *loader_); }

  static void read(const Node& node, TrackPoint& point) {
    node.expect_items(3, 3, "[x, y, seconds]");
    point = {{node.item(0).number(), node.item(1).number()}, node.item(2).number()};
  }

  static void read(const Node& node, PathPoint& point) {
    node.expect_items(3, 3, "[x, y, ticks]; a mover's cells go under 'route'");
    point = {node.item(0).number(), node.item(1).number(), node.item(2).number()};
  }

  static void read(const Node& node, Interval& interval) {
    node.expect_items(2, 2, "an interval, [first, last]");
    interval = {tick_from(node.item(0)), tick_or_forever_from(node.item(1))};
    if (interval.last < interval.first) {
      node.fail(concat('[', interval.first, ", ", interval.last, "] ends before it begins: last is less than first"));
    }
  }

  void read(const Node& node, std::vector<Interval>& intervals) {
    if (!node.is_list() || (node.size() > 0 && node.item(0).is_scalar())) {
      node.fail("expected a list of intervals; write a single one as [[first, last]]");
    }
    read_one_or_more(node, intervals);
  }

  void read(const Node& node, std::vector<Waypoint>& route) {
    if (node.has("floor") && node.size() == 2 && node.has("at") && !is_number_pair(node.at("at"))) {
      cells_->on_floor(node.at("floor"), [&] { read(node.at("at"), route); });
      return;
    }
    cells_->refuse_bare_cell(node, "cells");
    read_one_or_more(node, route);
  }

  void read(const Node& node, std::vector<Stop>& stops) {
    cells_->refuse_bare_cell(node, "stops");
    if (node.is_list() && node.size() > limits::stops) {
      node.fail(concat(node.size(), " stops are over the limit of ", limits::stops));
    }
    read_one_or_more(node, stops);
  }

  void read(const Node& node, std::vector<Cells>& collect) {
    std::vector<Stop> stops;
    read(node, stops);
    for (Stop& stop : stops) {
      if (stop.dwell != 0) {
        (node.is_list() ? node.item(collect.size()) : node).fail("only a stop of 'via' can have a 'dwell'");
      }
      collect.push_back(std::move(stop.at));
    }
  }

  /// A waypoint or a stop: its cells alone, or its keys, perhaps with a floor.
  template <Record T>
  void read_place(const Node& node, T& place) {
    const auto has = [&](std::string_view key) { return node.has(key); };
    if (!node.is_map() || std::none_of(key_names<T>.begin(), key_names<T>.end(), has)) {
      read(node, place.at);
    } else if (node.has("floor")) {
      cells_->on_floor(node.at("floor"), [&] { read_keys(node, place, "floor"); });
    } else {
      read_keys(node, place, "floor");
    }
  }

  template <typename T>
  void read_one_or_more(const Node& node, std::vector<T>& items) {
    const std::size_t count = node.is_list() ? node.size() : 1;
    loader_->charge(count * sizeof(T));
    items.clear();
    items.reserve(count);
    if (!node.is_list()) {
      read(node, items.emplace_back());
      return;
    }
    for (const Node item : node) {
      loader_->spend(3);
      read(item, items.emplace_back());
    }
  }

  CellReader* cells_;
  Loader* loader_;
};

}  // namespace

template <typename T>
void read_record(const Node& node, T& record, CellReader& cells, Loader& loader) {
  RecordReader(cells, loader).read(node, record);
}

template void read_record(const Node&, Agent&, CellReader&, Loader&);
template void read_record(const Node&, Hazard&, CellReader&, Loader&);
template void read_record(const Node&, Terrain&, CellReader&, Loader&);
template void read_record(const Node&, Link&, CellReader&, Loader&);
template void read_record(const Node&, Gate&, CellReader&, Loader&);
template void read_record(const Node&, Item&, CellReader&, Loader&);
template void read_record(const Node&, Lever&, CellReader&, Loader&);
template void read_record(const Node&, Job&, CellReader&, Loader&);
template void read_record(const Node&, std::variant<Hazard, Gate, Link>&, CellReader&, Loader&);
template void read_record(const Node&, Rules&, CellReader&, Loader&);

}  // namespace sidestep::formats
