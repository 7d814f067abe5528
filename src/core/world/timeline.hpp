// A map's hazards compiled to tiles by tick. Copies share storage, and changing one leaves the others as they were.
// A mover's steps are cell events. Pauses, radii, sight, timed cells, gates and short spreads are spans. Other spreads
// and onset tables are fields, and a mover with too many events is worked out when asked.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/world/compiler.hpp"
#include "core/world/field.hpp"
#include "core/world/frame_table.hpp"
#include "core/world/live_mover.hpp"
#include "core/world/persistent_array.hpp"
#include "core/world/tile_events.hpp"
#include "sidestep/scenario.hpp"

namespace sidestep {

/// A named hazard or, as a timed hazard with its key as `until`, a gate.
struct HazardOrGate {
  const Hazard* hazard = nullptr;
  /// Set for a gate.
  const Gate* gate = nullptr;
};

class Timeline {
 public:
  /// A field and the hazards behind it: spreads over the same cells, or one onset table.
  struct FieldEntry {
    std::shared_ptr<const Field> field;
    std::shared_ptr<const std::vector<Spread>> spreads;
    std::string onset_name;
    bool recedes = false;
  };

  /// Without hazards.
  Timeline(std::shared_ptr<const Ground> ground, Widening widening)
      : ground_(std::move(ground)), widening_(widening), tiles_(layout().size()) {}

  /// Require valid hazards; one to remove must have been added. A timeline is unusable after either throws.
  /// What it keeps is charged to `memory`.
  void add(std::span<const HazardOrGate> dangers, Reservation& memory, Meter& meter);
  void remove(HazardOrGate danger, Reservation& memory, Meter& meter);

  /// Puts it on a ground of the same size, on which each of its hazards does what it did before. Without one, it can
  /// only be copied. Requires no widening.
  void set_ground(std::shared_ptr<const Ground> ground);

  enum class Change { add = 1, remove = -1 };
  /// The events of a fleet's robot, which repeat nothing. The caller charges for them.
  void change_robot(EventBatch& events, Change change, Meter& meter);
  /// More robots. The table must outlive its use, and may change between searches.
  void set_frame_table(const FrameTable* table) { frame_table_ = table; }
  [[nodiscard]] const FrameTable* frame_table() const { return frame_table_; }

  [[nodiscard]] const Ground& ground() const { return *ground_; }
  [[nodiscard]] const std::shared_ptr<const Ground>& shared_ground() const { return ground_; }
  [[nodiscard]] const Layout& layout() const { return ground_->layout(); }
  [[nodiscard]] Widening widening() const { return widening_; }
  /// The number of its hazards and robots, those of the frame table aside.
  [[nodiscard]] std::size_t size() const { return size_; }

  [[nodiscard]] std::span<const TileEvents> event_lists(TileIndex tile) const {
    const auto* event_lists = tiles_.find(tile);
    return event_lists == nullptr ? std::span<const TileEvents>{} : *event_lists;
  }
  [[nodiscard]] std::span<const FieldEntry> fields() const { return wide_->fields; }
  [[nodiscard]] std::span<const std::shared_ptr<const LiveMover>> live_movers() const { return wide_->live_movers; }

  /// False if none of its hazards ever does anything in the tile.
  [[nodiscard]] bool may_affect(TileIndex tile) const {
    const auto comes_near = [&](const auto& live) { return live->comes_near(layout().origin(tile)); };
    return !event_lists(tile).empty() || !fields().empty() || frame_table_ != nullptr ||
           std::ranges::any_of(live_movers(), comes_near);
  }

  /// The period of each cycle, with the number of hazards that have it.
  [[nodiscard]] const std::map<Tick, int>& periods() const { return wide_->periods; }

  /// Whether every cell that becomes deadly stays so.
  [[nodiscard]] bool only_grows() const { return receding_ == 0 && frame_table_ == nullptr; }
  /// The units of work in looking a tile up in all the fields.
  [[nodiscard]] std::size_t field_work() const {
    return fields().empty() ? 0 : fields().size() * fields()[0].field->work();
  }

 private:
  /// What is not stored by tile.
  struct Wide {
    std::vector<FieldEntry> fields;
    std::vector<std::shared_ptr<const LiveMover>> live_movers;
    std::map<Tick, int> periods;
  };

  Wide& edit_wide();
  void count(const Compiled& compiled, Change change);
  void change_mover(const Mover& mover, Change change, Compiler& compiler, Reservation& memory);
  void add_field(Fields fields, FieldEntry entry);
  void add_spreads(std::vector<Spread> spreads, Reservation& memory, Meter& meter);
  void remove_field(const std::string& name, Reservation& memory, Meter& meter);
  void apply(EventBatch& events, Change change, Reservation& memory, Meter& meter);
  void change_tile(TileIndex tile, Clock clock, Change change, std::span<const CellEvent> cell_events,
                   std::span<const Span> spans);

  std::shared_ptr<const Ground> ground_;
  Widening widening_;
  PersistentArray<std::vector<TileEvents>> tiles_;
  std::shared_ptr<Wide> wide_ = std::make_shared<Wide>();
  const FrameTable* frame_table_ = nullptr;
  std::size_t size_ = 0;
  int receding_ = 0;
};

}  // namespace sidestep
