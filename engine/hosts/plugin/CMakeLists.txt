llrw_unify(cxx_sources hosts/plugin/entry.cpp hosts/plugin/flags.cpp hosts/plugin/pass.cpp)
add_library(llrw_plugin MODULE ${cxx_sources} record.c settings.c setup.c ../../support/memory.c)
target_link_libraries(llrw_plugin PRIVATE llrw_settings llrw_library LLVM)
set_target_properties(llrw_plugin PROPERTIES PREFIX "" OUTPUT_NAME llrw-plugin-${LLVM_VERSION_MAJOR}
  INSTALL_RPATH $ORIGIN)
install(TARGETS llrw_plugin DESTINATION lib)
