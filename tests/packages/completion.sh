# shellcheck shell=bash
# Bash completes commands, flags, names and files.
# shellcheck source=/dev/null
source "$SOURCE_DIR/tests/packages/common.bash"
need_plain_build
# shellcheck source=/dev/null
source "$SOURCE_DIR/engine/packaging/completion.bash"

offers() {
    COMP_WORDS=(llrw "$@")
    COMP_CWORD=$#
    _llrw llrw "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}" || true
    echo "${COMPREPLY[*]}"
}

touch 'my input.ll'
mkdir mydir
expect_output bisect offers bi
expect_output --platform offers run --pl
expect_output --jobs offers run --jo
expect_output igc/proceed offers run --rules igc/procee
expect_output '' offers run --jobs ''
expect_output '' offers list --pl
expect_output igc/proceed offers run -r igc/procee
expect_output igc/proceed offers check igc/procee
expect_output tgllp offers run --platform tgl
expect_output 'll bc' offers run --emit ''
expect_output bc offers run --emit = b
expect_output DisableExamineRayFlag= offers run -D DisableExamineRayF
expect_output mydir offers run -I my
expect_output 'my input.ll' offers run --diff 'my i'
expect_output '' offers run --fuel ''
expect_output '' offers nonsense ''
