find_package(GTest REQUIRED)
find_package(Threads REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *_test.cpp support/*.cpp)
add_executable(sinew_tests ${test_sources})
target_include_directories(sinew_tests PRIVATE .)
target_link_libraries(sinew_tests PRIVATE sinew_core GTest::gmock GTest::gtest_main Threads::Threads)
target_compile_definitions(sinew_tests PRIVATE SINEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
gtest_discover_tests(sinew_tests DISCOVERY_MODE PRE_TEST)

add_executable(bind_geodesic tools/bind_geodesic.cpp)
target_link_libraries(bind_geodesic PRIVATE sinew_core Threads::Threads)

if(SINEW_SANITIZE)
  add_subdirectory(fuzz)
endif()
