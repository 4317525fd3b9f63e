# shellcheck shell=bash
# After a failure or a kill, an output is the old one, whole, with its permissions.
# shellcheck source=tests/cli/capped.bash
source "$SOURCE_DIR/tests/cli/capped.bash"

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

# Stops llrw when it has written a part of its output, and signals it then. Status 3 means too late.
cat >interrupt.py <<'END'
import glob, os, signal, subprocess, sys
child = subprocess.Popen(sys.argv[2:])

def is_writing():
    for descriptor in glob.glob(f"/proc/{child.pid}/fd/*"):
        try:
            folder, name = os.path.split(os.readlink(descriptor))
            if folder == os.path.realpath("out") and name != "it.ll" and os.path.getsize(descriptor):
                return True
        except OSError:
            pass
    return False

while child.poll() is None and not is_writing():
    pass
child.send_signal(signal.SIGSTOP)
if child.returncode is None:
    os.waitid(os.P_PID, child.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
writing = is_writing() and b"add i32" in open("out/it.ll", "rb").read()
child.send_signal(getattr(signal, sys.argv[1]))
child.send_signal(signal.SIGCONT)
child.wait()
sys.exit(0 if writing else 3)
END
has_nameless_files() { python3 -c 'import os; os.open("out", os.O_TMPFILE | os.O_WRONLY)' 2>/dev/null; }
for signal in SIGKILL SIGTERM; do
    for ((tries = 0; ; tries++)); do
        ((tries < 50)) || skip "llrw was never caught writing"
        renew
        if timeout 120 python3 interrupt.py $signal "$binary" run -r zero.llrw -i out/it.ll; then
            break
        fi
    done
    expect_old
    if [[ $signal == SIGTERM ]] || has_nameless_files; then
        expect_output it.ll ls -A out
    fi
done

llrw run -r zero.llrw -i out/it.ll
expect_lacks "add i32" out/it.ll
expect_output 640 stat -c %a out/it.ll
