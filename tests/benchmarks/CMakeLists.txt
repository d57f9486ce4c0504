if(EMSCRIPTEN)
  add_executable(stage_timings EXCLUDE_FROM_ALL stages.cpp wasm_main.cpp)
  set_target_properties(stage_timings PROPERTIES SUFFIX .cjs)
  target_link_options(stage_timings PRIVATE
    -pthread -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sPTHREAD_POOL_SIZE=8 -Wno-pthreads-mem-growth
    -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB)
else()
  find_package(benchmark REQUIRED)
  find_package(Threads REQUIRED)
  add_executable(stage_timings stages.cpp native_main.cpp)
  target_link_libraries(stage_timings PRIVATE benchmark::benchmark Threads::Threads)
endif()
target_link_libraries(stage_timings PRIVATE sinew_core test_files)
