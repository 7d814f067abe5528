// A regular file's bytes, without a copy.
#pragma once

#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <string_view>

namespace sidestep::cli {

/// Reading a few megabytes into new memory costs more in page faults than a contest answer takes to find.
class MappedFile {
 public:
  /// Stays empty unless the descriptor is at the start of a regular file of at most `most_bytes`.
  MappedFile(int descriptor, std::size_t most_bytes) {
    struct stat status {};
    if (::fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) || ::lseek(descriptor, 0, SEEK_CUR) != 0 ||
        static_cast<std::size_t>(status.st_size) > most_bytes) {
      return;
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    if (void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0); address != MAP_FAILED) {
      address_ = address;
      size_ = size;
    }
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() {
    if (address_ != nullptr) {
      ::munmap(address_, size_);
    }
  }

  [[nodiscard]] std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  std::size_t size_ = 0;
};

}  // namespace sidestep::cli
