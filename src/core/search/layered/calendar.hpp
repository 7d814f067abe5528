// The entries of a layered wave, by when they are due. However long a debt, it costs one entry.
#pragma once

#include <map>
#include <optional>

#include "core/model/hash.hpp"
#include "core/search/layered/arena.hpp"
#include "core/search/layered/node.hpp"

namespace sidestep {

class Calendar {
 public:
  explicit Calendar(Budget& budget) : entries_(budget), memory_(budget) {}

  /// Also adds it to its node. `cells` must not be empty.
  Entry& add(Node& node, Entry::Kind kind, const Tile& cells, Effort due, std::uint32_t gives) {
    Entry* entry = spare_ != nullptr ? std::exchange(spare_, spare_->next_due) : entries_.take();
    *entry = {cells, due, 0, &node, nullptr, nullptr, node.entries, 0, gives, kind, false};
    node.owing = node.entries != nullptr ? node.owing | cells : cells;
    if (node.entries != nullptr) {
      node.entries->previous = entry;
    }
    node.entries = entry;
    node.held |= cells;
    node.threatened = false;
    schedule(*entry);
    return *entry;
  }

  /// Takes an entry that has lost its cells out of its node.
  static void unlink(Entry& entry) {
    (entry.previous != nullptr ? entry.previous->next : entry.node->entries) = entry.next;
    if (entry.next != nullptr) {
      entry.next->previous = entry.previous;
    }
  }

  [[nodiscard]] bool has_due(Effort now) const { return !lists_.empty() && lists_.begin()->first <= now; }
  /// Requires `has_due`.
  [[nodiscard]] Effort first_due() const { return lists_.begin()->first; }
  /// When the first entry that still has cells is due.
  [[nodiscard]] std::optional<Effort> next_due();

  /// Takes out the entries that are due first, and visits those that have cells.
  template <class Visitor>
  void release_first(Visitor visit) {
    for (Entry* entry = take_first(); entry != nullptr;) {
      if (entry->cells.any()) {
        unlink(*entry);
        visit(*entry);
        entry->cells = {};
      }
      entry = recycle(entry);
    }
  }

  /// Above that of any entry so far.
  [[nodiscard]] std::uint64_t next_serial() const { return serial_; }

  /// Puts off the entries from `serial` on, which then count as new, by `delay`; and their `since` by `effort`.
  void postpone(std::uint64_t serial, Effort delay, Effort effort);

 private:
  /// The lists of the last few dues that were added to.
  struct Recent {
    Effort due = 0;
    Entry** list = nullptr;
  };

  [[nodiscard]] Recent& recent_for(Effort due) { return recent_[scrambled(static_cast<std::uint64_t>(due)) >> 58U]; }

  void schedule(Entry& entry) {
    Recent& recent = recent_for(entry.due);
    if (recent.list == nullptr || recent.due != entry.due) {
      recent = {entry.due, &list_for(entry.due)};
    }
    entry.serial = serial_++;
    entry.next_due = std::exchange(*recent.list, &entry);
  }

  /// Returns the next in its list.
  Entry* recycle(Entry* entry) { return std::exchange(entry->next_due, std::exchange(spare_, entry)); }

  [[nodiscard]] Entry*& list_for(Effort due);
  [[nodiscard]] Entry* take_first();

  Arena<Entry> entries_;
  Reservation memory_;
  Entry* spare_ = nullptr;
  std::map<Effort, Entry*> lists_;
  std::size_t most_lists_ = 0;
  std::array<Recent, 64> recent_{};
  std::uint64_t serial_ = 0;
};

}  // namespace sidestep
