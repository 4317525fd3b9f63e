# shellcheck shell=bash
# Pointers and memory.
# shellcheck disable=SC2016 # $c is the rule's
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/cli/prove/common.bash"

proved '%r = icmp eq (getelementptr inbounds i8, ptr %p, i64 _), null where addrspace(%p) == 0 => %r = icmp eq %p, null'
verdict refuted '%r = icmp eq (getelementptr i8, ptr %p, i64 _), null => %r = icmp eq %p, null'
verdict refuted '%r = getelementptr inbounds i8, (getelementptr i8, ptr %p, i64 %a), i64 %b => %r = getelementptr inbounds i8, %p, (add %a, %b)'
proved '%r = getelementptr i32, ptr %p, i64 %i => %r = getelementptr i8, %p, (shl %i, 2)'
assumes 'pointers have 64 bits' '%r = ptrtoint (getelementptr i8, (inttoptr i64 %x), i64 %o) to i64 => %r = add %x, %o'
verdict refuted '%r = inttoptr (ptrtoint $P %p to i64) to $P => %r = %p'

proved '%r = load $T, %p
        with store $T %v, %p => %r = %v' --widths 1,12,32 --lanes 2
verdict refuted '%r = load $T, _
                 with store $T %v, _ => %r = %v'
proved '%r = store i32 _, %p
        with %s = store i16 _, %p => erase %s
        keep'
verdict refuted '%r = store i16 _, %p
                 with %s = store i32 _, %p => erase %s
                 keep'
expect_contains 'the match gives  the byte' out
assumes 'the target is little-endian' '%r = trunc (load i32, %p) to i8 => %r = load i8, %p'
verdict refuted '%r = load i8, %p => %r = trunc (load i32, %p, align 1) to i8'
verdict refuted '%r = load i32, %p => %r = load i32, %p, align 4'
verdict refuted '%r = load (select %c, %p, %q) => %r = select %c, (load %p like %r), (load %q like %r)'
# Nothing says that the load comes just before the store.
verdict 'skipped: memory may have changed' 'store (load %p), %p => erase'
# The spare bits of an i4 are unspecified, so they refute nothing.
verdict 'refuted at i16' 'store _, %p
                          with %s = store _, %p => erase %s
                          keep' --widths 4,8,16 --lanes 1
