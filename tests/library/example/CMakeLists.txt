cmake_minimum_required(VERSION 3.20)
project(embed C CXX)

find_package(LLVM REQUIRED CONFIG)
find_package(llrw 1.0 REQUIRED)

add_executable(embed embed.c)
target_include_directories(embed SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(embed PRIVATE llrw::llrw LLVM)
