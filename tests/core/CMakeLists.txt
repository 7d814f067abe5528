add_library(sidestep_trials STATIC damage.cpp fleet_trial.cpp judge.cpp judge_fleet.cpp judge_state.cpp play_trial.cpp
            robot_trial.cpp shrink.cpp trial.cpp)
target_include_directories(sidestep_trials PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sidestep_trials PUBLIC sidestep_reference sidestep::formats)

sidestep_add_program(sidestep_soak SOURCES soak.cpp LIBRARIES sidestep_trials)
sidestep_add_program(sidestep_plans SOURCES plans.cpp LIBRARIES sidestep_trials)

# The benchmark's scenarios, which are needed even where it is not built.
set(bench ${PROJECT_SOURCE_DIR}/bench)
add_library(sidestep_workloads STATIC ${bench}/shortcut_cases.cpp ${bench}/workloads.cpp ${bench}/world_workloads.cpp)
target_include_directories(sidestep_workloads PUBLIC ${bench} PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(sidestep_workloads PUBLIC sidestep::core)

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
sidestep_add_test(core_test SOURCES ${tests} LIBRARIES sidestep_trials sidestep_workloads)
