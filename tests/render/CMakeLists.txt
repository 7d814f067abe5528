sidestep_add_test(
  render_test
  SOURCES film_test.cpp outputs_test.cpp reel_test.cpp
  LIBRARIES sidestep::render sidestep::formats sidestep_reference
  USES png pugixml)
