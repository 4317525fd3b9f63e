# Run on the staged .deb: links into /usr the files with the LLVM major in their names.
# The names that all majors share are alternatives, which postinst registers.
set(usr "${CPACK_TEMPORARY_DIRECTORY}/usr")
set(home "${usr}/lib/${CPACK_PACKAGE_NAME}")
string(REGEX MATCH "-[0-9]+$" suffix ${CPACK_PACKAGE_NAME})
foreach(folder bin include lib lib/cmake lib/pkgconfig share/bash-completion/completions share/doc
    share/man/man1 share/vim/vimfiles/ftdetect share/vim/vimfiles/syntax)
  file(MAKE_DIRECTORY "${usr}/${folder}")
  file(RELATIVE_PATH target "${usr}/${folder}" "${home}/${folder}")
  file(GLOB names RELATIVE "${home}/${folder}" "${home}/${folder}/*${suffix}*")
  foreach(name IN LISTS names)
    file(CREATE_LINK ${target}/${name} "${usr}/${folder}/${name}" SYMBOLIC)
  endforeach()
endforeach()
