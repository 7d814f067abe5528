// A job object stands in for a process group.
#include "os/process.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "io/text/text.hpp"
#include "os/child.hpp"
#include "os/file.hpp"
#include "os/windows/command_line.hpp"
#include "os/windows/system.hpp"

namespace sidestep::os {
namespace {

/// Tells a copy which call of `run_in_copy` is its own.
constexpr const wchar_t* copy_variable = L"SIDESTEP_COPY";

std::wstring widened(const std::string& text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(::MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

/// Ends its processes when it is closed, as it is if this process dies.
Handle make_job() {
  Handle job = owned(::CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
  if (!job || ::SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits) == 0) {
    fail_to("start a process", last_error());
  }
  return job;
}

/// Empty on a failure. Without `program`, the line's first word is sought. `job` may be null.
Handle spawn(const wchar_t* program, std::wstring line, std::array<HANDLE, 3> streams, HANDLE job, DWORD flags) {
  for (HANDLE stream : streams) {
    ::SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  }
  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdInput = streams[0];
  start.hStdOutput = streams[1];
  start.hStdError = streams[2];
  PROCESS_INFORMATION started{};
  // It must be in the job before it can start others.
  if (::CreateProcessW(program, line.data(), nullptr, nullptr, TRUE, flags | CREATE_SUSPENDED, nullptr, nullptr, &start,
                       &started) == 0) {
    return nullptr;
  }
  const Handle thread = owned(started.hThread);
  if (job != nullptr) {
    ::AssignProcessToJobObject(job, started.hProcess);
  }
  ::ResumeThread(thread.get());
  return owned(started.hProcess);
}

/// If the process ends within that time, records how.
bool ends_within(const Handle& process, DWORD milliseconds, Execution& execution) {
  DWORD code = 0;
  if (::WaitForSingleObject(process.get(), milliseconds) != WAIT_OBJECT_0 ||
      ::GetExitCodeProcess(process.get(), &code) == 0) {
    return false;
  }
  execution.end = code >> 28U == 0xC ? Execution::End::signalled : Execution::End::exited;
  execution.code = static_cast<int>(code);
  return true;
}

/// A file that goes when it is closed, and not a pipe: solutions with fast input code map it or ask for its size.
Handle file_holding(std::string_view text) {
  const auto name = make_temporary_file("sidestep-", ".txt");
  if (!name) {
    fail_to("write the input to a temporary file", errno);
  }
  Handle file = owned(::CreateFileW(name->c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
                                    FILE_FLAG_DELETE_ON_CLOSE, nullptr));
  if (DWORD count = 0;
      !file || ::WriteFile(file.get(), text.data(), static_cast<DWORD>(text.size()), &count, nullptr) == 0) {
    fail_to("write the input to a temporary file", last_error());
  }
  ::SetFilePointer(file.get(), 0, nullptr, FILE_BEGIN);
  return file;
}

/// Collects what a child writes to one of its streams.
class Pipe {
 public:
  Pipe() {
    // It is only looked at from time to time, and a full one would hold up the child.
    constexpr DWORD room = 1U << 20U;
    std::array<HANDLE, 2> ends{};
    if (::CreatePipe(ends.data(), &ends[1], nullptr, room) == 0) {
      fail_to("make a pipe", last_error());
    }
    reading_end_.reset(ends[0]);
    writing_end_.reset(ends[1]);
  }

  [[nodiscard]] Handle take_writing_end() { return std::move(writing_end_); }
  [[nodiscard]] bool has_ended() const { return !reading_end_; }

  /// Never waits. Returns whether there was anything.
  bool read_into(std::string& text) {
    DWORD size = 0;
    if (reading_end_ && ::PeekNamedPipe(reading_end_.get(), nullptr, 0, nullptr, &size, nullptr) == 0) {
      reading_end_.reset();
    }
    if (size > 0) {
      std::string chunk(size, '\0');
      ::ReadFile(reading_end_.get(), chunk.data(), size, &size, nullptr);
      text.append(chunk, 0, size);
    }
    return size > 0;
  }

 private:
  Handle reading_end_;
  Handle writing_end_;
};

class WindowsChild final : public Child {
 public:
  WindowsChild(const std::vector<std::string>& command, std::string_view input) {
    const Handle file = file_holding(input);
    const Handle output = output_.take_writing_end();
    const Handle errors = errors_.take_writing_end();
    process_ = spawn(nullptr, widened(command_line(command)), {file.get(), output.get(), errors.get()}, job_.get(),
                     CREATE_NEW_PROCESS_GROUP);
    if (!process_) {
      const int error = last_error();
      fail_to("run " + formats::in_quotes(command.front()), error);
    }
  }

  bool has_ended(Execution& execution) const override { return ends_within(process_, 0, execution); }

  bool collect(Execution& execution, bool patient) override {
    ::WaitForSingleObject(process_.get(), patient ? 5 : 0);
    const bool wrote = output_.read_into(execution.output);
    return errors_.read_into(execution.errors) || wrote;
  }

  [[nodiscard]] bool output_has_ended() const override { return output_.has_ended(); }

 private:
  Pipe output_;
  Pipe errors_;
  Handle job_ = make_job();
  Handle process_;
};

}  // namespace

std::unique_ptr<Child> start_child(const std::vector<std::string>& command, std::string_view input) {
  return std::make_unique<WindowsChild>(command, input);
}

bool launch(const std::vector<std::string>& command, double seconds) {
  // A browser that held our own streams would keep a pipe's reader waiting.
  for (const int stream : {standard_input, standard_output, standard_error}) {
    ::SetHandleInformation(handle_of(stream), HANDLE_FLAG_INHERIT, 0);
  }
  const File nowhere("NUL", File::Mode::read_and_write);
  HANDLE stream = handle_of(nowhere.descriptor());
  const Handle process =
      spawn(nullptr, widened(command_line(command)), {stream, stream, stream}, nullptr, CREATE_NEW_PROCESS_GROUP);
  Execution execution;
  return process && (!ends_within(process, static_cast<DWORD>(seconds * 1e3), execution) || execution.code == 0);
}

Execution run_in_copy(const std::function<int()>& work) {
  static int calls = 0;
  static const std::wstring own_call = ::_wgetenv(copy_variable) != nullptr ? ::_wgetenv(copy_variable) : L"";
  const std::wstring call = std::to_wstring(++calls);
  if (call == own_call) {
    std::_Exit(work());
  }
  Execution execution;
  if (!own_call.empty()) {
    return execution;
  }
  std::wstring program(UNICODE_STRING_MAX_CHARS, L'\0');
  ::GetModuleFileNameW(nullptr, program.data(), static_cast<DWORD>(program.size()));
  ::SetEnvironmentVariableW(copy_variable, call.c_str());
  const Handle job = make_job();
  const Handle process =
      spawn(program.c_str(), ::GetCommandLineW(),
            {handle_of(standard_input), handle_of(standard_output), handle_of(standard_error)}, job.get(), 0);
  if (!process || !ends_within(process, INFINITE, execution)) {
    fail_to("start a process", last_error());
  }
  return execution;
}

int process_id() { return static_cast<int>(::GetCurrentProcessId()); }

bool is_executable(const std::string& file) {
  DWORD type = 0;
  return ::GetBinaryTypeW(widened(file).c_str(), &type) != 0;
}

std::string signal_number(int number) { return fmt::format("exception 0x{:X}", static_cast<DWORD>(number)); }

std::string signal_name(int number) {
  switch (static_cast<DWORD>(number)) {
    case STATUS_ACCESS_VIOLATION:
      return "Access violation";
    case STATUS_STACK_OVERFLOW:
      return "Stack overflow";
    case STATUS_INTEGER_DIVIDE_BY_ZERO:
      return "Division by zero";
    case STATUS_ILLEGAL_INSTRUCTION:
      return "Illegal instruction";
    case STATUS_STACK_BUFFER_OVERRUN:
      return "Aborted";
    case STATUS_DLL_NOT_FOUND:
      return "A DLL was not found";
    case STATUS_CONTROL_C_EXIT:
      return "Interrupted";
    default:
      return "Unhandled exception";
  }
}

/// Windows would show a dialogue box, and wait.
void forbid_core_files() { ::SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); }

}  // namespace sidestep::os
