#include "os/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "io/text/text.hpp"

namespace sidestep::os {
namespace {

/// In the order of File::Mode.
constexpr std::array open_flags{O_RDONLY | O_NONBLOCK, O_WRONLY, O_RDWR, O_WRONLY | O_CREAT | O_EXCL};

FileStatus file_status(const struct stat& status) {
  using enum FileStatus::Kind;
  return {.kind = S_ISREG(status.st_mode) ? regular : (S_ISDIR(status.st_mode) ? folder : other),
          .size = static_cast<std::uint64_t>(status.st_size),
          .identity = {status.st_dev, status.st_ino},
          .permissions = status.st_mode & 0777U};
}

}  // namespace

File::File(const std::filesystem::path& file, Mode mode)
    : descriptor_(::open(file.c_str(), open_flags.at(static_cast<std::size_t>(mode)) | O_CLOEXEC, 0666)) {}

bool File::close() { return !is_open() || ::close(std::exchange(descriptor_, -1)) == 0; }

bool wait_for_input(int descriptor, int milliseconds) {
  pollfd request{descriptor, POLLIN, 0};
  return ::poll(&request, 1, milliseconds) > 0;
}

std::optional<std::size_t> read_some(int descriptor, std::span<char> room) {
  const ssize_t count = ::read(descriptor, room.data(), room.size());
  return count < 0 ? std::nullopt : std::optional{static_cast<std::size_t>(count)};
}

bool write_fully(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd room{descriptor, POLLOUT, 0};
      ::poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

void cut_short(int descriptor, std::size_t size) {
  if (::ftruncate(descriptor, static_cast<off_t>(size)) == 0) {
    ::lseek(descriptor, static_cast<off_t>(size), SEEK_SET);
  }
}

std::optional<std::filesystem::path> make_temporary_file(std::string_view prefix, std::string_view suffix) {
  std::string name = (std::filesystem::temp_directory_path() / formats::concat(prefix, "XXXXXX", suffix)).string();
  const int descriptor = ::mkstemps(name.data(), static_cast<int>(suffix.size()));
  return descriptor >= 0 && ::close(descriptor) == 0 ? std::optional{name} : std::nullopt;
}

std::optional<FileStatus> status_of(const std::filesystem::path& file) {
  struct stat status {};
  return ::stat(file.c_str(), &status) == 0 ? std::optional{file_status(status)} : std::nullopt;
}

std::optional<FileStatus> status_of(int descriptor) {
  struct stat status {};
  return ::fstat(descriptor, &status) == 0 ? std::optional{file_status(status)} : std::nullopt;
}

bool is_writable(const std::filesystem::path& file) { return ::access(file.c_str(), W_OK) == 0; }

void set_permissions(int descriptor, unsigned permissions) { ::fchmod(descriptor, static_cast<mode_t>(permissions)); }

}  // namespace sidestep::os
