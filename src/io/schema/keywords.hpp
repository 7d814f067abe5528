// How files spell each enumeration, in the order of its values.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <tuple>

#include "io/text/text.hpp"
#include "sidestep/formats.hpp"

namespace sidestep::formats {

template <typename Enum>
inline constexpr std::nullptr_t keywords = nullptr;
template <>
inline constexpr auto keywords<AtGoal> = word_list("touch", "stay");
template <>
inline constexpr auto keywords<Corners> = word_list("never", "one", "always");
template <>
inline constexpr auto keywords<Order> = word_list("together", "hazards_first", "agents_first");
template <>
inline constexpr auto keywords<Swaps> = word_list("deadly", "allowed");
template <>
inline constexpr auto keywords<Ending> = word_list("stay", "vanish", "bounce", "loop", "wrap");
template <>
inline constexpr auto keywords<Slide> = word_list("none", "right", "down", "left", "up", "ahead");
template <>
inline constexpr auto keywords<Visibility> = word_list("clear", "cover");
template <>
inline constexpr auto keywords<Unknown> = word_list("wall", "floor");
template <>
inline constexpr auto keywords<Question> =
    word_list("solve", "meet", "latest", "survive", "arrival", "deadline", "slack", "why", "fleet", "margin", "danger",
              "travel", "stuck", "dispatch");
template <>
inline constexpr auto keywords<Verdict> = word_list("found", "impossible", "undecided");
template <>
inline constexpr auto keywords<Limit> = word_list("ticks", "seconds", "memory", "retries", "cancelled");
template <>
inline constexpr auto keywords<Rule> = word_list("start", "wall", "step", "speed", "wait", "hazard", "swap",
                                                 "collision", "goal", "gate", "one_way", "slide", "energy");
template <>
inline constexpr auto keywords<Heading> = word_list("any", "right", "down", "left", "up");
template <>
inline constexpr auto keywords<FleetOrder> = word_list("chosen", "given");
template <>
inline constexpr auto keywords<Extra> = word_list("closest", "survives_through");
template <>
inline constexpr auto keywords<CutOff::Kind> = word_list("goal", "via", "collect");
template <>
inline constexpr auto keywords<Event::What> = word_list("stop", "key", "take", "unlock", "throw", "refill");

/// The questions that a result file calls `map`, and tells apart by `kind`.
inline constexpr std::array map_kinds{Question::arrival, Question::deadline, Question::slack, Question::danger,
                                      Question::travel};

template <typename Enum>
[[nodiscard]] constexpr std::string_view keyword_of(Enum value) {
  return keywords<Enum>.at(static_cast<std::size_t>(value));
}

inline constexpr auto map_kind_names =
    std::apply([](auto... kind) { return std::array{keyword_of(kind)...}; }, map_kinds);

/// In any letter case.
template <typename Enum>
[[nodiscard]] std::optional<Enum> from_keyword(std::string_view word) {
  const auto position = find_word(word, keywords<Enum>);
  return position ? std::optional{static_cast<Enum>(*position)} : std::nullopt;
}

}  // namespace sidestep::formats
