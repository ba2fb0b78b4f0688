add_executable(kernel_bench kernel.cpp)
target_link_libraries(kernel_bench PRIVATE core)
set_target_properties(kernel_bench PROPERTIES SUFFIX ".cjs")
