cmake_minimum_required(VERSION 3.25)
project(
  sidestep
  VERSION 0.1.0
  DESCRIPTION "Exact planner for grids whose dangers move or spread"
  LANGUAGES CXX)

include(cmake/Dependencies.cmake)
include(cmake/Options.cmake)
include(cmake/Targets.cmake)

add_subdirectory(src)
if(SIDESTEP_FORMATS)
  add_subdirectory(src/formats)
  add_subdirectory(src/render)
endif()
if(SIDESTEP_PROGRAM)
  add_subdirectory(src/contest)
  add_subdirectory(src/terminal)
  add_subdirectory(cli)
endif()
if(SIDESTEP_PYTHON)
  add_subdirectory(python)
endif()
if(SIDESTEP_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SIDESTEP_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(SIDESTEP_INSTALL)
  include(cmake/Install.cmake)
endif()
