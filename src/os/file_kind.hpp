// The kinds of file that Sidestep writes, told by their content.
#pragma once

#include <filesystem>
#include <string_view>

namespace sidestep::os {

/// `words` is plain text with no sign of a format, and `other` is anything that Sidestep does not write.
enum class FileKind { html, svg, png, scenario, result, check, contest_input, words, other };

/// Looks at no more than `bytes_that_tell_kind`.
[[nodiscard]] FileKind kind_of(std::string_view content);
inline constexpr std::size_t bytes_that_tell_kind = std::size_t{256} << 10U;

/// Whether the name's suffix is one for that kind.
[[nodiscard]] bool is_named_for(const std::filesystem::path& file, FileKind kind);

/// For a message, such as "a scenario".
[[nodiscard]] std::string_view name_of(FileKind kind);

}  // namespace sidestep::os
