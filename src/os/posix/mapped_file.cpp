#include <sys/mman.h>
#include <unistd.h>

#include "os/file.hpp"
#include "os/memory.hpp"

namespace sidestep::os {

MappedFile::MappedFile(int descriptor, std::size_t most_bytes) {
  const auto size = size_of(descriptor);
  if (!size || *size > most_bytes || ::lseek(descriptor, 0, SEEK_CUR) != 0) {
    return;
  }
  if (void* address = ::mmap(nullptr, *size, PROT_READ, MAP_PRIVATE, descriptor, 0); address != MAP_FAILED) {
    address_ = address;
    size_ = *size;
  }
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) {
    ::munmap(address_, size_);
  }
}

}  // namespace sidestep::os
