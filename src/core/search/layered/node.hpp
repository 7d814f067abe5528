// What a layered wave is made of.
#pragma once

#include <cassert>
#include <cstddef>
#include <span>

#include "core/search/wave/hazard_view.hpp"

namespace sidestep {

struct Node;
struct Record;

/// A tile of the map, and what all its layers share.
struct MapTile {
  TileIndex tile = 0;
  TileSteps steps;
  /// By direction, for an agent that turns.
  std::array<Tile, 4> leaving;
  std::span<const LinkStep> links_into;
  std::span<const LinkStep> links_from;
  /// The most links that enter one cell.
  std::uint32_t ranks = 0;
  /// The first of its nodes.
  Node* nodes = nullptr;
  std::uint64_t shown_at = 0;
};

/// Cells that wait for a debt to be paid or a dwell to end.
struct Entry {
  enum class Kind : std::uint8_t {
    step,
    turn,
    /// It lies in the layer that it leads to.
    dwell,
    /// Until it is due, an agent that may not wait is free to stand on its cells.
    pause,
  };

  /// Once empty, it has left its node's list.
  Tile cells;
  /// An instant, negated in a backward wave; for a dwell or a pause, a tick.
  Effort due;
  /// Dwell: when the step onto the stop was paid for.
  Effort since;
  Node* node;
  Entry* next_due;
  Entry* previous;
  Entry* next;
  std::uint64_t serial;
  /// The heading that it gives or, for a step of a backward wave, the plane.
  std::uint32_t gives;
  Kind kind;
  /// Dwell: the agent has not yet left its start.
  bool standing;

  [[nodiscard]] bool counts_ticks() const { return kind == Kind::dwell || kind == Kind::pause; }
};

/// One tile of one layer.
struct Node {
  static constexpr std::uint64_t not_idle = UINT64_MAX;
  static constexpr std::uint8_t every_direction = 0xFF;

  /// The first hold, by heading, the cells on which the agent owes nothing. The rest are the wave's own business.
  Tile* planes = nullptr;
  std::uint32_t plane_count = 0;
  InventoryId layer_id = 0;
  MapTile* map_tile = nullptr;
  /// By direction, then itself. Where there is none yet, the wave's empty node.
  std::array<Node*, 9> beside{};
  /// At least the cells of its planes and entries, and of its entries alone.
  Tile held{};
  Tile owing{};
  SafeCells safety;
  Entry* entries = nullptr;
  /// When the horizon closes it.
  Tick closing = forever;
  /// The last tick whose steps into it were worked out.
  Tick stepped_in = 0;
  /// When it is to be woken, or `forever`. Negated in a backward wave.
  Tick alarm = forever;
  /// The count of moves at which its hazards ceased to matter.
  std::uint64_t idle_since = 0;
  /// The newest of its history.
  const Record* records = nullptr;
  Node* next_on_tile = nullptr;
  const Inventory* inventory = nullptr;

  /// A bit for each direction whose steps into it are to be worked out at the next instant.
  std::uint8_t stirred = 0;
  /// It is looked at in this tick.
  bool active = false;
  /// Some step led into it when they were last worked out, hazards aside.
  bool approached = false;
  /// It has cells of a transition.
  bool has_stations = false;
  bool has_goal = false;
  /// It may have an entry that is a pause.
  bool has_pauses = false;
  /// It is known that its entries may be caught before they are due.
  bool threatened = false;

  [[nodiscard]] Tile resting(std::size_t headings) const {
    return headings == 1 ? planes[0] : planes[0] | planes[1] | planes[2] | planes[3];
  }
};

/// A range over a list, which asserts that the list kept its length. A sanitizer sees growth only if the items move.
template <class List>
class FixedList {
 public:
  explicit FixedList(const List& list) : list_(&list), size_(list.size()) {}
  FixedList(const FixedList&) = delete;
  FixedList& operator=(const FixedList&) = delete;
  ~FixedList() { assert(list_->size() == size_); }

  [[nodiscard]] auto begin() const { return list_->begin(); }
  [[nodiscard]] auto end() const { return list_->end(); }

 private:
  const List* list_;
  [[maybe_unused]] std::size_t size_;
};

}  // namespace sidestep
