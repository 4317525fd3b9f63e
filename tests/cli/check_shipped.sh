# shellcheck shell=bash
# No shipped rule file draws a warning, and none needs a platform to be checked.
mapfile -t files < <(find "$SOURCE_DIR/rules" -name '*.llrw')
((${#files[@]})) || fail "no rule files"
llrw check "${files[@]}"
