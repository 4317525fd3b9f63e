# shellcheck shell=bash
# IGC writes a forced value as it is, even one that names no cache control.
source "$SOURCE_DIR/tests/tools/conformance.sh"

for value in 8 9 255; do
    expect_agreement cache_policy "$SOURCE_DIR/tests/conformance/cache_policy/address_spaces.ll" \
        dg2-g11 ForceSWStackLoadCacheCtrl=1 SWStackLoadCacheCtrl=$value \
        ForceRTStackStoreCacheCtrl=1 RTStackStoreCacheCtrl=$value
done
