// Joins the C API's callbacks to the functions that package/engine.js supplies.
#include <sidestep/sidestep.h>

#define FROM_HOST(name) __attribute__((import_module("host"), import_name(#name))) name

int FROM_HOST(on_progress)(void* user, const SidestepProgress* progress);
void FROM_HOST(on_warning)(void* user, const char* message);
const void* FROM_HOST(read_file)(void* user, const char* path, size_t* size);

SidestepPlanner* new_hosted_planner(void) {
  SidestepPlanner* planner = sidestep_planner_new();
  sidestep_on_progress(planner, on_progress, NULL);
  sidestep_on_warning(planner, on_warning, NULL);
  sidestep_on_read_file(planner, read_file, NULL);
  return planner;
}
