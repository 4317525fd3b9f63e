# `cmake --build build --target vsix` makes the extension for VS Code. It needs Node.js 20 and npm,
# which fetches packages, so it is not part of `all`. npm works on a copy in the build folder.
set(stage ${CMAKE_CURRENT_BINARY_DIR}/extension)
set(vsix ${PROJECT_BINARY_DIR}/llrw-${PROJECT_VERSION}.vsix)
set(in_stage ${CMAKE_COMMAND} -E chdir ${stage})
add_custom_target(vsix VERBATIM USES_TERMINAL WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${stage}
  COMMAND ${CMAKE_COMMAND} -E copy package.json language-configuration.json extension.js README.md ${stage}
  COMMAND node grammar.js ${stage}/llrw.tmLanguage.json
  COMMAND ${in_stage} npm pkg set version=${PROJECT_VERSION}
  COMMAND ${in_stage} npm install --ignore-scripts --no-package-lock --no-audit --no-fund --loglevel=error
  COMMAND ${in_stage} npx --no -- vsce package --allow-missing-repository --skip-license --out ${vsix})
