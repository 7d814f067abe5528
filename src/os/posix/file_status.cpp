#include <sys/stat.h>
#include <unistd.h>

#include "os/file.hpp"

namespace sidestep::os {
namespace {

FileStatus file_status(const struct stat& status) {
  using enum FileStatus::Kind;
  return {.kind = S_ISREG(status.st_mode) ? regular : (S_ISDIR(status.st_mode) ? folder : other),
          .size = static_cast<std::uint64_t>(status.st_size),
          .identity = {status.st_dev, status.st_ino},
          .permissions = status.st_mode & 0777U};
}

}  // namespace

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
