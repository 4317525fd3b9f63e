# shellcheck shell=bash
# The engine's includes follow the architecture, and the check notices each way of not doing so.
need_tool python3
check=$SOURCE_DIR/.ci/check-includes
"$check"

mkdir -p docs engine/{ir,edit,script,hosts}
# shellcheck disable=SC2016
printf '| `engine/%s/` | a job |\n' ir edit script hosts >docs/architecture.md
touch engine/ir/mutate.h engine/edit/editor.h engine/script/state.h
echo '#include "ir/mutate.h"' >engine/edit/changes.h
echo '#include <llvm-c/Core.h>' >engine/ir/bridge.hpp
echo '#include "llvm/Pass.h"' >engine/hosts/pass.cpp
echo '#include "edit/editor.h"' >engine/script/script.c
"$check" .

# rejects FILE HEADER MESSAGE
rejects() {
    echo "#include $2" >"engine/$1"
    expect_status 1 "$check" . 2>stderr
    expect_contains "$3" stderr
    : >"engine/$1"
}
rejects edit/a.c '"script/state.h"' 'engine/edit/a.c:1: engine/script/state.h is below engine/edit/'
rejects edit/a.c '"../script/state.h"' 'engine/script/state.h is below engine/edit/'
rejects script/a.c '"ir/mutate.h"' 'engine/script/a.c:1: engine/ir/mutate.h is only for'
rejects hosts/a.c '"edit/changes.h"' 'mutate.h, which engine/edit/changes.h includes, is only for'
rejects edit/editor.h '"changes.h"' 'engine/script/script.c:1: engine/ir/mutate.h, which'
rejects edit/a.c '<llvm-c/Core.h>' 'llvm-c/Core.h is only for engine/ir/ and engine/hosts/'
rejects script/a.c '"ir/bridge.hpp"' 'llvm-c/Core.h, which engine/ir/bridge.hpp includes'
"$check" .
mkdir engine/new
rejects new/a.c '<stdio.h>' 'engine/new/a.c: its folder is not in the table'
