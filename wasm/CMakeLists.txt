set(COHORTREE_LINK_LEVEL "-O3" CACHE STRING "-O1 links in seconds, and gives a larger engine")

add_library(bindings OBJECT)
add_sources(bindings ${CMAKE_CURRENT_SOURCE_DIR})
# Bindings only copy values, so they are compiled for size.
target_compile_options(bindings PRIVATE -Os)

foreach(engine single threads)
  add_executable(${engine})
  target_link_libraries(${engine} PRIVATE bindings core embind)
  set_target_properties(${engine} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist/core)
  target_link_options(${engine} PRIVATE ${COHORTREE_LINK_LEVEL} -sASSERTIONS=0 --no-entry
    -sMODULARIZE -sEXPORT_ES6 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sFILESYSTEM=0)
endforeach()

target_link_options(single PRIVATE "SHELL:--emit-tsd core.d.ts")
# One fixed pool: a browser hangs if a thread is started beyond it.
target_link_options(threads PRIVATE -pthread -sPTHREAD_POOL_SIZE=Module.extraThreads
  -sPTHREAD_POOL_SIZE_STRICT=2 -sEXPORTED_RUNTIME_METHODS=PThread)
