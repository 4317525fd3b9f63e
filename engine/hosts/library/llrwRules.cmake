# llrw_target_rules(TARGET [START_RULES RULES...] [RULES RULES...] [LTO_RULES RULES...]
#                   [LTO_MODE FULL|THIN] [PLATFORM NAME] [OPTIONS KEY=VALUE...]
#                   [SEARCH_FOLDERS FOLDER...])
#
# The plugin's flags reach clang and lld in response files, so that neither CMake's lists nor a shell
# can take a user's text apart. The compiles and the link each depend on a stamp, which
# llrwStamp.cmake renews when a file that their rules read has changed.
cmake_policy(VERSION 3.10...3.25)

# Adds -mllvm FLAG=VALUE to the text of a response file.
function(_llrw_add_flag text flag value)
  string(REGEX REPLACE "([\\\"])" "\\\\\\1" value "${value}")
  set(${text} "${${text}}-mllvm \"${flag}=${value}\"\n" PARENT_SCOPE)
endfunction()

# Leaves the file's time alone if its text is the same.
function(_llrw_write path text)
  file(WRITE "${path}.new" "${text}")
  file(COPY_FILE "${path}.new" "${path}" ONLY_IF_DIFFERENT)
  file(REMOVE "${path}.new")
endfunction()

# Sets `result` to the absolute path of `name` in one of `folders`, or else to the name itself.
# The compiler could search for it too, but would start in the build folder.
function(_llrw_locate result name folders)
  set(${result} "${name}" PARENT_SCOPE)
  foreach(folder IN LISTS folders)
    foreach(path "${folder}/${name}.llrw" "${folder}/${name}.lua" "${folder}/${name}")
      if(NOT IS_ABSOLUTE "${name}" AND EXISTS "${path}" AND NOT IS_DIRECTORY "${path}")
        set(${result} "${path}" PARENT_SCOPE)
        return()
      endif()
    endforeach()
  endforeach()
endfunction()

# Sets `plugin`, `major`, `compiler`, and the lists `served` and `unserved` of languages.
# The plugin follows the compiler, as find_package may have chosen the build for any LLVM.
function(_llrw_find_plugin)
  get_filename_component(lib "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" REALPATH)
  get_filename_component(lib "${lib}/../.." ABSOLUTE)
  foreach(variable plugin major compiler served unserved refused)
    set(${variable} "")
  endforeach()
  foreach(language C CXX OBJC OBJCXX)
    if(NOT CMAKE_${language}_COMPILER_LOADED)
      continue()
    endif()
    set(id "${CMAKE_${language}_COMPILER_ID}")
    string(REGEX MATCH "^[0-9]+" version "${CMAKE_${language}_COMPILER_VERSION}")
    if(id STREQUAL "Clang" AND NOT plugin)
      set(found NOTFOUND)
      find_file(found llrw-plugin-${version}.so NO_CACHE NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
        PATHS "${lib}" ${CMAKE_PREFIX_PATH} ENV CMAKE_PREFIX_PATH ${CMAKE_SYSTEM_PREFIX_PATH}
        PATH_SUFFIXES lib)
      if(found)
        get_filename_component(plugin "${found}" REALPATH)
        set(major ${version})
        separate_arguments(compiler UNIX_COMMAND "${CMAKE_${language}_COMPILER_ARG1}")
        list(PREPEND compiler "${CMAKE_${language}_COMPILER}")
      endif()
    endif()
    if(id STREQUAL "Clang" AND "${version}" STREQUAL "${major}")
      list(APPEND served ${language})
    else()
      list(APPEND unserved ${language})
      string(APPEND refused " The ${language} compiler is ${id} ${version}.")
    endif()
  endforeach()
  if(NOT plugin)
    file(GLOB plugins RELATIVE "${lib}" "${lib}/llrw-plugin-*.so")
    string(REGEX MATCHALL "[0-9]+" majors "${plugins}")
    list(JOIN majors " or " majors)
    message(FATAL_ERROR "llrw_target_rules needs clang ${majors}.${refused} Set CMAKE_C_COMPILER and "
      "CMAKE_CXX_COMPILER, or install the llrw for your clang's LLVM.")
  endif()
  foreach(variable plugin major compiler served unserved)
    set(${variable} "${${variable}}" PARENT_SCOPE)
  endforeach()
endfunction()

# The functions below read the variables of llrw_target_rules.

# Makes `folder`/flags, and has the stamp `folder`/stamp.h brought up to date before the target is
# built. `passes` names the stages whose files it follows, and `files` may have to be generated.
function(_llrw_add_stamp name folder flags passes files)
  _llrw_add_flag(flags -llrw-record "${folder}/read.txt")
  _llrw_write("${folder}/flags" "${flags}")
  get_filename_component(lib "${plugin}" DIRECTORY)
  set(library "${lib}/libllrw-${major}.so.1")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/llrwStamp.cmake")
  add_custom_command(OUTPUT "${folder}/checked" BYPRODUCTS "${folder}/stamp.h"
    DEPENDS "${folder}/flags" "${plugin}" "${library}" "${script}" ${files}
    DEPFILE "${folder}/checked.d"
    COMMAND "${CMAKE_COMMAND}" "-Dfolder=${folder}" "-Dcompiler=${compiler}" "-Dplugin=${plugin}"
      "-Dlibrary=${library}" "-Dpasses=${passes}" -P "${script}"
    COMMENT "Checking the rules of ${target}" VERBATIM)
  add_custom_target(${name} DEPENDS "${folder}/checked")
  add_dependencies(${target} ${name})
endfunction()

function(_llrw_rules_in_compiles flags)
  set(folder "${home}/compile")
  _llrw_add_stamp(${target}_llrw_compile "${folder}" "${flags}" "llrw-start;llrw"
    "${files_START_RULES};${files_RULES}")
  # As a header, the stamp is in the dependencies of every source, even one that is added later.
  foreach(option "-fplugin=${plugin}" "-fpass-plugin=${plugin}" "@${folder}/flags"
      "--include=${folder}/stamp.h")
    target_compile_options(${target} PRIVATE "$<${is_served}:${option}>")
  endforeach()
endfunction()

function(_llrw_rules_in_link flags)
  if(major LESS 15)
    message(FATAL_ERROR "llrw_target_rules: LTO_RULES need clang 15 or later, as the linkers of "
      "LLVM ${major} cannot load a pass plugin.")
  elseif(NOT type MATCHES "^(EXECUTABLE|SHARED_LIBRARY|MODULE_LIBRARY)$")
    message(FATAL_ERROR "llrw_target_rules: '${target}' is not linked, so LTO_RULES would never "
      "run. Give them to the program that links it.")
  endif()
  list(GET compiler 0 bin)
  get_filename_component(bin "${bin}" REALPATH)
  get_filename_component(bin "${bin}" DIRECTORY)
  find_program(LLRW_LLD NAMES ld.lld-${major} ld.lld HINTS "${bin}" DOC "The lld for LTO_RULES")
  execute_process(COMMAND "${LLRW_LLD}" --version OUTPUT_VARIABLE version ERROR_QUIET)
  if(NOT version MATCHES "LLD ${major}\\.")
    set(tried "${LLRW_LLD}")
    unset(LLRW_LLD CACHE)
    message(FATAL_ERROR "llrw_target_rules: LTO_RULES need lld ${major}, and found ${tried}. "
      "Install it, or set LLRW_LLD to its path.")
  endif()

  set(folder "${home}/link")
  _llrw_add_stamp(${target}_llrw_link "${folder}" "${flags}" llrw-lto "${files_LTO_RULES}")
  if(TARGET ${target}_llrw_compile) # or Make could generate a file that both need twice at once
    add_dependencies(${target}_llrw_link ${target}_llrw_compile)
  endif()
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS "${folder}/stamp.h")
  string(TOLOWER "-flto=${mode}" lto)
  target_compile_options(${target} PRIVATE "$<${is_served}:${lto}>")
  # The cache of thin LTO knows nothing of rule files, so it is turned off.
  target_link_options(${target} PRIVATE ${lto} -fuse-ld=lld "--ld-path=${LLRW_LLD}"
    "--for-linker=--load-pass-plugin=${plugin}" "--for-linker=--mllvm=-load=${plugin}"
    "--for-linker=@${folder}/flags" --for-linker=--thinlto-cache-dir=)
endfunction()

function(llrw_target_rules target)
  if(CMAKE_VERSION VERSION_LESS 3.21)
    message(FATAL_ERROR "llrw_target_rules needs CMake 3.21 or later.")
  elseif(NOT TARGET "${target}")
    message(FATAL_ERROR "llrw_target_rules: there is no target '${target}'.")
  endif()
  get_target_property(type ${target} TYPE)
  get_target_property(imported ${target} IMPORTED)
  if(imported OR type MATCHES "^(INTERFACE_LIBRARY|UTILITY)$")
    message(FATAL_ERROR "llrw_target_rules: this project compiles nothing for '${target}'.")
  elseif(TARGET ${target}_llrw_compile OR TARGET ${target}_llrw_link)
    message(FATAL_ERROR "llrw_target_rules: '${target}' has rules already. Give them all in one call.")
  endif()

  # at_KEYWORD lists the numbers of its arguments, since their text may not survive in a list.
  set(stages START_RULES RULES LTO_RULES)
  set(keywords ${stages} LTO_MODE PLATFORM OPTIONS SEARCH_FOLDERS)
  foreach(keyword IN LISTS keywords)
    set(at_${keyword} "")
  endforeach()
  set(keyword "")
  foreach(i RANGE ${ARGC})
    if(i EQUAL 0 OR i EQUAL ARGC OR "${ARGV${i}}" STREQUAL "")
      continue()
    elseif("${ARGV${i}}" IN_LIST keywords)
      set(keyword "${ARGV${i}}")
    elseif(NOT keyword OR (keyword MATCHES "^(LTO_MODE|PLATFORM)$" AND at_${keyword}))
      list(JOIN keywords ", " keywords)
      message(FATAL_ERROR "llrw_target_rules: expected one of ${keywords}, not '${ARGV${i}}'.")
    elseif("${ARGV${i}}" MATCHES "\\$<")
      message(FATAL_ERROR "llrw_target_rules takes no generator expression: '${ARGV${i}}'.")
    else()
      list(APPEND at_${keyword} ${i})
    endif()
  endforeach()
  set(mode FULL)
  if(at_LTO_MODE)
    set(mode "${ARGV${at_LTO_MODE}}")
  endif()
  if(NOT at_START_RULES AND NOT at_RULES AND NOT at_LTO_RULES)
    message(FATAL_ERROR "llrw_target_rules: no rules. Give START_RULES, RULES or LTO_RULES.")
  elseif(NOT mode MATCHES "^(FULL|THIN)$" OR (at_LTO_MODE AND NOT at_LTO_RULES))
    message(FATAL_ERROR "llrw_target_rules: LTO_MODE is FULL or THIN, and goes with LTO_RULES.")
  endif()

  # Empty flags keep the environment's settings out of the build.
  set(common "")
  foreach(flag start-rules rules lto-rules platform option)
    _llrw_add_flag(common -llrw-${flag} "")
  endforeach()
  set(folders "${CMAKE_CURRENT_SOURCE_DIR}")
  foreach(i IN LISTS at_SEARCH_FOLDERS)
    get_filename_component(folder "${ARGV${i}}" ABSOLUTE)
    _llrw_add_flag(common -llrw-path "${folder}")
    string(REPLACE ";" "\\;" folder "${folder}")
    string(APPEND folders ";${folder}")
  endforeach()
  foreach(i IN LISTS at_PLATFORM)
    set(platform "${ARGV${i}}")
    if(platform MATCHES "/|\\.lua$")
      _llrw_locate(platform "${platform}" "${folders}")
    endif()
    _llrw_add_flag(common -llrw-platform "${platform}")
  endforeach()
  foreach(i IN LISTS at_OPTIONS)
    _llrw_add_flag(common -llrw-option "${ARGV${i}}")
  endforeach()
  foreach(stage IN LISTS stages)
    string(REPLACE _ - flag "-llrw-${stage}")
    string(TOLOWER ${flag} flag)
    set(flags_${stage} "")
    set(files_${stage} "")
    foreach(i IN LISTS at_${stage})
      _llrw_locate(rules "${ARGV${i}}" "${folders}")
      _llrw_add_flag(flags_${stage} ${flag} "${rules}")
      if(rules MATCHES "^/[^][;]*\\.(llrw|lua)$")
        list(APPEND files_${stage} "${rules}")
      endif()
    endforeach()
  endforeach()
  set(compile_flags "${flags_START_RULES}${flags_RULES}")
  set(link_flags "${flags_LTO_RULES}")
  if(at_OPTIONS) # each side must know the other's rules, which may be the ones that declare them
    set(compile_flags "${compile_flags}${link_flags}")
    set(link_flags "${compile_flags}")
  endif()

  _llrw_find_plugin()
  set(home "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.llrw")
  list(JOIN served , is_served)
  set(is_served "$<COMPILE_LANGUAGE:${is_served}>")
  # Another compiler is no fault until it is given one of this target's sources.
  foreach(language IN LISTS unserved)
    _llrw_write("${home}/${language}.h" "#error llrw_target_rules needs clang ${major} for ${language} \
too. Set CMAKE_${language}_COMPILER.\n")
    target_compile_options(${target} PRIVATE
      "$<$<COMPILE_LANGUAGE:${language}>:--include=${home}/${language}.h>")
  endforeach()
  if(at_START_RULES OR at_RULES)
    _llrw_rules_in_compiles("${common}${compile_flags}")
  endif()
  if(at_LTO_RULES)
    _llrw_rules_in_link("${common}${link_flags}")
  endif()
endfunction()
