# Builds outside/, a user's project, against the installed package and with the checkout as a subdirectory.
if(SIDESTEP_SANITIZERS OR NOT SIDESTEP_INSTALL)
  return()
endif()

set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME package_install COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
set_tests_properties(package_install PROPERTIES FIXTURES_SETUP installed)

function(add_outside_test name program)
  add_test(
    NAME package_${name}
    COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/outside
            ${CMAKE_CURRENT_BINARY_DIR}/${name} --build-generator ${CMAKE_GENERATOR} --build-noclean
            --build-target ${program} --build-options -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}
            -DCMAKE_PREFIX_PATH=${prefix} ${ARGN} --test-command ${program})
  set_tests_properties(package_${name} PROPERTIES FIXTURES_REQUIRED installed)
endfunction()

# With these, CMake finds no library at all.
set(no_libraries -DCMAKE_FIND_ROOT_PATH=${CMAKE_CURRENT_BINARY_DIR}/nothing -DCMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY)

add_outside_test(installed_formats with_formats)
add_outside_test(installed_core core_only ${no_libraries})
add_outside_test(subdirectory core_only ${no_libraries} -DCHECKOUT=${PROJECT_SOURCE_DIR} -DCMAKE_UNITY_BUILD=ON
                 -DCMAKE_UNITY_BUILD_BATCH_SIZE=0)

# The C library, by CMake and by pkg-config.
add_outside_test(installed_c from_c ${no_libraries})
set(libraries ${prefix}/${CMAKE_INSTALL_LIBDIR})
add_test(NAME package_pkg_config
         COMMAND sh -c "cc \"$0\" -o by_pkg_config $(pkg-config --cflags --libs sidestep) && ./by_pkg_config"
                 ${PROJECT_SOURCE_DIR}/tests/c/c_test.c)
set_tests_properties(package_pkg_config PROPERTIES FIXTURES_REQUIRED installed
                     ENVIRONMENT "PKG_CONFIG_PATH=${libraries}/pkgconfig;LD_LIBRARY_PATH=${libraries}")
