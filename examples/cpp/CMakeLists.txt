cmake_minimum_required(VERSION 3.25)
project(Compare LANGUAGES CXX)

find_package(SigScope 0.1 REQUIRED)
add_executable(compare compare.cpp)
target_link_libraries(compare PRIVATE SigScope::sigscope)
