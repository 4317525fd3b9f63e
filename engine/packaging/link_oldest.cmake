# Run at installation: links bin/llrw to the build for the oldest LLVM in the prefix.
get_filename_component(llrw_prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
set(llrw_prefix "$ENV{DESTDIR}${llrw_prefix}")
string(REGEX MATCH "[0-9]+$" llrw_major ${llrw_name})
foreach(llrw_oldest RANGE 14 ${llrw_major})
  if(EXISTS "${llrw_prefix}/bin/llrw-${llrw_oldest}")
    file(CREATE_LINK llrw-${llrw_oldest} "${llrw_prefix}/bin/llrw" SYMBOLIC)
    break()
  endif()
endforeach()

# Bash and man look for a file with the command's own name.
file(CREATE_LINK llrw "${llrw_prefix}/share/bash-completion/completions/${llrw_name}" SYMBOLIC)
file(CREATE_LINK llrw.1 "${llrw_prefix}/share/man/man1/${llrw_name}.1" SYMBOLIC)
foreach(llrw_link bin/llrw share/bash-completion/completions/${llrw_name} share/man/man1/${llrw_name}.1)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_PREFIX}/${llrw_link}")
endforeach()
