#include <algorithm>
#include <charconv>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "model/limits.hpp"
#include "model/pace.hpp"
#include "sidestep/error.hpp"
#include "sidestep/time.hpp"

namespace sidestep {
namespace {

/// significand · 10^exponent.
struct Decimal {
  std::int64_t significand = 0;
  std::int64_t exponent = 0;
};

constexpr std::int64_t most_decimal_digits = 18;

[[noreturn]] void refuse_speed(std::string_view text, const std::string& cause) {
  constexpr std::size_t longest = 40;
  throw InputError("speed '" + std::string(text.substr(0, longest)) + (text.size() > longest ? "...' " : "' ") + cause);
}

std::string too_fast_text() { return "is over the limit of " + std::to_string(limits::speed) + " steps a tick"; }

std::string too_fine_text() {
  return "is too fine: the limit on its denominator is " + std::to_string(limits::speed_ticks) +
         "; write a fraction such as 1/3";
}

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

/// Removes a leading sign, and says whether it was a minus.
bool take_minus(std::string_view& text) {
  const bool minus = text.starts_with('-');
  text.remove_prefix(minus || text.starts_with('+') ? 1 : 0);
  return minus;
}

bool only_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

/// Reads one side of the fraction `whole`, which messages quote.
Decimal read_decimal(std::string_view text, std::string_view whole) {
  text = without_blanks(text);
  const bool negative = take_minus(text);
  const std::size_t mark = text.find_first_of("eE");
  std::string_view power = mark == std::string_view::npos ? "0" : text.substr(mark + 1);
  const bool negative_power = take_minus(power);
  std::string digits(text.substr(0, mark));
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  int exponent = 0;
  if (!only_digits(digits) || !only_digits(power) ||
      std::from_chars(power.data(), power.data() + power.size(), exponent).ec != std::errc{}) {
    refuse_speed(whole, "is not a whole number, a decimal or a fraction such as 2/3");
  }
  const std::size_t first = digits.find_first_not_of('0');
  if (negative || first == std::string::npos) {
    refuse_speed(whole, "must be above 0");
  }
  const std::size_t end = digits.find_last_not_of('0') + 1;
  if (end - first > most_decimal_digits) {
    refuse_speed(whole, "is over the limit of " + std::to_string(most_decimal_digits) + " digits");
  }
  return {.significand = std::stoll(digits.substr(first, end - first)),
          .exponent = (negative_power ? -exponent : exponent) + static_cast<std::int64_t>(point) -
                      static_cast<std::int64_t>(end)};
}

/// Multiplies the fraction by 10^power, keeping it in lowest terms. False if the numerator outgrows 64 bits.
bool shift_decimal_point(std::int64_t& numerator, std::int64_t& denominator, std::int64_t power) {
  for (; power > 0; --power) {
    const std::int64_t common = std::gcd(denominator, 10);
    denominator /= common;
    if (__builtin_mul_overflow(numerator, 10 / common, &numerator)) {
      return false;
    }
  }
  return true;
}

/// What is wrong with a positive fraction in lowest terms.
std::optional<std::string> passed_speed_limit(std::int64_t steps, std::int64_t ticks) {
  if (steps > WideTick{ticks} * limits::speed) {
    return too_fast_text();
  }
  return ticks > limits::speed_ticks ? std::optional{too_fine_text()} : std::nullopt;
}

std::string fraction_text(std::int64_t steps, std::int64_t ticks) {
  return ticks == 1 ? std::to_string(steps) : std::to_string(steps) + "/" + std::to_string(ticks);
}

}  // namespace

Speed::Speed(std::int64_t steps, std::int64_t ticks) : steps_(steps), ticks_(ticks) {
  if (steps < 1 || ticks < 1) {
    refuse_speed(fraction_text(steps, ticks), "must be above 0");
  }
  const std::int64_t common = std::gcd(steps, ticks);
  steps_ /= common;
  ticks_ /= common;
  if (const auto cause = passed_speed_limit(steps_, ticks_)) {
    refuse_speed(fraction_text(steps, ticks), *cause);
  }
}

Speed Speed::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const Decimal above = read_decimal(text.substr(0, slash), text);
  const Decimal below = slash == std::string_view::npos ? Decimal{1, 0} : read_decimal(text.substr(slash + 1), text);
  const std::int64_t common = std::gcd(above.significand, below.significand);
  std::int64_t steps = above.significand / common;
  std::int64_t ticks = below.significand / common;
  if (!shift_decimal_point(steps, ticks, above.exponent - below.exponent)) {
    refuse_speed(text, ticks > limits::speed_ticks ? too_fine_text() : too_fast_text());
  }
  if (!shift_decimal_point(ticks, steps, below.exponent - above.exponent)) {
    refuse_speed(text, too_fine_text());
  }
  if (const auto cause = passed_speed_limit(steps, ticks)) {
    refuse_speed(text, *cause);
  }
  return {steps, ticks};
}

std::string Speed::to_string() const { return fraction_text(steps_, ticks_); }

}  // namespace sidestep
