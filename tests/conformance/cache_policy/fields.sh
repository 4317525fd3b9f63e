# shellcheck shell=bash
# The fields of rtInfo: colliding, missing and switching the pass off.
source "$SOURCE_DIR/tests/tools/conformance.sh"
input=$SOURCE_DIR/tests/conformance/cache_policy/address_spaces.ll

# edit SED_SCRIPT: writes edited.ll.
edit() {
    sed -E "$1" "$input" >edited.ll
    ! cmp -s "$input" edited.ll || fail "'$1' changed nothing"
}

# Each region gets a policy of its own, so that the winner of a collision shows.
apart=(ForceRTStackLoadCacheCtrl=1 RTStackLoadCacheCtrl=1)
for change in \
    '/Addrspace/s/i32 2[0-9]/i32 23/' \
    '/SWHotZoneAddrspace/s/22/21/' \
    '/SWStackAddrspace/s/23/21/' \
    '/SWStackAddrspace/s/23/22/' \
    '/RTSyncStackAddrspace/s/24/22/' \
    '/RTSyncStackAddrspace/s/24/23/' \
    '/SWStackAddrspace/s/23/22/; /^!1 =/s/!2, !3, !4, !5/!5, !4, !3, !2/' \
    '/SWStackAddrspace/s/23/0/' \
    '/SWStackAddrspace/s/23/-1/' \
    '/^!1 =/s/ !2, !3,//' \
    '/^!1 =/s/ !4, !5,//' \
    '/RayQueryAllocSizeInBytes/s/64/-1/'; do
    edit "$change"
    expect_agreement cache_policy edited.ll dg2-g11 "${apart[@]}"
done

for change in \
    '/RayQueryAllocSizeInBytes/s/64/0/' \
    '/^!1 =/s/, !6//' \
    '/^!0 =/s/, !1//' \
    '/^!IGCMetadata/d'; do
    edit "$change"
    expect_both_skip cache_policy edited.ll dg2-g11
done
