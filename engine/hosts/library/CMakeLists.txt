set(name llrw-${LLVM_VERSION_MAJOR})

add_library(llrw_library SHARED llrw.c)
target_include_directories(llrw_library INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(llrw_library PRIVATE llrw_hosted)
target_link_options(llrw_library PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(llrw_library PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME llrw SOVERSION 1
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map INSTALL_RPATH_USE_LINK_PATH ON)

configure_file(llrw.pc.in ${name}.pc @ONLY)
configure_file(llrwConfig.cmake.in llrwConfig.cmake @ONLY)
configure_file(llrwConfigVersion.cmake.in llrwConfigVersion.cmake @ONLY)
set(here ${CMAKE_CURRENT_BINARY_DIR})
# The plain names lead to the major that was installed last.
file(CREATE_LINK lib${name}.so ${here}/libllrw.so SYMBOLIC)
file(CREATE_LINK ${name}.pc ${here}/llrw.pc SYMBOLIC)

install(TARGETS llrw_library EXPORT llrwTargets DESTINATION lib)
install(FILES ${here}/libllrw.so DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/llrw DESTINATION include)
install(EXPORT llrwTargets NAMESPACE llrw:: DESTINATION lib/cmake/${name})
install(FILES ${here}/llrwConfig.cmake ${here}/llrwConfigVersion.cmake llrwRules.cmake llrwStamp.cmake
  DESTINATION lib/cmake/${name})
install(FILES ${here}/${name}.pc ${here}/llrw.pc DESTINATION lib/pkgconfig)

# The tests build these against an installation. This gives clang-tidy their compile commands.
if(BUILD_TESTING)
  add_library(llrw_library_users OBJECT EXCLUDE_FROM_ALL
    ${PROJECT_SOURCE_DIR}/tests/library/example/embed.c ${PROJECT_SOURCE_DIR}/tests/library/reuse.c
    ${PROJECT_SOURCE_DIR}/tests/library/controls.c)
  target_link_libraries(llrw_library_users PRIVATE llrw_settings)
endif()
