# shellcheck shell=bash
# A collection between two calls of `loop` does not make it list the loop's blocks again.
{
    printf 'define void @f(i1 %%c) {\n'
    for i in {1..100}; do printf '  br label %%b%d\nb%d:\n' "$i" "$i"; done
    printf '  br i1 %%c, label %%b1, label %%out\nout:\n  ret void\n}\n'
} >in.ll
cat >ask.lua <<'EOF'
return function(module)
  local fn, held = module:functions()(), setmetatable({}, { __mode = "v" })
  for block in fn:blocks() do
    if block.name == "b50" then held[1] = block end
  end
  assert(held[1]:loop().depth == 1)
  collectgarbage()
  assert(held[1], "the handles of the loop's blocks were dropped")
end
EOF
llrw run -r ask.lua in.ll -o out.ll
