// Text for pictures.
#pragma once

#include <string>
#include <string_view>

#include "sidestep/time.hpp"

namespace sidestep::render {

/// Removes the first character of non-empty text. What XML cannot hold at all (a control character, a byte that is not
/// UTF-8) gives U+FFFD.
char32_t take_shown_character(std::string_view& text);

/// Safe in the text and quoted attributes of HTML and XML.
[[nodiscard]] std::string escaped(std::string_view text);

/// "1234.5" becomes "1,234.5".
[[nodiscard]] std::string grouped_digits(std::string number);

/// "1,234,567", or "for ever".
[[nodiscard]] std::string grouped(Tick tick);

}  // namespace sidestep::render
