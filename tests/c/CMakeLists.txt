enable_language(C)
add_executable(c_test c_test.c)
set_target_properties(c_test PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(c_test PRIVATE sidestep::c)
add_test(NAME c_test COMMAND c_test)

if(CMAKE_CROSSCOMPILING OR NOT TARGET sidestep)
  return()
endif()
add_test(NAME ctypes_test COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set(environment SIDESTEP=$<TARGET_FILE:sidestep> SIDESTEP_LIBRARY=$<TARGET_FILE:sidestep_c>)
if(SIDESTEP_SANITIZERS MATCHES address)
  # Python is not built with ASan, so its runtime must be loaded first, with the C++ one whose exceptions it follows.
  # Python itself leaks; c_test looks for our leaks.
  foreach(runtime asan stdc++)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${runtime}.so OUTPUT_VARIABLE file
                    OUTPUT_STRIP_TRAILING_WHITESPACE)
    string(APPEND preloaded ${file}:)
  endforeach()
  list(APPEND environment LD_PRELOAD=${preloaded} ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc)
endif()
set_tests_properties(ctypes_test PROPERTIES ENVIRONMENT "${environment}")
