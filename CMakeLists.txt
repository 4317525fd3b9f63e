cmake_minimum_required(VERSION 3.20)
project(llrw VERSION 1.0.0 DESCRIPTION "Rewrites LLVM IR with rule files and Lua scripts" LANGUAGES C CXX)

option(LLRW_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LLRW_WERROR "Treat warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

# LLVM 14 if it is there: it is the last that can hand typed pointers back.
if(NOT LLVM_DIR AND EXISTS /usr/lib/llvm-14/lib/cmake/llvm/LLVMConfig.cmake)
  set(LLVM_DIR /usr/lib/llvm-14/lib/cmake/llvm CACHE PATH "The folder of LLVMConfig.cmake" FORCE)
endif()
find_package(LLVM REQUIRED CONFIG)
if(LLVM_VERSION_MAJOR LESS 14)
  message(FATAL_ERROR "llrw needs LLVM 14 or later, not ${LLVM_PACKAGE_VERSION}; set LLVM_DIR")
endif()
find_package(BISON 3.6 REQUIRED)
find_package(FLEX 2.6 REQUIRED)
find_package(Threads REQUIRED)
find_path(LUA_INCLUDE_DIR lua.h PATH_SUFFIXES lua5.4 lua-5.4 lua54 REQUIRED)
find_path(JANSSON_INCLUDE_DIR jansson.h REQUIRED)
# Loading shared libraries would be most of the time that a small input takes.
find_library(LUA_LIBRARY NAMES liblua5.4.a lua5.4 lua-5.4 lua54 lua REQUIRED)
find_library(JANSSON_LIBRARY NAMES libjansson.a jansson REQUIRED)

if(LLRW_SANITIZE)
  add_compile_options(-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
  # The instrumentation makes GCC see uninitialized reads in LLVM's containers.
  add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,GNU>:-Wno-maybe-uninitialized>)
endif()

# So that the matcher can inline the shim's accessors.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT LLRW_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL GNU
   AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_C_COMPILER_VERSION VERSION_EQUAL CMAKE_CXX_COMPILER_VERSION)
  add_compile_options(-flto=auto)
  add_link_options(-flto=auto)
  if(BUILD_TESTING) # the unit tests link plain code, or each would optimize the whole engine again
    add_compile_options(-ffat-lto-objects)
    set(unit_link_options -fno-lto)
  endif()
endif()

# The build folder is laid out like an installation, with links to the sources for data.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/llrw)
foreach(folder rules lua)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/llrw/${folder} SYMBOLIC)
endforeach()

add_subdirectory(engine)
install(DIRECTORY rules lua DESTINATION share/llrw)
add_subdirectory(engine/packaging)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
