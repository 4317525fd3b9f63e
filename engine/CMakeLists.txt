set(grammar ${PROJECT_SOURCE_DIR}/grammar)
set(generated ${CMAKE_CURRENT_BINARY_DIR})

bison_target(parser ${grammar}/parser.y ${generated}/parser.c COMPILE_FLAGS "-Wall -Werror"
  DEFINES_FILE ${generated}/parser.h)
flex_target(scanner ${grammar}/scanner.l ${generated}/scanner.c)
add_flex_bison_dependency(scanner parser)
set_source_files_properties(${generated}/scanner.c ${generated}/parser.c PROPERTIES COMPILE_OPTIONS -w)

add_executable(llrw_embed script/embed/embed.c)
target_include_directories(llrw_embed SYSTEM PRIVATE ${LUA_INCLUDE_DIR})
target_link_libraries(llrw_embed PRIVATE ${LUA_LIBRARY} m ${CMAKE_DL_LIBS})
set_target_properties(llrw_embed PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${generated})
set(host_names prelude.lua builder.lua signature.lua platforms.lua misspellings.lua)
list(TRANSFORM host_names PREPEND script/ OUTPUT_VARIABLE host_paths)
add_custom_command(OUTPUT ${generated}/host_scripts.c VERBATIM
  DEPENDS llrw_embed ${host_paths}
  COMMAND llrw_embed host_scripts.c host_scripts ${CMAKE_CURRENT_SOURCE_DIR}/script --stripped ${host_names})
set(shipped ${PROJECT_SOURCE_DIR}/lua)
file(GLOB_RECURSE shipped_names CONFIGURE_DEPENDS RELATIVE ${shipped} ${shipped}/*.lua)
list(FILTER shipped_names EXCLUDE REGEX "^meta/")
list(TRANSFORM shipped_names PREPEND ${shipped}/ OUTPUT_VARIABLE shipped_paths)
add_custom_command(OUTPUT ${generated}/shipped_scripts.c VERBATIM DEPENDS llrw_embed ${shipped_paths}
  COMMAND llrw_embed shipped_scripts.c shipped_scripts ${shipped} ${shipped_names})
set(embedded ${generated}/host_scripts.c ${generated}/shipped_scripts.c)

# The language server quotes the manual.
foreach(page expressions rules)
  set(path ${PROJECT_SOURCE_DIR}/docs/${page}.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  file(READ ${path} bytes HEX)
  string(REGEX REPLACE ".." "0x\\0," bytes "${bytes}")
  file(CONFIGURE OUTPUT manual_${page}.c CONTENT "const unsigned char manual_${page}[] = {${bytes}0};\n")
  list(APPEND embedded ${generated}/manual_${page}.c)
endforeach()

add_library(llrw_settings INTERFACE)
target_include_directories(llrw_settings INTERFACE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_include_directories(llrw_settings SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${LUA_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR})
target_compile_definitions(llrw_settings INTERFACE _GNU_SOURCE LLRW_VERSION="${PROJECT_VERSION}")
# Structures are often initialized only in part, with the rest meant to be zero.
target_compile_options(llrw_settings INTERFACE -Wall -Wextra -Wno-missing-field-initializers
  $<$<BOOL:${LLRW_WERROR}>:-Werror> -ffunction-sections -fdata-sections)
# LLVM's headers must be read as LLVM itself was built.
set(llvm_cxx_options -fno-rtti -fno-exceptions $<$<NOT:$<BOOL:${LLVM_ENABLE_ASSERTIONS}>>:-DNDEBUG>)
target_compile_options(llrw_settings INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${llvm_cxx_options}>")

# Reading LLVM's headers is most of the work for a C++ file, so those of a folder are compiled as one.
# clang's analyzer looks into included files only from a file that is named UnifiedSource.
function(llrw_unify result)
  list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\" // NOLINT(bugprone-suspicious-include)\n" OUTPUT_VARIABLE lines)
  list(JOIN lines "" text)
  file(CONFIGURE OUTPUT UnifiedSource.cpp CONTENT "${text}")
  set(${result} ${CMAKE_CURRENT_BINARY_DIR}/UnifiedSource.cpp PARENT_SCOPE)
endfunction()

file(GLOB shim_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ir/shim/*.cpp)
list(REMOVE_ITEM shim_sources ir/shim/columns.cpp)
llrw_unify(shim ${shim_sources})
file(GLOB core_sources CONFIGURE_DEPENDS ${grammar}/*.c support/*.c ir/*.c eval/*.c sema/*.c lint/*.c
  match/*.c edit/*.c analysis/*.c script/*.c rewrite/*.c prove/*.c tools/*.c text/*.c format/*.c lsp/*.c
  hosts/exec/settings.c)
add_library(llrw_core STATIC ${shim} ${core_sources} ${BISON_parser_OUTPUTS} ${FLEX_scanner_OUTPUTS} ${embedded})
target_include_directories(llrw_core PRIVATE ${grammar} ${generated})
target_link_libraries(llrw_core PUBLIC llrw_settings)

# The engine with its own copy of LLVM, for the command and the unit tests.
llvm_map_components_to_libnames(llvm_libraries core asmparser bitreader bitwriter analysis transformutils linker)
# LLVM asks for these as shared libraries, which would each add to every start.
foreach(pair "ZLIB::ZLIB;z" "Terminfo::terminfo;tinfo" "zstd::libzstd_shared;zstd")
  list(POP_FRONT pair imported name)
  find_library(STATIC_${name} lib${name}.a)
  if(TARGET ${imported} AND STATIC_${name})
    get_target_property(wanted LLVMSupport INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM wanted REPLACE "^${imported}$" "${STATIC_${name}}")
    set_target_properties(LLVMSupport PROPERTIES INTERFACE_LINK_LIBRARIES "${wanted}")
  endif()
endforeach()
add_library(llrw_engine INTERFACE)
target_link_libraries(llrw_engine INTERFACE llrw_core ${llvm_libraries} ${LUA_LIBRARY} ${JANSSON_LIBRARY} Threads::Threads m)
target_link_options(llrw_engine INTERFACE LINKER:--gc-sections,--as-needed)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(llrw ${cli_sources})
target_link_libraries(llrw PRIVATE llrw_engine)
set_target_properties(llrw PROPERTIES OUTPUT_NAME llrw-${LLVM_VERSION_MAJOR})
if(LLVM_VERSION_MAJOR LESS 22)
  target_sources(llrw PRIVATE ir/shim/columns.cpp)
  target_link_options(llrw PRIVATE LINKER:--wrap=_ZN4llvm3sys7unicode15columnWidthUTF8ENS_9StringRefE)
endif()
if(NOT LLRW_SANITIZE)
  target_link_options(llrw PRIVATE -no-pie -static-libstdc++ -static-libgcc)
endif()
add_custom_command(TARGET llrw POST_BUILD
  COMMAND ${CMAKE_COMMAND} -E create_symlink llrw-${LLVM_VERSION_MAJOR} $<TARGET_FILE_DIR:llrw>/llrw)

install(TARGETS llrw DESTINATION bin)
install(CODE "file(CREATE_LINK llrw-${LLVM_VERSION_MAJOR} \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/llrw\" SYMBOLIC)")

# The library, the plugin and the hook of `llrw exec` work on their host's modules, so they must share its LLVM.
if(TARGET LLVM)
  # Static archives are seldom fit for a shared library.
  find_library(LUA_SHARED_LIBRARY NAMES lua5.4 lua-5.4 lua54 lua REQUIRED)
  find_library(JANSSON_SHARED_LIBRARY NAMES jansson REQUIRED)
  add_library(llrw_hosted INTERFACE)
  target_link_libraries(llrw_hosted INTERFACE llrw_core LLVM ${LUA_SHARED_LIBRARY} ${JANSSON_SHARED_LIBRARY}
    Threads::Threads m ${CMAKE_DL_LIBS})
  target_link_options(llrw_hosted INTERFACE
    LINKER:--gc-sections,--as-needed $<$<NOT:$<BOOL:${LLRW_SANITIZE}>>:LINKER:--no-undefined>)
  add_subdirectory(hosts/exec)
  add_subdirectory(hosts/library)
  add_subdirectory(hosts/passes)
  add_subdirectory(hosts/plugin)
else()
  message(STATUS "This LLVM has no shared library, so libllrw, the plugin, the hook and LLVM's passes are left out")
endif()
