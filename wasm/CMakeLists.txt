if(SINEW_THREADS)
  set(module_name sinew-threaded)
  # The caller is one of the threads, so the pool holds one fewer.
  set(thread_flags "-sPTHREAD_POOL_SIZE=Module.threads-1" -Wno-pthreads-mem-growth)
else()
  set(module_name sinew-single)
endif()

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
add_executable(sinew_wasm ${binding_sources})
target_link_libraries(sinew_wasm PRIVATE sinew_core embind)
set_target_properties(sinew_wasm PROPERTIES
  OUTPUT_NAME ${module_name}
  SUFFIX .mjs
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/wasm)
target_link_options(sinew_wasm PRIVATE
  --emit-tsd=${module_name}.d.mts
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker,node -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
  ${thread_flags})
