// Makes the program's first megabytes of memory cheap to touch.
#pragma once

namespace sidestep::cli {

/// Asks for huge pages at the start of the heap, where the system has them: a short run otherwise spends up to a third
/// of its time in page faults. Call it first.
void prepare_heap();

}  // namespace sidestep::cli
