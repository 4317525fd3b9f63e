# shellcheck shell=bash
# A regkey overrides the platform's preference, and newer releases have three more load controls.
source "$SOURCE_DIR/tests/tools/igc.sh"

expect_controls "4 7 4 7 4 7 1 7 - -" bmg igc=2.16 \
    ForceSWStackLoadCacheCtrl=1 SWStackLoadCacheCtrl=1
expect_controls "4 7 4 7 4 7 4 0 - -" bmg igc=2.16 ForceSWStackStoreCacheCtrl=1
expect_controls "4 7 4 7 4 7 4 7 - -" bmg igc=2.16 SWStackStoreCacheCtrl=1
expect_controls "- - - - - - - - - -" bmg igc=2.16 DisableLSCControlsForRayTracing=1
expect_controls "8 7 8 7 9 7 10 7 - -" ptl igc=2.40 \
    ForceRTStackLoadCacheCtrl=1 RTStackLoadCacheCtrl=8 \
    ForceSWHotZoneLoadCacheCtrl=1 SWHotZoneLoadCacheCtrl=9 \
    ForceSWStackLoadCacheCtrl=1 SWStackLoadCacheCtrl=10
