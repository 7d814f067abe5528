// From Python's values to the library's. A bad value throws InputError, which names the way to it.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <functional>

#include "io/schema/areas.hpp"
#include "io/schema/keys.hpp"
#include "io/schema/keywords.hpp"
#include "io/schema/map_rows.hpp"
#include "io/text/text.hpp"
#include "sidestep/sidestep.hpp"

namespace sidestep::python {

namespace nb = nanobind;
using formats::Record;
using formats::Stop;

/// Python reserves the words `from` and `while`.
[[nodiscard]] inline const char* attribute_of(const char* key) {
  return std::string_view{key} == "from" ? "from_" : std::string_view{key} == "while" ? "while_" : key;
}

/// A class of sidestep._records.
[[nodiscard]] nb::object record_class(const char* name);

/// The same, looked up once.
template <Record T>
[[nodiscard]] nb::handle class_of() {
  static const nb::handle type = record_class(formats::record_name<T>).release();
  return type;
}

/// The attribute of each key, in order. Interned once: making these strings would be a good part of a query's overhead.
template <Record T>
[[nodiscard]] const auto& attributes_of() {
  static const auto names = std::apply(
      [](auto... key) { return std::array{nb::handle(PyUnicode_InternFromString(attribute_of(key.name)))...}; },
      formats::keys<T>);
  return names;
}

/// Whether this is an agent's default, for which a robot has another.
[[nodiscard]] bool is_left_out(nb::handle value);

[[noreturn]] void refuse(nb::handle value, std::string_view expected);

/// Runs `work`, putting `place`, or what a call of it gives, before the message of any InputError.
template <typename Place, typename Work>
void at_place(Place place, Work work) {
  try {
    work();
  } catch (const InputError& error) {
    if constexpr (std::is_invocable_v<Place>) {
      throw InputError(formats::concat(place(), ": ", error.what()));
    } else {
      throw InputError(formats::concat(place, ": ", error.what()));
    }
  }
}

/// A copy of a list, tuple, set or array, which no callback can change while it is read.
[[nodiscard]] nb::tuple items_of(nb::handle value, std::string_view expected);

template <typename T>
using Table = nb::ndarray<const T, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

template <typename T>
void require_shape(const Table<T>& table, std::size_t rows, std::size_t columns, std::string_view note = {}) {
  if (table.shape(0) != rows || table.shape(1) != columns) {
    throw InputError(formats::concat("the array's shape is (", table.shape(0), ", ", table.shape(1),
                                     "), but the map's is (", rows, ", ", columns, ')', note,
                                     "; arrays are indexed [y, x]"));
  }
}

class Reader {
 public:
  /// The scenario gives meaning to names, masks and metres, and must outlive the reader. `used` gains each name.
  explicit Reader(const Scenario& scenario, formats::UsedNames* used = nullptr)
      : scenario_(&scenario), used_(used), area_(area_of(scenario.grid)) {}
  /// For values without cells.
  Reader();

  /// Lets an agent's start be None, which then stands for a cell of its goal.
  void allow_no_start(bool is_allowed) { allows_no_start_ = is_allowed; }

  template <typename T>
  [[nodiscard]] T get(nb::handle value) const {
    T out{};
    read(value, out);
    return out;
  }

  static void read(nb::handle value, bool& out);
  static void read(nb::handle value, int& out);
  static void read(nb::handle value, Tick& out);
  static void read(nb::handle value, std::size_t& out);
  static void read(nb::handle value, double& out);
  static void read(nb::handle value, std::string& out);
  static void read(nb::handle value, std::filesystem::path& out);
  static void read(nb::handle value, Speed& out);
  static void read(nb::handle value, Interval& out);
  static void read(nb::handle value, Cost& out);
  static void read(nb::handle value, Directions& out);
  static void read(nb::handle value, Frame& out);
  static void read(nb::handle value, Grid& out);
  static void read(nb::handle value, TickMap& out);
  void read(nb::handle value, Step& out) const {
    read_row(value, "a step (x, y, tick)", out.cell.x, out.cell.y, out.tick);
  }
  void read(nb::handle value, PathPoint& out) const {
    read_row(value, "a point (x, y, ticks)", out.x, out.y, out.time);
  }
  void read(nb::handle value, Size& out) const { read_row(value, "(width, height)", out.width, out.height); }
  void read(nb::handle value, Event& out) const {
    read_row(value, "an event (tick, what, name)", out.tick, out.what, out.name);
  }
  void read(nb::handle value, Pixels& out) const { read_row(value, "pixels", out.area, out.per_cell, out.walls); }
  void read(nb::handle value, Wait& out) const {
    read_row(value, "(agent, step, other, other_step)", out.agent, out.step, out.other, out.other_step);
  }
  void read(nb::handle value, Cell& out) const;
  void read(nb::handle value, Cells& out) const;
  void read(nb::handle value, Agent& out) const;
  /// None is the default.
  void read(nb::handle value, AgentState& out) const;
  void read(nb::handle value, Hazard& out) const;
  void read(nb::handle value, std::vector<Step>& out) const;
  /// `parts` are the walls, the floor, the terrain, what to add and what to remove. Any may be None.
  [[nodiscard]] Edit read_edit(const nb::tuple& parts, const World& world) const;
  /// The list, or any of its entries, may be an array of costs. Returns the positions of the entries whose cost is
  /// infinite, and so is left unset. `edited` is set if they are painted over other terrain, and makes the walls then.
  [[nodiscard]] std::vector<std::size_t> read_terrain(nb::handle value, std::vector<Terrain>& out,
                                                      const std::function<Grid()>& edited = {}) const;

  template <typename T>
    requires std::is_enum_v<T>
  static void read(nb::handle value, T& out) {
    out = static_cast<T>(read_word(value, formats::keywords<T>));
  }

  template <typename T>
  void read(nb::handle value, std::optional<T>& out) const {
    out = value.is_none() ? std::nullopt : std::optional{get<T>(value)};
  }

  template <typename T>
  void read(nb::handle value, std::vector<T>& out) const {
    const nb::tuple items = items_of(value, "a list");
    out = mapped(items, [&](nb::handle item) { return get<T>(item); });
  }

  /// Adds to what `out` holds.
  template <typename T>
  void read(nb::handle value, std::map<std::string, T>& out) const {
    if (!nb::hasattr(value, "items")) {
      refuse(value, "a dict");
    }
    for (const nb::handle item : nb::tuple(value.attr("items")())) {
      const auto key = get<std::string>(item[0]);
      at_place([&] { return formats::in_quotes(key); }, [&] { out.insert_or_assign(key, get<T>(item[1])); });
    }
  }

  /// A waypoint or a stop may be given as its cells alone.
  template <Record T>
  void read(nb::handle value, T& out) const {
    if constexpr (requires { out.at; }) {
      if (PyTuple_Check(value.ptr()) || !nb::isinstance(value, class_of<T>())) {
        read(value, out.at);
        return;
      }
    }
    require_class<T>(value);
    read_members(value, out);
  }

  template <typename... Parts>
  void read_row(nb::handle value, std::string_view shape, Parts&... parts) const {
    const nb::tuple items = items_of(value, shape);
    if (items.size() != sizeof...(parts)) {
      refuse(value, shape);
    }
    std::size_t position = 0;
    (read(items[position++], parts), ...);
  }

  template <typename T>
  void read_key(nb::handle value, const char* key, T& out) const {
    at_place(key, [&] { read(value, out); });
  }

  /// Takes the members' keys out of `keywords`.
  template <Record T>
  void take_keywords(nb::dict& keywords, T& out) const {
    formats::edit_keys(out, [&](const char* key, auto& member, formats::Presence /*presence*/) {
      if (!keywords.empty() && keywords.contains(key)) {
        read_key(keywords.attr("pop")(key), key, member);
      }
    });
  }

  /// The value's position among `words`.
  static std::size_t read_word(nb::handle value, formats::Words words);

 private:
  template <Record T>
  static void require_class(nb::handle value) {
    if (!nb::isinstance(value, class_of<T>())) {
      refuse(value, formats::concat("a sidestep.", formats::record_name<T>));
    }
  }

  template <Record T>
  void read_members(nb::handle value, T& out) const {
    auto name = attributes_of<T>().begin();
    formats::edit_keys(out, [&]<typename Value>(const char* key, Value& member, formats::Presence /*presence*/) {
      const nb::object given = nb::getattr(value, *name++);
      if constexpr (std::is_same_v<T, Agent> && std::is_same_v<Value, Cell>) {
        if (given.is_none()) {
          return;
        }
      }
      if constexpr (std::is_same_v<Value, double> || std::is_same_v<Value, std::optional<double>>) {
        if (formats::is_distance_key(key) && !given.is_none()) {
          at_place(key, [&] { member = distance(given); });
          return;
        }
      }
      if (!std::is_same_v<T, Agent> || !is_left_out(given)) {
        read_key(given, key, member);
      }
    });
  }

  template <Record T>
  void read_kind(nb::handle value, T& hazard) const {
    read_members(value, hazard);
  }
  /// These two may be in metres and seconds.
  void read_kind(nb::handle value, Mover& mover) const;
  void read_kind(nb::handle value, Onset& onset) const;
  void read_track(nb::handle value, Mover& mover) const;
  /// In cells, from a number of them or from metres.
  [[nodiscard]] double distance(nb::handle value) const;
  /// Throws InputError, saying that `what` needs one, if there is none.
  [[nodiscard]] const Frame& frame_for(std::string_view what) const;
  /// A reader in the coordinates of the floor that an OnFloor names.
  [[nodiscard]] Reader on_floor(const std::string& name) const;

  void add_cells(nb::handle value, Cells& out, int depth) const;
  void add_rect(Rect rect, Cells& out) const;
  void add_place(nb::handle name, Cells& out) const;
  void add_on_floor(nb::handle value, Cells& out, int depth) const;
  void add_costs(nb::handle array, const Grid& grid, bool keeps_ones, std::vector<Terrain>& out,
                 std::vector<std::size_t>& infinite) const;
  void add_mask(nb::handle value, Cells& out) const;
  [[nodiscard]] Cell cell_at_metres(nb::handle value) const;

  const Scenario* scenario_;
  formats::UsedNames* used_ = nullptr;
  /// The floor whose coordinates are in force, or the whole map.
  Rect area_{};
  const Floor* floor_ = nullptr;
  bool allows_no_start_ = false;
};

}  // namespace sidestep::python
