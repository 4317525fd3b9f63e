# Both go in a folder of their own, which can then stand in LD_LIBRARY_PATH and hide no other library.
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/llrw)

add_library(llrw_preload MODULE preload.c locate.c events.c)
target_link_libraries(llrw_preload PRIVATE llrw_settings ${CMAKE_DL_LIBS})
# Every process of a command loads it, so it has few segments and never a sanitizer's runtime. Its
# tail calls need the optimizer in any type of build.
target_compile_options(llrw_preload PRIVATE -O2 -fno-lto -fno-sanitize=all)
target_link_options(llrw_preload PRIVATE -fno-sanitize=all -nostartfiles
  LINKER:--as-needed,-z,noseparate-code,-z,norelro)
set_target_properties(llrw_preload PROPERTIES PREFIX "" OUTPUT_NAME llrw-preload)

add_library(llrw_hook MODULE passes.cpp pipeline.c site.c process.c events.c)
target_link_libraries(llrw_hook PRIVATE llrw_hosted)
target_link_options(llrw_hook PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# An exception of the host's must not leave a pipeline counted as running.
set_source_files_properties(passes.cpp PROPERTIES COMPILE_OPTIONS -fexceptions)
get_target_property(configuration LLVM IMPORTED_CONFIGURATIONS)
list(GET configuration 0 configuration)
get_target_property(soname LLVM IMPORTED_SONAME_${configuration})
set_target_properties(llrw_hook PROPERTIES PREFIX "" OUTPUT_NAME hook-${soname} INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS llrw_preload llrw_hook DESTINATION lib/llrw)
