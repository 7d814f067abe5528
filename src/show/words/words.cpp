#include "show/words/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/model/cell_text.hpp"
#include "core/model/limits.hpp"

namespace sidestep::report {
namespace {

std::string_view cause_of(Limit limit) {
  switch (limit) {
    case Limit::ticks:
      return "the limit on ticks (--max-ticks) was reached";
    case Limit::seconds:
      return "the time limit (--max-seconds) was reached";
    case Limit::memory:
      return "the memory limit (--max-memory) was reached";
    case Limit::retries:
      return "no order of priority worked within the limit on retries (--retries)";
    case Limit::cancelled:
      break;
  }
  return "the run was cancelled";
}

}  // namespace

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> names) {
  constexpr std::size_t most_named = 16;
  if (names.size() <= 1) {
    return names.empty() ? "" : names.front();
  }
  const std::size_t before_last = std::min(names.size(), most_named) - 1;
  return fmt::format("{} and {}", fmt::join(names.first(before_last), ", "),
                     names.size() > most_named ? fmt::format("{} others", names.size() - before_last) : names.back());
}

std::string stopped_by(Limit limit, Tick searched_through, bool no_max_ticks) {
  const bool past_counting = limit == Limit::ticks && (no_max_ticks || searched_through >= limits::last_tick);
  const bool searched = searched_through >= 0 && searched_through != forever;
  return fmt::format(
      "{}{}",
      past_counting ? "the search would have to go past 2^61 ticks, the most that Sidestep counts" : cause_of(limit),
      searched ? fmt::format("; there is no answer through tick {}", searched_through) : "");
}

std::string_view map_name(Question question) {
  switch (question) {
    case Question::arrival:
      return "arrival";
    case Question::deadline:
      return "deadline";
    case Question::slack:
      return "slack";
    case Question::danger:
      return "danger";
    case Question::travel:
      return "travel";
    default:
      return {};
  }
}

const TickMap* map_of(const Result& result) {
  const std::optional<TickMap>& map = result.cells ? result.cells : result.partial;
  return map && is_map(result.question) ? &*map : nullptr;
}

const Floor* floor_at(std::span<const Floor> floors, Cell cell) {
  const auto found = std::find_if(floors.begin(), floors.end(), [&](const Floor& floor) {
    const Rect area = floor.area;
    return cell.x >= area.x && cell.y >= area.y && cell.x - area.x < area.width && cell.y - area.y < area.height;
  });
  return found == floors.end() ? nullptr : &*found;
}

std::string cell_name(std::span<const Floor> floors, Cell cell) {
  const Floor* const floor = floor_at(floors, cell);
  return floor == nullptr ? cell_text(cell)
                          : floor->name + ' ' + cell_text({cell.x - floor->area.x, cell.y - floor->area.y});
}

}  // namespace sidestep::report
