#include "fleet/dispatch/distances.hpp"

#include <array>

namespace sidestep::dispatch {
namespace {

/// Sorts poses by their distance in whole plain steps. No step is cheaper, so the order within a bucket does not
/// matter.
class Buckets {
 public:
  struct Entry {
    Pose pose;
    Price distance;
  };

  void push(Entry entry) {
    ring_[entry.distance / plain_price % ring_.size()].push_back(entry);
    ++size_;
  }

  /// Calls `visit(entry)`, which may push, for those of the next bucket. Returns false if none is left after that.
  template <class Visitor>
  bool drain_next(Visitor visit) {
    std::vector<Entry>& bucket = ring_[current_ % ring_.size()];
    std::size_t kept = 0;
    for (std::size_t i = 0; i < bucket.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
      if (const Entry entry = bucket[i]; entry.distance / plain_price == current_) {
        --size_;
        visit(entry);
      } else {
        bucket[kept++] = entry;
      }
    }
    bucket.resize(kept);
    ++current_;
    return size_ != 0;
  }

  /// All distances below this are final.
  [[nodiscard]] Price settled() const { return current_ * plain_price; }

 private:
  std::array<std::vector<Entry>, 16> ring_;
  std::size_t size_ = 0;
  Price current_ = 0;
};

}  // namespace

inline Price& Distances::entry(Pose pose, Budget& budget) {
  std::uint32_t& first = pages_[pose / page];
  if (first == 0) [[unlikely]] {
    first = static_cast<std::uint32_t>(values_.size());
    if (values_.size() == values_.capacity()) {
      const std::size_t room = std::min(2 * values_.size(), (pages_.size() + 1) * page);
      charge_.cover((room + pages_.size()) * sizeof(Price), budget);
      values_.reserve(room);
    }
    values_.resize(values_.size() + page, no_price);
  }
  return values_[first + pose % page];
}

void Distances::measure(const Roads& roads, std::shared_ptr<const Prices> prices, std::span<const Node> goals,
                        Budget& budget, Pose until, Price beyond) {
  budget.poll();
  prices_ = std::move(prices);
  limit_ = no_price;
  pages_.assign(roads.poses() / page + 1, 0);
  values_.assign(page, no_price);
  Buckets buckets;
  const auto offer = [&](Pose pose, Price distance) {
    if (Price& known = entry(pose, budget); distance < known) {
      known = distance;
      buckets.push({pose, distance});
    }
  };
  for (const Node goal : goals) {
    for (Direction heading = 0; heading < roads.headings(); ++heading) {
      offer(roads.pose_of(goal, heading), 0);
    }
  }
  const Prices& price = *prices_;
  const auto expand = [&](Buckets::Entry next) {
    if (at(next.pose) == next.distance) {
      roads.for_each_move_into(next.pose, [&](Arc arc, Pose from) { offer(from, next.distance + price.of(arc)); });
    }
  };
  while (buckets.drain_next(expand)) {
    if (until != none && at(until) + beyond < buckets.settled()) {
      limit_ = buckets.settled();
      return;
    }
  }
}

}  // namespace sidestep::dispatch
