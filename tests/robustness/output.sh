# shellcheck shell=bash
# After a failure or a kill, an output is the old one, whole, with its permissions.
# shellcheck source=tests/robustness/common.bash
source "$SOURCE_DIR/tests/robustness/common.bash"

expect_error "No space left" llrw run -r zero.llrw in.ll -o /dev/full
expect_error "No space left" llrw run -r zero.llrw in.ll --emit bc -o /dev/full
expect_error "No space left" llrw run -r zero.llrw in.ll >/dev/full

generate "open('in.ll').read() + ''.join(f'@g{i} = global i32 {i}\n' for i in range(40000))" >old.ll
mkdir out
renew() { rm -f out/.llrw-* && install -m 640 old.ll out/it.ll; }
expect_old() {
    cmp old.ll out/it.ll
    expect_output 640 stat -c %a out/it.ll
}

renew
for form in ll bc; do
    (ulimit -f 8 && expect_error "too large" llrw run -r zero.llrw -i --emit $form out/it.ll)
    expect_old
    expect_output it.ll ls -A out
done

# Stops llrw while its temporary file exists, and signals it then. Status 3 means too late.
cat >interrupt.py <<'END'
import glob, os, signal, subprocess, sys
child = subprocess.Popen(sys.argv[2:])
while child.poll() is None and not glob.glob("out/.llrw-*"):
    pass
child.send_signal(signal.SIGSTOP)
if child.returncode is None:
    os.waitid(os.P_PID, child.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
writing = any(os.path.getsize(path) for path in glob.glob("out/.llrw-*"))
early = not writing and glob.glob("out/.llrw-*")
while early and not writing:
    child.send_signal(signal.SIGCONT)
    os.sched_yield()
    child.send_signal(signal.SIGSTOP)
    os.waitid(os.P_PID, child.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
    early = glob.glob("out/.llrw-*")
    writing = any(os.path.getsize(path) for path in early)
child.send_signal(getattr(signal, sys.argv[1]))
child.send_signal(signal.SIGCONT)
child.wait()
sys.exit(0 if writing else 3)
END
for signal in SIGKILL SIGTERM; do
    for ((tries = 0; ; tries++)); do
        ((tries < 50)) || skip "llrw was never caught writing"
        renew
        if timeout 120 python3 interrupt.py $signal "$binary" run -r zero.llrw -i out/it.ll; then
            break
        fi
    done
    expect_old
done
expect_output it.ll ls -A out

llrw run -r zero.llrw -i out/it.ll
expect_lacks "add i32" out/it.ll
expect_output 640 stat -c %a out/it.ll
