# shellcheck shell=bash
# From release 2.16, newer platforms pass the global offset (2) instead of the whole header (1).
source "$SOURCE_DIR/tests/tools/igc.sh"

for platform in bdw skl icllp tgllp rkl adls adlp dg1; do
    expect_ids "0 1" empty $platform igc=2.16
    expect_ids "0 1" empty $platform igc=2.40
done
for platform in xehp_sdv dg2 dg2-g10 dg2-g11 dg2-g12 mtl arl bmg lnl ptl; do
    expect_ids "0 1" empty $platform igc=1.0.17537
    expect_ids "0 2" empty $platform igc=2.16
    expect_ids "0 2" empty $platform igc=2.40
done
expect_ids "0 1" empty pvc igc=2.16
expect_ids "0 2" empty pvc igc=2.40
expect_ids "0 2 3" helper dg2 igc=2.16

expect_ids "0 2" empty skl igc=2.16 ShortImplicitPayloadHeader=1
expect_ids "0 1" empty dg2 igc=2.16 ShortImplicitPayloadHeader=0
expect_ids "0 2" empty dg2 igc=2.16 ShortImplicitPayloadHeader=-1
expect_ids "0 1" empty dg2 igc=1.0.17537 ShortImplicitPayloadHeader=1

# with_bindless ON LEGACY: writes bindless.ll.
with_bindless() {
    cat "$IGC_INPUTS/work_items.ll" - >bindless.ll <<EOF
!IGCMetadata = !{!90}
!90 = !{!"ModuleMD", !91}
!91 = !{!"compOpt", !{!"UseBindlessMode", i1 $1}, !{!"UseLegacyBindlessMode", i1 $2}}
EOF
}
with_bindless true true
expect_output "0 1" implicit_ids empty bindless.ll dg2 igc=2.16
expect_output "0 2" implicit_ids empty bindless.ll dg2 igc=2.16 ShortImplicitPayloadHeader=1
with_bindless true false
expect_output "0 2" implicit_ids empty bindless.ll dg2 igc=2.16
# As in every ordinary dump: the legacy flag is set, but bindless mode is off.
with_bindless false true
expect_output "0 2" implicit_ids empty bindless.ll dg2 igc=2.16
