# shellcheck shell=bash
# The errors that only the pieces of rules in a script can have.
printf 'define void @f() {\n  ret void\n}\n' >in.ll

# refused MESSAGE STATEMENT
refused() {
    echo "return function(module) $2 end" >script.lua
    expect_error "$1" llrw run -r script.lua in.ll
}

refused 'expected just one declaration' 'module:declare("void @g()\ndeclare void @h()")'
refused 'there is no root to keep or erase' \
    'for f in module:functions() do for i in f:instructions() do llrw.builder(i):build("keep") end end'
