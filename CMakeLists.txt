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

set(parts)
if(SIDESTEP_FORMATS)
  list(APPEND parts src/formats src/render)
endif()
if(SIDESTEP_PROGRAM)
  list(APPEND parts src/contest src/terminal cli)
endif()
if(SIDESTEP_PYTHON)
  list(APPEND parts python)
endif()
if(SIDESTEP_TESTS)
  enable_testing()
  list(APPEND parts tests)
endif()
if(SIDESTEP_BENCHMARKS)
  list(APPEND parts bench)
endif()
foreach(part IN LISTS parts)
  if(EXISTS ${PROJECT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()

if(SIDESTEP_INSTALL)
  include(cmake/Install.cmake)
endif()
