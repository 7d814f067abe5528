sidestep_add_program(
  sidestep_bench
  SOURCES bindings.cpp bodies.cpp chart.cpp contests.cpp floods.cpp game.cpp guards.cpp main.cpp measure.cpp
          robot_baselines.cpp robots.cpp shortcut_cases.cpp shortcuts.cpp workloads.cpp world_baselines.cpp
          world_workloads.cpp worlds.cpp
  LIBRARIES sidestep::core sidestep::formats sidestep::contest sidestep::render $<TARGET_OBJECTS:sidestep_c>
  USES cli11 fmt)
add_dependencies(sidestep_bench sidestep_c)
target_compile_definitions(sidestep_bench
                           PRIVATE SIDESTEP_COMPILER="${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(sidestep_bench_kernels kernels.cpp)
  set_target_properties(sidestep_bench_kernels PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(sidestep_bench_kernels PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(sidestep_bench_kernels PRIVATE sidestep::core benchmark::benchmark)
  sidestep_use(sidestep_bench_kernels highway)
endif()
