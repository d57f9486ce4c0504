file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
add_library(sinew_bindings OBJECT ${binding_sources})
target_link_libraries(sinew_bindings PUBLIC sinew_core)
# They only pass values along, and are the slowest files to compile.
target_compile_options(sinew_bindings PRIVATE -O1)
target_precompile_headers(sinew_bindings PRIVATE ${standard_headers} <emscripten/bind.h>)

# Further arguments are link options.
function(add_module target name)
  add_executable(${target})
  target_link_libraries(${target} PRIVATE sinew_bindings embind)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name}
    SUFFIX .mjs
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/wasm)
  target_link_options(${target} PRIVATE
    --emit-tsd=${name}.d.mts
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    ${ARGN})
endfunction()

# The caller is one of the threads, so the pool holds one fewer.
add_module(sinew_wasm sinew-threaded -pthread "-sPTHREAD_POOL_SIZE=Module.threads-1" -Wno-pthreads-mem-growth)

# For a page that is not cross-origin isolated, and so has no shared memory. It takes the threaded C++ runtime, which
# the objects were compiled against, and which Emscripten then builds only once.
set(cxx_runtime libc++-mt-legacyexcept libc++abi-mt-legacyexcept libunwind-mt-legacyexcept)
add_custom_target(cxx_runtime embuilder build ${cxx_runtime})
add_module(sinew_wasm_single sinew-single -nostdlibxx)
add_dependencies(sinew_wasm_single cxx_runtime)
list(TRANSFORM cxx_runtime REPLACE "^lib" "-l")
target_link_libraries(sinew_wasm_single PRIVATE ${cxx_runtime})
