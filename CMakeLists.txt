cmake_minimum_required(VERSION 3.28)
project(sinew LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(SINEW_SIMD "WebAssembly: use SIMD. Every current browser has it; turn it off only to measure it" ON)
option(SINEW_SANITIZE "Native: build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

# Fused multiply-adds round differently, and results must be the same on every platform.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror -ffp-contract=off)

if(EMSCRIPTEN)
  set(platform_flags -fwasm-exceptions -Wno-version-check)
  if(SINEW_SIMD)
    list(APPEND platform_flags -msimd128)
  endif()
elseif(SINEW_SANITIZE)
  # A bad pointer is AddressSanitizer's to find, and checking each one twice takes a third of the time to compile.
  set(platform_flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer
    -fno-sanitize=alignment,null,object-size,pointer-overflow,vptr)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
add_compile_options(${platform_flags})
add_link_options(${platform_flags})

# These take longer to parse than most files do to compile.
set(standard_headers <algorithm> <array> <cmath> <format> <functional> <map> <numeric> <optional> <ranges> <span>
  <string> <vector>)

find_package(Eigen3 5 REQUIRED NO_MODULE)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS core/*.cpp)
add_library(sinew_core STATIC ${core_sources})
target_include_directories(sinew_core PUBLIC core)
target_link_libraries(sinew_core PRIVATE Eigen3::Eigen)
target_precompile_headers(sinew_core PRIVATE ${standard_headers})

add_library(test_files INTERFACE)
target_include_directories(test_files INTERFACE tests)
target_compile_definitions(test_files INTERFACE SINEW_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

if(EMSCRIPTEN)
  # Code that is compiled for threads also links without them, so one compilation serves both modules.
  target_compile_options(sinew_core PUBLIC -pthread)
  add_subdirectory(wasm)
else()
  enable_testing()
  add_subdirectory(tests)
endif()
add_subdirectory(tests/benchmarks)
