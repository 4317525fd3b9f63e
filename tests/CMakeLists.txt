# A new test costs one file, and is named after it:
#
#   tests/SUITE/**/*.sh                          a bash script, which may use tools/lib.sh
#   tests/**/*.{ll,llrw,lua} with RUN: lines     run by tools/run-case
#   {rules,tests/rules}/**/*.llrw with a test    run by `llrw test`
#   tests/unit/*_test.c                          a cmocka program, linked to the engine

get_filename_component(root "${CMAKE_CURRENT_SOURCE_DIR}" DIRECTORY)

function(llrw_add_test name)
    add_test(NAME "${name}" COMMAND "${root}/tests/tools/run-test" "${name}" ${ARGN})
    set(environment
        "SOURCE_DIR=${root}"
        "BUILD_DIR=${PROJECT_BINARY_DIR}"
        "LLVM_MAJOR=${LLVM_VERSION_MAJOR}"
        "LLVM_BIN_DIR=${LLVM_TOOLS_BINARY_DIR}")
    set_tests_properties("${name}" PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endfunction()

# Sets `result` to the files that match the globs after it, relative to the root.
function(llrw_find_tests result)
    list(TRANSFORM ARGN PREPEND "${root}/" OUTPUT_VARIABLE globs)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${root}" ${globs})
    list(FILTER files EXCLUDE REGEX "^tests/(tools|bench|demo)/")
    set(${result} "${files}" PARENT_SCOPE)
endfunction()

# Keeps in the list `files` those with a line that matches, and looks again when one is edited.
function(llrw_keep_matching files regex)
    set(kept "")
    foreach(file IN LISTS ${files})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${root}/${file}")
        file(STRINGS "${root}/${file}" line REGEX "${regex}" LIMIT_COUNT 1)
        if(NOT "${line}" STREQUAL "")
            list(APPEND kept "${file}")
        endif()
    endforeach()
    set(${files} "${kept}" PARENT_SCOPE)
endfunction()

llrw_find_tests(scripts tests/*.sh)
foreach(file IN LISTS scripts)
    llrw_add_test("${file}" source "${root}/${file}")
endforeach()

llrw_find_tests(cases tests/*.ll tests/*.llrw tests/*.lua)
llrw_keep_matching(cases "RUN:")
foreach(file IN LISTS cases)
    llrw_add_test("${file}" run-case "${root}/${file}")
endforeach()

llrw_find_tests(rule_files rules/*.llrw tests/rules/*.llrw)
llrw_keep_matching(rule_files "^[ \t]*test[ \t]")
list(TRANSFORM rule_files REPLACE "[.]test[.]llrw$" ".llrw") # which runs those tests too
list(REMOVE_DUPLICATES rule_files)
foreach(file IN LISTS rule_files)
    llrw_add_test("${file}:test" llrw test "${root}/${file}")
endforeach()

find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
llrw_find_tests(units tests/unit/*_test.c)
foreach(file IN LISTS units)
    if(CMOCKA_INCLUDE_DIR AND CMOCKA_LIBRARY)
        get_filename_component(program "${file}" NAME_WE)
        add_executable(${program} "${root}/${file}")
        target_include_directories(${program} SYSTEM PRIVATE "${CMOCKA_INCLUDE_DIR}")
        target_link_libraries(${program} PRIVATE llrw_engine "${CMOCKA_LIBRARY}")
        target_link_options(${program} PRIVATE ${unit_link_options})
        set_target_properties(${program} PROPERTIES
            RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/unit")
        llrw_add_test("${file}" "$<TARGET_FILE:${program}>")
    else()
        llrw_add_test("${file}" missing cmocka)
    endif()
endforeach()

# fuzz/run links these with libFuzzer. Here they are only compiled, so that they keep up.
add_library(llrw_fuzz_targets OBJECT fuzz/front_end.c fuzz/apply.c fuzz/mutate.c)
target_link_libraries(llrw_fuzz_targets PRIVATE llrw_settings)
target_compile_definitions(llrw_fuzz_targets PRIVATE FUZZ_MODULES="${root}/tests/fuzz/modules")

# The tests of `llrw exec` build these themselves. This gives clang-tidy their compile commands.
add_library(llrw_exec_hosts OBJECT EXCLUDE_FROM_ALL exec/threads.c exec/legacy.cpp)
target_link_libraries(llrw_exec_hosts PRIVATE llrw_settings)
