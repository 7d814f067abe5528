sidestep_add_test(
  render_test
  SOURCES scene_test.cpp dungeons_test.cpp outputs_test.cpp report_test.cpp robots_test.cpp time_axis_test.cpp
  LIBRARIES sidestep::render sidestep::formats sidestep_reference
  USES png pugixml)
