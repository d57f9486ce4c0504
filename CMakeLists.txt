cmake_minimum_required(VERSION 3.28)
project(sinew LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(SINEW_THREADS "WebAssembly: use threads, which a page has only if it is cross-origin isolated" ON)
option(SINEW_SIMD "WebAssembly: use SIMD. Every current browser has it; turn it off only to measure it" ON)
option(SINEW_SANITIZE "Native: build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
set(SINEW_CLANG_TIDY "" CACHE FILEPATH "Native: the clang-tidy to run on each file as it is compiled")

# Fused multiply-adds round differently, and results must be the same on every platform.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror -ffp-contract=off)

if(EMSCRIPTEN)
  set(platform_flags -fwasm-exceptions -Wno-version-check)
  if(SINEW_SIMD)
    list(APPEND platform_flags -msimd128)
  endif()
  if(SINEW_THREADS)
    list(APPEND platform_flags -pthread)
  endif()
elseif(SINEW_SANITIZE)
  set(platform_flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
add_compile_options(${platform_flags})
add_link_options(${platform_flags})

if(SINEW_CLANG_TIDY)
  # It is installed apart from the compiler, and finds the standard library only by the compiler's path in the database.
  set(CMAKE_CXX_CLANG_TIDY ${SINEW_CLANG_TIDY} --quiet -p ${PROJECT_BINARY_DIR})
  # So that a change to the checks lints every file again.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS .clang-tidy)
  file(SHA1 ${PROJECT_SOURCE_DIR}/.clang-tidy checks_hash)
  add_compile_definitions(SINEW_CHECKS_${checks_hash})
endif()

find_package(Eigen3 5 REQUIRED NO_MODULE)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(sinew_core STATIC ${core_sources})
target_include_directories(sinew_core PUBLIC core)
target_link_libraries(sinew_core PRIVATE Eigen3::Eigen)

if(EMSCRIPTEN)
  # These take longer to parse than most files do to compile. clang-tidy could not read them precompiled, so the native
  # build goes without, and so catches a missing include.
  target_precompile_headers(sinew_core PRIVATE
    <algorithm> <cmath> <format> <functional> <optional> <ranges> <span> <string> <vector>)
  add_subdirectory(wasm)
else()
  enable_testing()
  add_subdirectory(tests)
endif()
add_subdirectory(tests/benchmarks)
