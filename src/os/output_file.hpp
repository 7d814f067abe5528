// Writing a file whole or not at all, and never over an input or a file of another kind.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string_view>

#include "os/file_kind.hpp"

namespace sidestep::os {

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
