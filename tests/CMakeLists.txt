find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp)
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support OBJECT ${support_sources})
target_link_libraries(test_support PUBLIC sinew_core test_files GTest::gmock Threads::Threads)
target_precompile_headers(test_support PRIVATE ${standard_headers})

add_executable(sinew_tests ${test_sources})
target_link_libraries(sinew_tests PRIVATE test_support GTest::gtest_main)
target_precompile_headers(sinew_tests PRIVATE ${standard_headers} <gmock/gmock.h>)
# The tests' own code takes far longer to optimise than to run.
target_compile_options(sinew_tests PRIVATE $<$<BOOL:${SINEW_SANITIZE}>:-O0>)
gtest_discover_tests(sinew_tests DISCOVERY_MODE PRE_TEST)

add_executable(run_stage tools/run_stage.cpp)
target_link_libraries(run_stage PRIVATE sinew_core test_files Threads::Threads)
add_dependencies(sinew_tests run_stage)

if(SINEW_SANITIZE)
  add_subdirectory(fuzz)
endif()
