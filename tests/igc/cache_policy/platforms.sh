# shellcheck shell=bash
# Only SWStack depends on the platform: through the fence workaround and the LSC preference.
source "$SOURCE_DIR/tests/tools/igc.sh"

plain="4 7 4 7 4 7 2 2 - -"
fence="4 7 4 7 4 7 2 6 - -"
prefer="4 7 4 7 4 7 4 7 - -"

for release in igc=1.0.12504 igc=1.0.17537 igc=2.16 igc=2.40; do
    for platform in bdw skl icllp tgllp rkl adls adlp dg1 xehp_sdv dg2 dg2-g10 pvc; do
        expect_controls "$plain" $platform $release
    done
    expect_controls "$plain" dg2-g10 $release revision=3
    expect_controls "$fence" dg2-g10 $release revision=4
    expect_controls "$fence" dg2 $release revision=8
    expect_controls "$fence" dg2-g11 $release
    expect_controls "$fence" mtl $release revision=3
    expect_controls "$plain" mtl $release revision=4
done

expect_controls "$plain" dg2-g12 igc=1.0.12504
expect_controls "$plain" pvc igc=1.0.12504 revision=3

for release in igc=1.0.17537 igc=2.16 igc=2.40; do
    expect_controls "$fence" dg2-g12 $release
    # On pvc only the revision's low three bits count.
    for revision in 3 6 11; do
        expect_controls "$fence" pvc $release revision=$revision
    done
    for revision in 2 7 47; do
        expect_controls "$plain" pvc $release revision=$revision
    done
    expect_controls "$fence" arl $release revision=3
    expect_controls "$plain" arl $release revision=4
    for platform in bmg lnl ptl; do
        expect_controls "$prefer" $platform $release
    done
done
