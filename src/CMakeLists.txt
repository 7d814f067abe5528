# The library sidestep::core. The folders io and show are libraries of their own.
find_package(Threads REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS core/*.cpp fleet/*.cpp planner/*.cpp check/*.cpp os/pages.cpp)
sidestep_add_library(core SOURCES ${sources} LIBRARIES Threads::Threads USES highway)

# Highway includes each of these files again for every instruction set.
file(GLOB_RECURSE kernels CONFIGURE_DEPENDS core/*_kernel.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(SIDESTEP_QUICK_BUILD AND SIDESTEP_SANITIZERS)
  # Optimising instrumented code any further takes longer than it saves the tests.
  target_compile_options(sidestep_core PRIVATE -Og)
  set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS -O0)
elseif(SIDESTEP_QUICK_BUILD)
  target_compile_options(sidestep_core PRIVATE -O1)
endif()
