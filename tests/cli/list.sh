# shellcheck shell=bash
# llrw list shows every shipped file, and the options.
llrw list >all
for file in "$SOURCE_DIR"/rules/igc/*.llrw; do
    expect_contains "  igc/$(basename "$file" .llrw) " all
done
for file in "$SOURCE_DIR"/lua/platforms/*.lua; do
    expect_contains "  $(basename "$file" .lua) " all
done
grep -q 'igc/cache_policy .*needs --platform' all
grep -q 'RequirePayloadHeader .*boolean, default true' all

llrw list igc/proceed >one
expect_contains igc/proceed one
expect_lacks igc/cache_policy one
expect_lacks 'needs --platform' one
expect_error "did you mean 'igc/proceed'" llrw list igc/procede
