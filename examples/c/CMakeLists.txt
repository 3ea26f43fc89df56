cmake_minimum_required(VERSION 3.25)
project(Kernel LANGUAGES C)

find_package(SigScope 0.1 REQUIRED)
add_executable(kernel kernel.c)
target_link_libraries(kernel PRIVATE SigScope::sigscope)
