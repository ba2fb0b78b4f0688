add_executable(kernel_bench kernel.cpp)
target_link_libraries(kernel_bench PRIVATE core)
set_target_properties(kernel_bench PROPERTIES SUFFIX ".cjs")

add_executable(methods_bench methods.cpp)
target_link_libraries(methods_bench PRIVATE core)
set_target_properties(methods_bench PROPERTIES SUFFIX ".cjs")
target_link_options(methods_bench PRIVATE -sNODERAWFS)
