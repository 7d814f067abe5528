#include "check/motion.hpp"

#include <algorithm>
#include <cmath>

namespace sidestep::checking {
namespace {

/// For values of at least 0.
double as_double(WideTick value) {
  return static_cast<double>(static_cast<std::uint64_t>(value >> 64U)) * 0x1p64 +
         static_cast<double>(static_cast<std::uint64_t>(value));
}

}  // namespace

Time operator+(Time time, double ticks) {
  if (ticks >= Time{forever} - time) {
    return {forever};
  }
  const double sum = time.fraction + ticks;
  const double wholes = std::floor(sum);
  if (wholes < -static_cast<double>(time.whole)) {
    return {};
  }
  return {saturated_sum(time.whole, static_cast<Tick>(wholes)), std::min(sum - wholes, 1 - 0x1p-53)};
}

Time time_at_effort(Speed speed, Tick start, WideTick wholes, WideTick fraction, std::int64_t parts) {
  const WideTick scaled = wholes * speed.ticks();
  const WideTick ticks = quotient(scaled, speed.steps());
  const WideTick rest = (scaled - ticks * speed.steps()) * parts + fraction * speed.ticks();
  if (rest == 0) {
    return {narrowed(ticks + start)};
  }
  const WideTick per_tick = WideTick{speed.steps()} * parts;
  return Time{narrowed(ticks + start + rest / per_tick)} + as_double(rest % per_tick) / as_double(per_tick);
}

Time Leg::time_at(double share) const { return share >= 1 ? end : std::min(begin + (end - begin) * share, end); }

std::optional<Leg> Leg::between(Time first, Time last) const {
  first = std::max(first, begin);
  last = std::min(last, end);
  if (first > last) {
    return std::nullopt;
  }
  const double ticks = end - begin;
  if (ticks <= 0 || way.from == way.to) {
    return Leg{way, first, last};
  }
  return Leg{{way.at((first - begin) / ticks), way.at((last - begin) / ticks)}, first, last};
}

std::optional<Contact> contact_of(const Leg& a, const Leg& b, double radii) {
  const std::optional<Leg> one = a.between(b.begin, b.end);
  if (!one) {
    return std::nullopt;
  }
  const Segment other = b.between(a.begin, a.end)->way;
  const Segment apart{one->way.from - other.from, one->way.to - other.to};
  const std::optional<Shares> part = part_near(apart, Segment{}, overlap_distance(radii));
  return part ? std::optional{Contact{one->time_at(part->first), least_distance(apart, Box{})}} : std::nullopt;
}

}  // namespace sidestep::checking
