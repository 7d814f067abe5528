// Text for pictures.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "sidestep/time.hpp"

namespace sidestep::render {

/// Removes the first character of non-empty text. What XML cannot hold at all (a control character, a byte that is not
/// UTF-8) gives U+FFFD.
char32_t take_shown_character(std::string_view& text);

/// Safe in the text and quoted attributes of HTML and XML.
[[nodiscard]] std::string escaped(std::string_view text);

/// Breaks text at spaces. `fitting` says how many bytes of the rest a line has room for. A longer word has a line to
/// itself.
[[nodiscard]] std::vector<std::string_view> wrapped_by(std::string_view text,
                                                       const std::function<std::size_t(std::string_view)>& fitting);

/// "1234.5" becomes "1,234.5".
[[nodiscard]] std::string grouped_digits(std::string number);

/// "1,234,567", or "for ever".
[[nodiscard]] std::string grouped(Tick tick);

}  // namespace sidestep::render
