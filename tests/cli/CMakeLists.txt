add_test(NAME cli_test COMMAND ${Python_EXECUTABLE} -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR})
set_tests_properties(cli_test PROPERTIES ENVIRONMENT SIDESTEP=$<TARGET_FILE:sidestep>)
