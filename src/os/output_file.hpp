// Writing a file whole or not at all, and never over an input or a file of another kind.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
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

/// The files that were read: collect them with LoadOptions::on_file. Include "-" if standard input was.
using Inputs = std::span<const std::filesystem::path>;

/// Throws InputError if `file` is an input or standard output under any name, is a folder, cannot be written, or holds
/// something that is not of `kind`, if that is given. Lets a command refuse before long work; `write_file` checks
/// again.
void require_writable(const std::filesystem::path& file, std::optional<FileKind> kind, Inputs inputs = {});

/// Writes beside `file` and then renames, so a failure leaves any old file as it was. A symbolic link is followed;
/// a device or a pipe is written directly. Throws InputError with the system's reason.
void write_file(const std::filesystem::path& file, std::string_view content, Inputs inputs = {});

}  // namespace sidestep::os
