// Files and the standard streams. Bytes pass through unchanged on every system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace sidestep::os {

inline constexpr int standard_input = 0;
inline constexpr int standard_output = 1;
inline constexpr int standard_error = 2;

/// What errno means. Whatever reports a failure here leaves errno set.
[[nodiscard]] std::string system_cause();

/// Closes itself.
class File {
 public:
  /// Opening to `read` never waits, even for a pipe that has no writer. `create` fails if the file exists.
  enum class Mode { read, write, read_and_write, create };

  File(const std::filesystem::path& file, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { close(); }

  [[nodiscard]] bool is_open() const { return descriptor_ >= 0; }
  [[nodiscard]] int descriptor() const { return descriptor_; }

  /// False if the system reports a failed write only now.
  bool close();

 private:
  int descriptor_;
};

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

/// Nothing unless it is a regular file; at most SIZE_MAX.
[[nodiscard]] std::optional<std::size_t> size_of(int descriptor);

/// Whether there is something to read, or the end, within that time.
[[nodiscard]] bool wait_for_input(int descriptor, int milliseconds);

/// The number of bytes read, which is 0 at the end. Nothing on a failure, or if it should be tried again: `is_passing`.
[[nodiscard]] std::optional<std::size_t> read_some(int descriptor, std::span<char> room);
[[nodiscard]] bool is_passing(int error);

/// Safe in a signal handler.
bool write_fully(int descriptor, std::string_view text);

/// Drops the bytes of a regular file from `size` on, and goes on writing from there.
void cut_short(int descriptor, std::size_t size);

/// As `write_fully`, but a regular file is left as it was on a failure.
[[nodiscard]] bool write_or_take_back(int descriptor, std::string_view text);

/// Makes an empty file in the folder for temporary ones that only this user can read.
[[nodiscard]] std::optional<std::filesystem::path> make_temporary_file(std::string_view prefix,
                                                                       std::string_view suffix);

struct TerminalSize {
  int columns = 0;
  int rows = 0;
};

/// Nothing unless it is a terminal, and zeros if that does not say. Safe in a signal handler.
[[nodiscard]] std::optional<TerminalSize> terminal_size(int descriptor);

/// Whether a terminal shows UTF-8: by the locale's variables, and always on Windows.
[[nodiscard]] bool terminal_shows_unicode();

}  // namespace sidestep::os
