# The build step of llrw_target_rules. When a file that the rules read has changed, it checks them
# and writes a new stamp. It is given `compiler`, `plugin`, `library`, `passes`, and the `folder` of:
#
#   flags        the plugin's settings
#   loaded.txt   the files that loading the rules reads
#   read.txt     those, and what the plugin adds as it runs: modules that are required on the way
#   stamp.h      what the objects or the link depend on
#   checked      this step's own output, with its dependencies in checked.d
cmake_minimum_required(VERSION 3.21)

# In a list of paths, these stand in for the characters that would split or join its items.
string(ASCII 1 semicolon)
string(ASCII 2 opening)
string(ASCII 3 closing)

function(list_of_lines result text)
  string(REPLACE ";" "${semicolon}" text "${text}")
  string(REPLACE "[" "${opening}" text "${text}")
  string(REPLACE "]" "${closing}" text "${text}")
  string(REGEX MATCHALL "[^\n]+" lines "${text}")
  set(${result} "${lines}" PARENT_SCOPE)
endfunction()

function(text_of result item)
  string(REPLACE "${semicolon}" ";" item "${item}")
  string(REPLACE "${opening}" "[" item "${item}")
  string(REPLACE "${closing}" "]" item "${item}")
  set(${result} "${item}" PARENT_SCOPE)
endfunction()

function(read_paths result name)
  set(text "")
  if(EXISTS "${folder}/${name}")
    file(READ "${folder}/${name}" text)
  endif()
  list_of_lines(paths "${text}")
  set(${result} "${paths}" PARENT_SCOPE)
endfunction()

# Has the plugin load the rules, and sets `loaded` to the files that it read.
function(load_rules)
  list(TRANSFORM passes PREPEND "-mllvm;-llrw-load-only=")
  file(REMOVE "${folder}/loading.txt")
  execute_process(COMMAND ${compiler} "-fplugin=${plugin}" "-fpass-plugin=${plugin}"
    "@${folder}/flags" ${passes} -mllvm "-llrw-record=${folder}/loading.txt"
    -x c /dev/null -S -emit-llvm -o -
    RESULT_VARIABLE status OUTPUT_QUIET ERROR_VARIABLE errors)
  if(NOT status EQUAL 0)
    message(NOTICE "${errors}")
    message(FATAL_ERROR "llrw: the rules cannot be loaded")
  endif()
  file(RENAME "${folder}/loading.txt" "${folder}/loaded.txt")
  read_paths(loaded loaded.txt)
  set(loaded "${loaded}" PARENT_SCOPE)
endfunction()

# The stamp's text follows the files' contents, and survives preprocessing, so that a compiler cache
# sees the change too.
function(write_stamp)
  set(digest "")
  foreach(item IN LISTS tools read)
    text_of(path "${item}")
    file(SHA256 "${path}" hash)
    string(SHA256 digest "${digest}${hash}")
  endforeach()
  file(WRITE "${folder}/stamp.h" "#pragma clang diagnostic push
#pragma clang diagnostic ignored \"-Wunknown-pragmas\"
#pragma llrw rules_${digest}
#pragma clang diagnostic pop
")
endfunction()

function(renew)
  # What was required on the way is kept: a compile that a cache answers would not record it again.
  read_paths(loaded loaded.txt)
  list(REMOVE_ITEM read "" ${loaded} ${deleted})
  load_rules()
  list(APPEND read ${loaded})
  list(REMOVE_DUPLICATES read)
  list(SORT read)
  list(JOIN read "\n" text)
  text_of(text "${text}")
  file(WRITE "${folder}/read.txt" "${text}\n")
  write_stamp()
  set(read "${read}" PARENT_SCOPE)
endfunction()

function(write_depfile)
  set(text "")
  foreach(item IN LISTS read)
    # Make or Ninja would misread such a path. With a missing file in its place, this step runs in
    # every build, and still renews the stamp only after a change.
    if(item MATCHES "[\t\"#$%&'*:<=>?\\^`|${semicolon}${opening}${closing}]")
      set(item "${folder}/always")
    endif()
    string(APPEND text "\n${item}")
  endforeach()
  string(REPLACE " " "\\ " text "${folder}/checked:\n${folder}/read.txt${text}")
  string(REPLACE "\n" " \\\n  " text "${text}")
  file(WRITE "${folder}/checked.d" "${text}\n")
endfunction()

list_of_lines(tools "${folder}/flags\n${plugin}\n${library}")
read_paths(read read.txt)
set(changed FALSE)
set(deleted "")
foreach(item IN LISTS tools read)
  text_of(path "${item}")
  if(NOT EXISTS "${path}")
    list(APPEND deleted "${item}")
  endif()
  if("${path}" IS_NEWER_THAN "${folder}/stamp.h") # or either is missing
    set(changed TRUE)
  endif()
endforeach()
if(changed OR NOT read)
  renew()
endif()
write_depfile()
file(TOUCH "${folder}/checked")
