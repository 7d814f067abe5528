// How each cell came into a forward layered wave. Losses need no record: whatever catches a cell catches every state on
// it, so if a state is alive, so is the last one recorded that would do in its place.
#pragma once

#include <vector>

#include "core/search/layered/arena.hpp"
#include "core/search/layered/node.hpp"
#include "core/search/wave/wave.hpp"

namespace sidestep {

struct Record {
  enum Kind : std::uint8_t { start, step, link, rest, dwell };

  Tile cells;
  /// In the same node.
  const Record* previous;
  /// Its index in the journal's times.
  std::uint32_t time;
  /// Link: its index among those into the tile. Rest and dwell: the layer that it came from.
  std::uint32_t from : 24;
  std::uint32_t kind : 3;
  /// Of a step; else the heading.
  std::uint32_t direction : 4;
  /// The agent has not yet left its start.
  std::uint32_t standing : 1;
};

class Journal {
 public:
  /// For a step, when it began. For the other kinds, when the last step was paid for.
  struct Time {
    Effort instant = 0;
    Tick tick = 0;
  };

  /// The lap that a jump repeats has the times from `first` up to `end`.
  struct Lap {
    Jump jump;
    std::uint32_t first = 0;
    std::uint32_t end = 0;
  };

  explicit Journal(Budget& budget) : records_(budget), memory_(budget) {}

  void add(Node& node, const Tile& cells, Time time, Record::Kind kind, Direction direction, std::uint32_t from = 0,
           bool standing = false) {
    if (times_.empty() || times_.back().instant != time.instant || times_.back().tick != time.tick) {
      if (times_.size() == UINT32_MAX) {
        throw LimitReached(Limit::memory);
      }
      memory_.make_room(times_);
      times_.push_back(time);
    }
    Record* record = records_.take();
    *record = {cells, node.records, end() - 1, from & 0xFF'FFFFU, kind & 7U, direction & 15U, standing};
    node.records = record;
  }

  void add(const Jump& jump) {
    const auto first =
        std::ranges::partition_point(times_, [&](const Time& time) { return time.tick <= jump.from - jump.lap; });
    memory_.make_room(laps_);
    laps_.push_back({jump, static_cast<std::uint32_t>(first - times_.begin()), end()});
  }

  [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(times_.size()); }
  [[nodiscard]] const Time& time_of(const Record& record) const { return times_[record.time]; }
  [[nodiscard]] std::span<const Lap> laps() const { return laps_; }

 private:
  Arena<Record> records_;
  Reservation memory_;
  std::vector<Time> times_;
  std::vector<Lap> laps_;
};

}  // namespace sidestep
