// Reads and writes go to the handles, past the C library and its changing of line ends.
#include "os/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "io/text/text.hpp"
#include "os/process.hpp"
#include "os/windows/system.hpp"

namespace sidestep::os {
namespace {

/// In the order of File::Mode.
constexpr std::array open_flags{_O_RDONLY, _O_WRONLY, _O_RDWR, _O_WRONLY | _O_CREAT | _O_EXCL};

DWORD bytes_in_one_call(std::size_t size) { return static_cast<DWORD>(std::min<std::size_t>(size, 1U << 24U)); }

/// A console takes UTF-16 whatever its code page, which is the shell's and not ours to change.
bool write_to_console(HANDLE console, std::string_view text) {
  std::array<wchar_t, 4096> wide;
  while (!text.empty()) {
    std::size_t size = std::min(text.size(), wide.size());
    // A character is at most four bytes, and must not be split.
    while (size < text.size() && size + 3 > wide.size() && (text[size] & 0xC0) == 0x80) {
      --size;
    }
    const int count = ::MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(size), wide.data(),
                                            static_cast<int>(wide.size()));
    if (DWORD written = 0; ::WriteConsoleW(console, wide.data(), count, &written, nullptr) == 0) {
      errno = last_error();
      return false;
    }
    text.remove_prefix(size);
  }
  return true;
}

}  // namespace

File::File(const std::filesystem::path& file, Mode mode)
    : descriptor_(::_wopen(file.c_str(), open_flags.at(static_cast<std::size_t>(mode)) | _O_BINARY | _O_NOINHERIT,
                           _S_IREAD | _S_IWRITE)) {
  if (std::error_code ignored; !is_open() && errno == EACCES) {
    errno = is_directory(file, ignored) ? EISDIR : EACCES;
  }
}

bool File::close() { return !is_open() || ::_close(std::exchange(descriptor_, -1)) == 0; }

/// Only a pipe can be asked, and it cannot be waited on. A sleep may last 16 ms, so a busy writer is first given way
/// to.
bool wait_for_input(int descriptor, int milliseconds) {
  HANDLE file = handle_of(descriptor);
  if (::GetFileType(file) != FILE_TYPE_PIPE) {
    return true;
  }
  const auto began = std::chrono::steady_clock::now();
  for (DWORD ready = 0; ::PeekNamedPipe(file, nullptr, 0, nullptr, &ready, nullptr) != 0 && ready == 0;) {
    const auto waited = std::chrono::steady_clock::now() - began;
    if (waited >= std::chrono::milliseconds(milliseconds)) {
      return false;
    }
    ::Sleep(waited < std::chrono::milliseconds(1) ? 0 : 1);
  }
  return true;
}

std::optional<std::size_t> read_some(int descriptor, std::span<char> room) {
  DWORD count = 0;
  if (::ReadFile(handle_of(descriptor), room.data(), bytes_in_one_call(room.size()), &count, nullptr) != 0) {
    return count;
  }
  errno = last_error();
  return errno == EPIPE ? std::optional<std::size_t>{0} : std::nullopt;
}

bool write_fully(int descriptor, std::string_view text) {
  HANDLE file = handle_of(descriptor);
  if (DWORD mode = 0; ::GetConsoleMode(file, &mode) != 0) {
    return write_to_console(file, text);
  }
  for (DWORD count = 0; !text.empty(); text.remove_prefix(count)) {
    if (::WriteFile(file, text.data(), bytes_in_one_call(text.size()), &count, nullptr) == 0) {
      errno = last_error();
      return false;
    }
  }
  return true;
}

void cut_short(int descriptor, std::size_t size) {
  if (::_lseeki64(descriptor, static_cast<std::int64_t>(size), SEEK_SET) >= 0) {
    ::SetEndOfFile(handle_of(descriptor));
  }
}

/// The folder is the user's own.
std::optional<std::filesystem::path> make_temporary_file(std::string_view prefix, std::string_view suffix) {
  for (int attempt = 0;; ++attempt) {
    const auto name =
        std::filesystem::temp_directory_path() / formats::concat(prefix, process_id(), '-', attempt, suffix);
    if (File(name, File::Mode::create).is_open()) {
      return name;
    }
    if (errno != EEXIST) {
      return std::nullopt;
    }
  }
}

}  // namespace sidestep::os
