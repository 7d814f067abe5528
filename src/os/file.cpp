#include "os/file.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace sidestep::os {

std::string system_cause() { return std::generic_category().message(errno); }

std::optional<std::size_t> size_of(int descriptor) {
  const auto status = status_of(descriptor);
  if (!status || status->kind != FileStatus::Kind::regular) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(std::min<std::uint64_t>(status->size, SIZE_MAX));
}

bool is_passing(int error) { return error == EINTR || error == EAGAIN; }

bool write_or_take_back(int descriptor, std::string_view text) {
  const auto before = size_of(descriptor);
  if (write_fully(descriptor, text)) {
    return true;
  }
  const int error = errno;
  if (before) {
    cut_short(descriptor, *before);
  }
  errno = error;
  return false;
}

}  // namespace sidestep::os
