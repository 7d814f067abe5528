// Speeds and costs: exact numbers, read and written alike.
#include <algorithm>
#include <charconv>
#include <numeric>
#include <string>
#include <tuple>
#include <utility>

#include "core/model/limits.hpp"
#include "core/model/pace.hpp"
#include "sidestep/error.hpp"
#include "sidestep/terrain.hpp"
#include "sidestep/time.hpp"

namespace sidestep {
namespace {

/// significand · 10^exponent.
struct Decimal {
  std::int64_t significand = 0;
  std::int64_t exponent = 0;
};

constexpr std::int64_t most_decimal_digits = 18;

/// What a kind of number may be.
struct NumberKind {
  const char* name;
  const char* unit;
  bool may_be_zero;
  std::int64_t most;
  std::int64_t most_denominator;

  [[noreturn]] void refuse(std::string_view text, const std::string& cause) const {
    constexpr std::size_t longest = 40;
    throw InputError(name + (" '" + std::string(text.substr(0, longest))) + (text.size() > longest ? "...' " : "' ") +
                     cause);
  }
  [[nodiscard]] std::string too_small() const { return may_be_zero ? "must not be negative" : "must be above 0"; }
  [[nodiscard]] std::string too_large() const { return "is over the limit of " + std::to_string(most) + unit; }
  [[nodiscard]] std::string too_fine() const {
    return "is too fine: the limit on its denominator is " + std::to_string(most_denominator) +
           "; write a fraction such as " + (may_be_zero ? "7/5" : "1/3");
  }
};

constexpr NumberKind speed_kind{"speed", " steps a tick", false, limits::speed, limits::speed_ticks};
constexpr NumberKind cost_kind{"cost", "", true, limits::cost, limits::cost_denominator};

using Fraction = std::pair<std::int64_t, std::int64_t>;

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
Decimal read_decimal(std::string_view text, std::string_view whole, const NumberKind& kind) {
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
    kind.refuse(whole, "is not a whole number, a decimal or a fraction such as 2/3");
  }
  const std::size_t first = digits.find_first_not_of('0');
  if (first == std::string::npos && kind.may_be_zero) {
    return {};
  }
  if (negative || first == std::string::npos) {
    kind.refuse(whole, kind.too_small());
  }
  const std::size_t end = digits.find_last_not_of('0') + 1;
  if (end - first > most_decimal_digits) {
    kind.refuse(whole, "is over the limit of " + std::to_string(most_decimal_digits) + " digits");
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
    if (numerator > INT64_MAX / (10 / common)) {
      return false;
    }
    numerator *= 10 / common;
  }
  return true;
}

std::string fraction_text(Fraction fraction) {
  return std::to_string(fraction.first) + (fraction.second == 1 ? "" : "/" + std::to_string(fraction.second));
}

/// In lowest terms. Messages quote `text`, or without it the fraction.
Fraction reduced(Fraction fraction, const NumberKind& kind, std::string_view text = {}) {
  const auto refuse = [&](const std::string& cause) {
    kind.refuse(text.empty() ? fraction_text(fraction) : std::string(text), cause);
  };
  const auto [numerator, denominator] = fraction;
  if (numerator < (kind.may_be_zero ? 0 : 1) || denominator < 1) {
    refuse(denominator == 0 && kind.may_be_zero ? "divides by 0" : kind.too_small());
  }
  const std::int64_t common = std::gcd(numerator, denominator);
  if (numerator > WideTick{denominator} * kind.most) {
    refuse(kind.too_large());
  }
  if (denominator / common > kind.most_denominator) {
    refuse(kind.too_fine());
  }
  return {numerator / common, denominator / common};
}

Fraction read_fraction(std::string_view text, const NumberKind& kind) {
  const std::size_t slash = text.find('/');
  const Decimal above = read_decimal(text.substr(0, slash), text, kind);
  const Decimal below =
      slash == std::string_view::npos ? Decimal{1, 0} : read_decimal(text.substr(slash + 1), text, kind);
  if (above.significand == 0 || below.significand == 0) {
    return reduced({above.significand, below.significand}, kind, text);
  }
  const std::int64_t common = std::gcd(above.significand, below.significand);
  std::int64_t numerator = above.significand / common;
  std::int64_t denominator = below.significand / common;
  if (!shift_decimal_point(numerator, denominator, above.exponent - below.exponent)) {
    kind.refuse(text, denominator > kind.most_denominator ? kind.too_fine() : kind.too_large());
  }
  if (!shift_decimal_point(denominator, numerator, below.exponent - above.exponent)) {
    kind.refuse(text, kind.too_fine());
  }
  return reduced({numerator, denominator}, kind, text);
}

}  // namespace

Speed::Speed(std::int64_t steps, std::int64_t ticks) { std::tie(steps_, ticks_) = reduced({steps, ticks}, speed_kind); }

Speed Speed::parse(std::string_view text) { return std::make_from_tuple<Speed>(read_fraction(text, speed_kind)); }

std::string Speed::to_string() const { return fraction_text({steps_, ticks_}); }

Cost::Cost(std::int64_t numerator, std::int64_t denominator) {
  std::tie(numerator_, denominator_) = reduced({numerator, denominator}, cost_kind);
}

Cost Cost::parse(std::string_view text) { return std::make_from_tuple<Cost>(read_fraction(text, cost_kind)); }

std::string Cost::to_string() const { return fraction_text({numerator_, denominator_}); }

}  // namespace sidestep
