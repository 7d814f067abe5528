#include "os/memory.hpp"

#include <mach/mach.h>

namespace sidestep::os {

void prepare_heap() {}

/// The footprint, since the resident size counts pages that were freed and misses those that were compressed.
std::size_t resident_bytes() {
  task_vm_info_data_t usage{};
  mach_msg_type_number_t count = TASK_VM_INFO_COUNT;
  const kern_return_t outcome =
      ::task_info(mach_task_self(), TASK_VM_INFO, reinterpret_cast<task_info_t>(&usage), &count);
  return outcome == KERN_SUCCESS ? usage.phys_footprint : 0;
}

}  // namespace sidestep::os
