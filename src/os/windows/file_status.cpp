#include "os/file.hpp"
#include "os/windows/system.hpp"

namespace sidestep::os {
namespace {

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

std::optional<FileStatus> status_of_handle(HANDLE file) {
  if (const DWORD type = ::GetFileType(file); type == FILE_TYPE_CHAR || type == FILE_TYPE_PIPE) {
    return FileStatus{};
  }
  BY_HANDLE_FILE_INFORMATION facts{};
  if (::GetFileInformationByHandle(file, &facts) == 0) {
    errno = last_error();
    return std::nullopt;
  }
  using enum FileStatus::Kind;
  return FileStatus{.kind = (facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? folder : regular,
                    .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                    .identity = {facts.dwVolumeSerialNumber, joined(facts.nFileIndexHigh, facts.nFileIndexLow)}};
}

}  // namespace

std::optional<FileStatus> status_of(const std::filesystem::path& file) {
  const Handle opened =
      owned(::CreateFileW(file.c_str(), FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                          nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  if (!opened) {
    errno = last_error();
    return std::nullopt;
  }
  return status_of_handle(opened.get());
}

std::optional<FileStatus> status_of(int descriptor) { return status_of_handle(handle_of(descriptor)); }

bool is_writable(const std::filesystem::path& file) {
  constexpr int to_write = 2;
  const auto status = status_of(file);
  return status && (status->kind != FileStatus::Kind::regular || ::_waccess(file.c_str(), to_write) == 0);
}

void set_permissions(int /*descriptor*/, unsigned /*permissions*/) {}

}  // namespace sidestep::os
