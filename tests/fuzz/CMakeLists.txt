# The fuzzer steers by coverage, so it links its own, instrumented, copies of the reader and of the checks that end it.
file(GLOB fuzzed_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/core/nxa/*.cpp)
foreach(checks anatomy/anatomy anatomy/tetrapod character/character mesh/appearance mesh/mesh rig/anchor rig/clip rig/skeleton rig/weights)
  list(APPEND fuzzed_sources ${PROJECT_SOURCE_DIR}/core/${checks}.cpp)
endforeach()
add_library(fuzzed_core OBJECT ${fuzzed_sources})
set_target_properties(fuzzed_core PROPERTIES CXX_CLANG_TIDY "" EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(fuzzed_core PRIVATE -fsanitize=fuzzer-no-link)
target_include_directories(fuzzed_core PRIVATE ${PROJECT_SOURCE_DIR}/core)

add_executable(nxa_fuzzer nxa_fuzzer.cpp)
target_link_options(nxa_fuzzer PRIVATE -fsanitize=fuzzer)
target_link_libraries(nxa_fuzzer PRIVATE fuzzed_core sinew_core)

file(GLOB fixtures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/fixtures/*.nxa)
list(JOIN fixtures "," seed_inputs)
add_test(NAME Nxa.SurvivesFuzzing COMMAND nxa_fuzzer -seed=1 -runs=30000 -malloc_limit_mb=16 -seed_inputs=${seed_inputs})
