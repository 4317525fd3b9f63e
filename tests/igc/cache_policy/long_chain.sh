# shellcheck shell=bash
# The walk to a region has no depth limit, so it must not recurse.
source "$SOURCE_DIR/tests/tools/igc.sh"

links=100000
{
    echo 'declare i8* @llvm.genx.GenISA.SWHotZonePtr.p0i8.i64(i64)'
    echo 'define void @k() {'
    echo '  %p0 = call i8* @llvm.genx.GenISA.SWHotZonePtr.p0i8.i64(i64 0)'
    seq $links | awk '{ print "  %p" $1 " = getelementptr i8, i8* %p" $1 - 1 ", i64 1" }'
    echo "  store i8 0, i8* %p$links"
    echo '  ret void'
    echo '}'
    grep '^!' "$IGC_INPUTS/regions.ll"
} >chain.ll
expect_output 7 cache_controls chain.ll pvc
