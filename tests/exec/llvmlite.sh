# shellcheck shell=bash
# A rule changes what a function that llvmlite has compiled returns.
source "$SOURCE_DIR/tests/exec/common.bash"
need_llvm 14
# Debian's package is for Debian's own Python.
python=/usr/bin/python3
$python -c 'import llvmlite' 2>/dev/null || missing python3-llvmlite
write_swap
cat >jit.py <<'END'
import ctypes
import llvmlite.binding as llvm

llvm.initialize()
llvm.initialize_native_target()
llvm.initialize_native_asmprinter()
module = llvm.parse_assembly(open("in.ll").read())
passes = llvm.create_module_pass_manager()
passes.add_instruction_combining_pass()
passes.run(module)
engine = llvm.create_mcjit_compiler(module, llvm.Target.from_default_triple().create_target_machine())
engine.finalize_object()
print(ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_int, ctypes.c_int)(engine.get_function_address("f"))(12, 10))
END
sed 's/^passes = .*/passes = llvm.create_function_pass_manager(module)/; s/^passes.run.*/passes.initialize()/' jit.py >by_function.py
expect_output $((12 | 10)) llrw exec -r swap.llrw -- $python by_function.py
# The end of such a pipeline is out of sight, so there is nothing to compare with.
expect_error 'never ran' llrw exec --against pipeline -r swap.llrw -- $python by_function.py
expect_output $((12 ^ 10)) $python jit.py
expect_output $((12 | 10)) llrw exec -r swap.llrw -- $python jit.py
