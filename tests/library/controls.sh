# shellcheck shell=bash
# The library's rules from memory, trace, fuel, statistics, only and skip.
# shellcheck source=tests/plugin/common.bash
source "$SOURCE_DIR/tests/plugin/common.bash"
need_tool cc
read -ra flags <<<"$(llvm-config --cflags --ldflags --libs | paste -sd ' ')"
cc -I "$SOURCE_DIR/include" "$SOURCE_DIR/tests/library/controls.c" -L "$BUILD_DIR/lib" \
    -Wl,-rpath,"$BUILD_DIR/lib" "-lllrw-$LLVM_MAJOR" "${flags[@]}" -o controls
mkdir folder
echo 'rule double { %r = mul %x, 2 => %r = shl %x, 1 }' >folder/beside.llrw

./controls >heard
diff - heard <<'END'
read folder/beside.llrw
1 unit[add, 0] at folder/memory.llrw:3 in f: %a = add i8 %x, 0 => i8 %x
2 unit[mul, 1] at folder/memory.llrw:3 in f: %b = mul i8 %x, 1 => i8 %x
3 double at folder/beside.llrw:1 in f: %c = mul i8 %x, 2 => %c = shl i8 %x, 1
trace: ok, 3
fuel 0: ok, 0
fuel 2: ok, 2
stats: ok, 3
  double at folder/beside.llrw:1: tried 1, fired 1
  unit[add, 0] at folder/memory.llrw:3: tried 1, fired 1
  unit[mul, 1] at folder/memory.llrw:3: tried 1, fired 1
only: ok, 2
  double at folder/beside.llrw:1: tried 1, fired 1
  unit[mul, 1] at folder/memory.llrw:3: tried 1, fired 1
only and skip: ok, 1
  unit[mul, 1] at folder/memory.llrw:3: tried 1, fired 1
-:0: there is no rule 'absent'
unknown name: failed, 0
as at first: ok, 3
broken.llrw:2: cannot find the rules 'nowhere'
loaded 0
-:0: cannot run rules that failed to load
broken: failed, 0
END
