#include "output.hpp"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "formats/descriptor.hpp"
#include "formats/text.hpp"
#include "sidestep/error.hpp"

namespace sidestep::cli {

void take_over_write_errors() {
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
  static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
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

void print_result(std::string_view text) {
  struct stat before {};
  const bool is_file = ::fstat(STDOUT_FILENO, &before) == 0 && S_ISREG(before.st_mode);
  if (write_fully(STDOUT_FILENO, text) || errno == EPIPE) {
    return;
  }
  const std::string cause = formats::system_cause();
  if (is_file && ::ftruncate(STDOUT_FILENO, before.st_size) == 0) {
    ::lseek(STDOUT_FILENO, before.st_size, SEEK_SET);
  }
  throw InputError("cannot write to standard output: " + cause);
}

void print_message(std::string_view text) {
  write_fully(STDERR_FILENO, formats::concat("sidestep: ", formats::printable(text), '\n'));
}

}  // namespace sidestep::cli
