#include "show/words/words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "core/model/cell_text.hpp"
#include "core/model/limits.hpp"

namespace sidestep::report {

std::string listed(std::span<const std::string> names) {
  constexpr std::size_t most_named = 16;
  if (names.size() <= 1) {
    return names.empty() ? "" : names.front();
  }
  const std::size_t before_last = std::min(names.size(), most_named) - 1;
  return fmt::format("{} and {}", fmt::join(names.first(before_last), ", "),
                     names.size() > most_named ? fmt::format("{} others", names.size() - before_last) : names.back());
}

std::string stopped_by(Limit limit, Tick searched_through, bool no_max_ticks, bool names_option) {
  // In the order of Limit.
  constexpr std::array causes{"the limit on ticks{} was reached", "the time limit{} was reached",
                              "the memory limit{} was reached",
                              "no order of priority worked within the limit on retries{}", "the run was cancelled"};
  constexpr std::array options{" (--max-ticks)", " (--max-seconds)", " (--max-memory)", " (--retries)", ""};
  const auto index = static_cast<std::size_t>(limit);
  const std::string cause = fmt::format(fmt::runtime(causes.at(index)), names_option ? options.at(index) : "");
  const bool past_counting = limit == Limit::ticks && (no_max_ticks || searched_through >= limits::last_tick);
  const bool searched = searched_through >= 0 && searched_through != forever;
  return fmt::format(
      "{}{}", past_counting ? "the search would have to go past 2^61 ticks, the most that Sidestep counts" : cause,
      searched ? fmt::format("; there is no answer through tick {}", searched_through) : "");
}

std::string why_undecided(const Result& result, bool names_option) {
  if (result.question != Question::dispatch) {
    return stopped_by(result.limit.value_or(Limit::cancelled), result.searched_through, result.no_max_ticks,
                      names_option);
  }
  const bool is_unsafe = result.limit.value_or(Limit::retries) == Limit::retries;
  return fmt::format(
      "{}{}", is_unsafe ? "an agent could not be kept safe" : stopped_by(*result.limit, -1, false, names_option),
      result.searched_through < 0 ? "" : fmt::format(", so the run ends with tick {}", result.searched_through));
}

MapWords map_words(Question question) {
  switch (question) {
    case Question::arrival:
      return {"arrival", "Earliest arrival", "The earliest {0} on each cell", "can be reached"};
    case Question::deadline:
      return {"deadline", "Deadline", "The last {0} at which each cell still leads to the goal", "have one"};
    case Question::slack:
      return {"slack", "Time to spare", "The {1} to spare on each cell", "can be reached in time"};
    case Question::danger:
      return {"danger", "Deadly from", "The first {0} at which each cell is deadly", "ever are"};
    case Question::travel:
      return {"travel", "Travel time", "The {1} from each cell to the goal, without hazards", "lead there"};
    default:
      return {};
  }
}

const TickMap* map_of(const Result& result) {
  const std::optional<TickMap>& map = result.cells ? result.cells : result.partial;
  return map && is_map(result.question) ? &*map : nullptr;
}

const Floor* floor_at(std::span<const Floor> floors, Cell cell) {
  const auto found = std::ranges::find_if(floors, [&](const Floor& floor) { return is_in(cell, floor.area); });
  return found == floors.end() ? nullptr : &*found;
}

std::string cell_name(std::span<const Floor> floors, Cell cell) {
  const Floor* const floor = floor_at(floors, cell);
  return floor == nullptr ? cell_text(cell)
                          : floor->name + ' ' + cell_text({cell.x - floor->area.x, cell.y - floor->area.y});
}

}  // namespace sidestep::report
