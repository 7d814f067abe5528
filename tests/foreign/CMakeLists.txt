file(GLOB foreign_tests CONFIGURE_DEPENDS *.cpp)
sidestep_add_test(
  foreign_test
  SOURCES ${foreign_tests}
  LIBRARIES sidestep::formats
  USES png zlib zstd)
