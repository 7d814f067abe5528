#include "core/search/layered/calendar.hpp"

namespace sidestep {

Entry*& Calendar::list_for(Effort due) {
  constexpr std::size_t bytes_per_list = 80;
  if (lists_.size() == most_lists_) {
    memory_.add(64 * bytes_per_list);
    most_lists_ += 64;
  }
  return lists_[due];
}

Entry* Calendar::take_first() {
  const auto [due, list] = *lists_.begin();
  recent_for(due) = {};
  lists_.erase(lists_.begin());
  return list;
}

std::optional<Effort> Calendar::next_due() {
  while (!lists_.empty()) {
    Entry*& list = lists_.begin()->second;
    while (list != nullptr && !list->cells.any()) {
      list = recycle(list);
    }
    if (list != nullptr) {
      return list->due;
    }
    (void)take_first();
  }
  return std::nullopt;
}

void Calendar::postpone(std::uint64_t serial, Effort delay, Effort effort) {
  const auto old_lists = std::exchange(lists_, {});
  recent_ = {};
  for (const auto& [due, list] : old_lists) {
    for (Entry* rest = list; rest != nullptr;) {
      Entry& entry = *std::exchange(rest, rest->next_due);
      const std::uint64_t own = entry.serial;
      entry.due += own >= serial ? delay : 0;
      entry.since += own >= serial && entry.kind == Entry::Kind::dwell ? effort : 0;
      schedule(entry);
      entry.serial = own >= serial ? entry.serial : own;
    }
  }
}

}  // namespace sidestep
