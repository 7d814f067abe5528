#include "os/memory.hpp"

#include "os/file.hpp"
#include "os/windows/system.hpp"
// It needs windows.h first.
#include <psapi.h>

namespace sidestep::os {

void prepare_heap() {}

std::size_t resident_bytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  return ::K32GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters) != 0 ? counters.WorkingSetSize
                                                                                           : 0;
}

MappedFile::MappedFile(int descriptor, std::size_t most_bytes) {
  const auto size = size_of(descriptor);
  if (!size || *size > most_bytes || ::_telli64(descriptor) != 0) {
    return;
  }
  if (const Handle mapping =
          owned(::CreateFileMappingW(handle_of(descriptor), nullptr, PAGE_READONLY, 0, 0, nullptr))) {
    address_ = ::MapViewOfFile(mapping.get(), FILE_MAP_READ, 0, 0, *size);
    size_ = address_ != nullptr ? *size : 0;
  }
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) {
    ::UnmapViewOfFile(address_);
  }
}

}  // namespace sidestep::os
