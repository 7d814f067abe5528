#include "os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __APPLE__
#include <crt_externs.h>
#endif

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <thread>
#include <utility>

#include "io/text/text.hpp"
#include "os/child.hpp"
#include "os/file.hpp"

namespace sidestep::os {
namespace {

struct FileCloser {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};

/// A nameless file, and not a pipe: solutions with fast input code map it or ask for its size.
std::unique_ptr<std::FILE, FileCloser> file_holding(std::string_view text) {
  std::unique_ptr<std::FILE, FileCloser> file(std::tmpfile());
  if (!file || std::fwrite(text.data(), 1, text.size(), file.get()) != text.size() || std::fflush(file.get()) != 0) {
    fail_to("write the input to a temporary file", errno);
  }
  ::lseek(fileno(file.get()), 0, SEEK_SET);
  return file;
}

/// Collects what a child writes to one of its streams.
class Pipe {
 public:
  Pipe() {
    if (::pipe(ends_.data()) != 0) {
      fail_to("make a pipe", errno);
    }
    for (const int end : ends_) {
      ::fcntl(end, F_SETFD, FD_CLOEXEC);
    }
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    close_end(0);
    close_end(1);
  }

  /// -1 once the stream has ended.
  [[nodiscard]] int reading_end() const { return ends_[0]; }
  [[nodiscard]] int writing_end() const { return ends_[1]; }
  void close_writing_end() { close_end(1); }

  void read_into(std::string& text) {
    std::array<char, 1U << 14U> chunk;
    const ssize_t size = ::read(ends_[0], chunk.data(), chunk.size());
    if (size > 0) {
      text.append(chunk.data(), static_cast<std::size_t>(size));
    } else if (size == 0 || errno != EINTR) {
      close_end(0);
    }
  }

 private:
  void close_end(std::size_t end) {
    if (ends_[end] >= 0) {
      ::close(std::exchange(ends_[end], -1));
    }
  }

  std::array<int, 2> ends_{-1, -1};
};

char** environment() {
#ifdef __APPLE__
  return *::_NSGetEnviron();
#else
  return environ;
#endif
}

/// Returns 0, or the error's number.
int spawn(pid_t& id, std::vector<std::string> command, std::array<int, 3> streams) {
  std::vector<char*> words(command.size() + 1);
  std::transform(command.begin(), command.end(), words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int stream = 0; stream < 3; ++stream) {
    posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
  }
  // The signals that this program ignores would stay ignored in the child.
  sigset_t all;
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF);
  const int error = ::posix_spawnp(&id, words.front(), &actions, &attributes, words.data(), environment());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

class PosixChild final : public Child {
 public:
  PosixChild(const std::vector<std::string>& command, std::string_view input) {
    const auto file = file_holding(input);
    if (const int error = spawn(id_, command, {fileno(file.get()), output_.writing_end(), errors_.writing_end()})) {
      fail_to("run " + formats::in_quotes(command.front()), error);
    }
    output_.close_writing_end();
    errors_.close_writing_end();
  }
  ~PosixChild() override {
    // Until it is reaped the child keeps its id, so these cannot reach a stranger.
    ::kill(-id_, SIGKILL);
    ::kill(id_, SIGKILL);
    while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }

  bool has_ended(Execution& execution) const override {
    siginfo_t info{};
    if (::waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid == 0) {
      return false;
    }
    execution.end = info.si_code == CLD_EXITED ? Execution::End::exited : Execution::End::signalled;
    execution.code = info.si_status;
    return true;
  }

  bool collect(Execution& execution, bool patient) override {
    if (output_.reading_end() < 0 && errors_.reading_end() < 0) {
      std::this_thread::sleep_for(std::chrono::microseconds(patient ? 100 : 0));
      return false;
    }
    std::array<pollfd, 2> ready{{{output_.reading_end(), POLLIN, 0}, {errors_.reading_end(), POLLIN, 0}}};
    if (const int count = ::poll(ready.data(), ready.size(), patient ? 5 : 0); count <= 0) {
      return count < 0;
    }
    if (ready[0].revents != 0) {
      output_.read_into(execution.output);
    }
    if (ready[1].revents != 0) {
      errors_.read_into(execution.errors);
    }
    return true;
  }

  [[nodiscard]] bool output_has_ended() const override { return output_.reading_end() < 0; }

 private:
  Pipe output_;
  Pipe errors_;
  pid_t id_ = 0;
};

}  // namespace

std::unique_ptr<Child> start_child(const std::vector<std::string>& command, std::string_view input) {
  return std::make_unique<PosixChild>(command, input);
}

bool launch(const std::vector<std::string>& command, double seconds) {
  const File nowhere("/dev/null", File::Mode::read_and_write);
  pid_t child = 0;
  if (spawn(child, command, {nowhere.descriptor(), nowhere.descriptor(), nowhere.descriptor()}) != 0) {
    return false;
  }
  int status = 0;
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (std::chrono::steady_clock::now() < deadline && ::waitpid(child, &status, WNOHANG) == 0) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return status == 0;
}

Execution run_in_copy(const std::function<int()>& work) {
  const pid_t child = ::fork();
  if (child == 0) {
    ::_exit(work());
  }
  int status = 0;
  if (child < 0 || ::waitpid(child, &status, 0) < 0) {
    fail_to("start a process", errno);
  }
  return WIFEXITED(status) ? Execution{Execution::End::exited, WEXITSTATUS(status)}
                           : Execution{Execution::End::signalled, WTERMSIG(status)};
}

int process_id() { return ::getpid(); }

bool is_executable(const std::string& file) { return ::access(file.c_str(), X_OK) == 0; }

std::string signal_number(int number) { return formats::concat("signal ", number); }

std::string signal_name(int number) { return ::strsignal(number); }

void forbid_core_files() {
  const rlimit none{};
  ::setrlimit(RLIMIT_CORE, &none);
}

}  // namespace sidestep::os
