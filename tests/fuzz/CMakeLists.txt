add_library(sidestep_fuzz_targets STATIC targets.cpp ../core/fuzz_engine.cpp)
target_include_directories(sidestep_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(sidestep_fuzz_targets PRIVATE SIDESTEP_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(sidestep_fuzz_targets PUBLIC sidestep_trials sidestep::contest)
# One program holds every target, so the engine's entry point takes a name of its own.
target_compile_definitions(sidestep_fuzz_targets PRIVATE LLVMFuzzerTestOneInput=fuzz_engine)

sidestep_add_test(fuzz_replay_test SOURCES replay_test.cpp LIBRARIES sidestep_fuzz_targets)

if(SIDESTEP_SANITIZERS MATCHES "fuzzer")
  add_executable(sidestep_fuzz fuzzer.cpp)
  target_link_libraries(sidestep_fuzz PRIVATE sidestep_fuzz_targets)
  target_link_options(sidestep_fuzz PRIVATE -fsanitize=fuzzer)
endif()
