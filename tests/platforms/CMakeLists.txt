# scripts/platforms runs this folder's tests, on the program as cross-built.
if(CMAKE_CROSSCOMPILING)
  sidestep_add_program(bad_solution SOURCES bad_solution.cpp)
endif()
