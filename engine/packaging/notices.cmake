# Finds what of others' is linked into the command, and has the build gather its licence notices.
set(LLRW_NOTICES "" CACHE PATH "A folder of licence notices, NAME.txt, to take in place of the system's")

# Adds to `archives` the static libraries from outside this project that `target` links, at any depth.
function(llrw_find_archives target)
  set(pending ${target})
  set(seen "")
  while(pending)
    list(POP_FRONT pending item)
    string(REGEX REPLACE "^[$]<LINK_ONLY:(.*)>$" "\\1" item "${item}")
    if(item IN_LIST seen)
      continue()
    endif()
    list(APPEND seen "${item}")
    if(TARGET "${item}")
      foreach(property LINK_LIBRARIES INTERFACE_LINK_LIBRARIES)
        get_property(libraries TARGET ${item} PROPERTY ${property})
        list(APPEND pending ${libraries})
      endforeach()
      get_property(is_imported TARGET ${item} PROPERTY IMPORTED)
      if(is_imported)
        get_property(item TARGET ${item} PROPERTY LOCATION)
      endif()
    endif()
    if(item MATCHES "[.]a$")
      list(APPEND archives "${item}")
    endif()
  endwhile()
  set(archives "${archives}" PARENT_SCOPE)
endfunction()

set(archives "")
llrw_find_archives(llrw)
# The compiler adds these itself. Even with a shared C library, its start-up code is linked in.
set(runtimes libc_nonshared.a libgcc.a)
get_target_property(options llrw LINK_OPTIONS)
if(-static-libstdc++ IN_LIST options)
  list(APPEND runtimes libstdc++.a)
endif()
foreach(runtime IN LISTS runtimes)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${runtime}
    OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(IS_ABSOLUTE "${archive}")
    list(APPEND archives "${archive}")
  endif()
endforeach()

# Bison and Flex copy their skeletons into what they generate.
set(origins ${archives} ${BISON_EXECUTABLE} ${FLEX_EXECUTABLE})
set(notices ${CMAKE_CURRENT_BINARY_DIR}/licenses)
set(given_notices "")
if(LLRW_NOTICES)
  file(GLOB given_notices CONFIGURE_DEPENDS "${LLRW_NOTICES}/*.txt")
endif()
add_custom_command(OUTPUT ${notices}/README VERBATIM COMMENT "Gathering licence notices"
  DEPENDS gather_notices.cmake ${origins} ${given_notices}
  COMMAND ${CMAKE_COMMAND} "-Dorigins=${origins}" -Dgiven=${LLRW_NOTICES} -Dnotices=${notices}
    -Dparser=${PROJECT_BINARY_DIR}/engine/parser.c -P ${CMAKE_CURRENT_SOURCE_DIR}/gather_notices.cmake)
add_custom_target(llrw_notices DEPENDS ${notices}/README)
add_dependencies(llrw_notices llrw_core) # which generates the parser
add_dependencies(llrw llrw_notices)
# Builds for several LLVMs link different libraries, and may share a prefix.
install(DIRECTORY ${notices} DESTINATION share/doc/llrw-${LLVM_VERSION_MAJOR})
