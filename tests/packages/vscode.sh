# shellcheck shell=bash
# VS Code's own tokenizer gives rule files the right scopes.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
need_tool node npm

packages=(vscode-textmate@9.4.1 vscode-oniguruma@2.0.1)
prefix=$BUILD_DIR/tests/npm
if [[ $(cat "$prefix/installed" 2>/dev/null) != "${packages[*]}" ]]; then
    npm install --prefix "$prefix" --no-save --no-package-lock --ignore-scripts --no-audit --no-fund \
        --prefer-offline "${packages[@]}" >&2 || missing "${packages[*]} from npm"
    echo "${packages[*]}" >"$prefix/installed"
fi
node "$SOURCE_DIR/engine/packaging/vscode/grammar.js" grammar.json
NODE_PATH=$prefix/node_modules node "$SOURCE_DIR/tests/packages/vscode_scopes.js" grammar.json
