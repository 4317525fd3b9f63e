add_executable(llrw_passes main.c)
target_link_libraries(llrw_passes PRIVATE llrw_hosted)
set_target_properties(llrw_passes PROPERTIES OUTPUT_NAME llrw-passes-${LLVM_VERSION_MAJOR}
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/llrw INSTALL_RPATH_USE_LINK_PATH ON)
add_dependencies(llrw llrw_passes)
install(TARGETS llrw_passes DESTINATION lib/llrw)
