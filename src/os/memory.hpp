// The process's memory: how much it holds, and ways to make it cheaper to touch.
#pragma once

#include <cstddef>
#include <string_view>

namespace sidestep::os {

/// Asks for huge pages under the start of the heap: a short run otherwise spends up to a third of its time in faults.
/// A program calls it first.
void prepare_heap();

/// 0 where the system does not say, as on Linux without /proc. Safe in a signal handler.
[[nodiscard]] std::size_t resident_bytes();

/// A regular file's bytes. Copying a few megabytes costs more in page faults than a contest answer takes to find.
class MappedFile {
 public:
  /// Stays empty unless the descriptor is at the start of a regular file of at most `most_bytes`.
  MappedFile(int descriptor, std::size_t most_bytes);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace sidestep::os
