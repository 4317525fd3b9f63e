# Read by CPack for each kind of package. A .deb is a whole installation in a prefix of its own, so
# that those for several LLVMs share no file, and removing one takes nothing from another.
if(CPACK_GENERATOR STREQUAL "DEB")
  set(CPACK_PACKAGING_INSTALL_PREFIX /usr/lib/${CPACK_PACKAGE_NAME})
  set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/deb_links.cmake")
endif()
