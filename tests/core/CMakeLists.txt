add_executable(core_tests)
add_sources(core_tests ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(core_tests PRIVATE core)
# The tests' own code is not worth the optimiser's time.
target_compile_options(core_tests PRIVATE -O0)
# doctest may otherwise name its cases by line, and files compiled as one unit would clash.
target_compile_definitions(core_tests PRIVATE DOCTEST_COUNTER=__COUNTER__)
target_link_options(core_tests PRIVATE -pthread)
if(EMSCRIPTEN)
  set_target_properties(core_tests PROPERTIES SUFFIX ".cjs")
  target_link_options(core_tests PRIVATE -O1 -sNODERAWFS -sEXIT_RUNTIME -sPTHREAD_POOL_SIZE=3)
endif()
