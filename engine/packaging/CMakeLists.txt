# What is installed beside the program, and the packages. This folder comes after every other that
# installs something.
set(name llrw-${LLVM_VERSION_MAJOR})

install(FILES ${PROJECT_SOURCE_DIR}/docs/llrw.1 DESTINATION share/man/man1)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME llrw)
install(DIRECTORY vim/ DESTINATION share/vim/vimfiles)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/llrw)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/llrw FILES_MATCHING PATTERN *.md)
include(notices.cmake)
add_subdirectory(vscode)
install(CODE "set(llrw_name ${name})")
install(SCRIPT link_oldest.cmake)

# An older LLVM has the higher priority among the alternatives for /usr/bin/llrw.
math(EXPR priority "1000 - ${LLVM_VERSION_MAJOR}")
foreach(script postinst prerm)
  configure_file(${script}.in ${script} @ONLY FILE_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  list(APPEND CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${CMAKE_CURRENT_BINARY_DIR}/${script})
endforeach()

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_NAME ${name})
set(CPACK_PACKAGE_VENDOR "llrw maintainers")
set(CPACK_PACKAGE_CONTACT "llrw maintainers")
set(CPACK_PACKAGE_DESCRIPTION "The llrw command for LLVM ${LLVM_VERSION_MAJOR}, with its rule sets and scripts.")
set(CPACK_PACKAGE_FILE_NAME ${name}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/deb_prefix.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_PROVIDES llrw)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS z3) # for llrw prove
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "^${PROJECT_SOURCE_DIR}/build[^/]*/")
include(CPack)
