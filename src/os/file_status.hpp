// What the system knows about a file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <utility>

namespace sidestep::os {

struct FileStatus {
  enum class Kind { regular, folder, other };

  Kind kind = Kind::other;
  std::uint64_t size = 0;
  /// Its device and its number there: the same under each of its names.
  std::pair<std::uint64_t, std::uint64_t> identity{};
  /// Windows has none.
  unsigned permissions = 0;
};

/// Links are followed. A failure leaves errno set.
[[nodiscard]] std::optional<FileStatus> status_of(const std::filesystem::path& file);
[[nodiscard]] std::optional<FileStatus> status_of(int descriptor);

/// For a file, or for new files in a folder. Windows tells only whether it is there and not marked read-only.
[[nodiscard]] bool is_writable(const std::filesystem::path& file);

void set_permissions(int descriptor, unsigned permissions);

}  // namespace sidestep::os
