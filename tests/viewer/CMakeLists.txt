# The browser tests need `npm ci` in the checkout, and Chromium on PATH or in $CHROMIUM.
find_program(SIDESTEP_NODE NAMES node nodejs)
if(SIDESTEP_NODE AND NOT SIDESTEP_SANITIZERS)
  add_test(NAME viewer_test COMMAND ${SIDESTEP_NODE} --test-reporter=spec ${CMAKE_CURRENT_SOURCE_DIR}/all.js)
  set_tests_properties(viewer_test PROPERTIES ENVIRONMENT SIDESTEP=${PROJECT_BINARY_DIR}/sidestep TIMEOUT 300)
endif()
