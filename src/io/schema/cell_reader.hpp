// Every way in which a scenario can write cells.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/model/map_view.hpp"
#include "io/document/document.hpp"
#include "io/schema/map_rows.hpp"

namespace sidestep::formats {

/// The frames that the files of floors bring, by the floor's name.
using FloorFrames = std::map<std::string, Frame>;

[[nodiscard]] bool is_number_pair(const Node& node);

/// What a name stands for, on the whole map or on one floor: a place, or else `edge` in any letter case.
/// Throws InputError, which names no file.
[[nodiscard]] Cells cells_named(const Scenario& scenario, const std::string& name, const Floor* floor);

/// Reads against a scenario's grid, frame, floors and places. Whatever it returns is on the map.
class CellReader {
 public:
  CellReader(const Scenario& scenario, FloorFrames frames, Loader& loader)
      : CellReader(scenario, scenario.grid, std::move(frames), loader) {}
  /// `map` has the size of the scenario's grid, but may have other walls.
  CellReader(const Scenario& scenario, const MapView& map, FloorFrames frames, Loader& loader)
      : scenario_(&scenario), map_(map), frames_(std::move(frames)), loader_(&loader) {}

  [[nodiscard]] const MapView& map() const { return map_; }

  /// The frame of the floor in force, or else the scenario's, with the scenario's length of a tick. Without one, fails
  /// at `user`, saying that `what` needs it.
  [[nodiscard]] Frame frame(const Node& user, std::string_view what) const;
  /// In cells, from a number of them, `{cells: N}` or `{metres: R}`. Where floors differ, the smallest cells count.
  [[nodiscard]] double distance(const Node& node) const;
  [[nodiscard]] bool has_frame() const { return scenario_->frame || !frames_.empty(); }
  [[nodiscard]] std::optional<double> robot_radius() const { return scenario_->robot_radius; }
  /// The floor in force, or the whole map.
  [[nodiscard]] Rect area() const;

  /// Adds the members of `places` to `own`, which is the scenario's. One may use another, in any order.
  void add_places(const Node& places, std::map<std::string, Cells>& own);

  [[nodiscard]] Cells cells(const Node& node);
  [[nodiscard]] Cell cell(const Node& node);

  /// Cells that `work` reads are in the coordinates and names of that floor.
  template <typename Work>
  void on_floor(const Node& name, Work work) {
    const Floor* outer = std::exchange(floor_, &floor_named(name));
    work();
    floor_ = outer;
  }

  /// The names that were used, or defined under `places`, so far.
  [[nodiscard]] const UsedNames& used_names() const { return used_names_; }
  /// Call it when all is read, for the pairs such as [1, 2] whose numbers are also marks on the map.
  void ask_about_pairs_of_marks() const;

  /// In a list of `items` that are cells, two bare numbers can only be two names.
  void refuse_bare_cell(const Node& list, std::string_view items) const;

 private:
  struct PendingPlace {
    /// Unset while it is being read.
    std::optional<Node> value;
    std::optional<std::size_t> foreseen_rects{};
  };

  void add(const Node& node, Cells& cells);
  void add_named(const Node& name, Cells& cells);
  void define(const std::string& name, const Node& use);
  void count_named_rects(const Node& name, std::size_t count);
  [[nodiscard]] std::size_t foresee_rects(const Node& node, std::size_t depth);
  std::size_t foresee_place(PendingPlace& place, std::size_t depth);
  [[nodiscard]] const Floor& floor_named(const Node& name) const;
  [[nodiscard]] Cell coordinates(const Node& pair) const;
  [[nodiscard]] Rect rect(const Node& node) const;
  [[nodiscard]] Cell metres(const Node& node) const;
  [[nodiscard]] bool are_names(const Node& list) const;
  void note_if_marks(const Node& pair);
  [[nodiscard]] std::string area_text() const;

  const Scenario* scenario_;
  MapView map_;
  std::map<std::string, Cells>* own_places_ = nullptr;
  FloorFrames frames_;
  Loader* loader_;
  const Floor* floor_ = nullptr;
  /// Places not yet in the scenario.
  std::map<std::string, PendingPlace> pending_;
  UsedNames used_names_;
  /// The first of each such pair.
  std::map<std::pair<int, int>, Node> pairs_of_marks_;
  std::size_t depth_ = 0;
  std::size_t named_rects_ = 0;
};

}  // namespace sidestep::formats
