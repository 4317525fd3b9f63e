# shellcheck shell=bash disable=SC2016
# A name with `::` is matched against demangled names: Itanium's, Microsoft's and Rust's two kinds.
symbols=(
    _ZN3app4copyEPii                                              # 0 app::copy(int*, int)
    _ZN3app4copyIfEEvPT_                                          # 1 void app::copy<float>(float*)
    _ZN3app4copyEv.cold                                           # 2 a part of app::copy()
    '?copy@app@@YAXPEAH@Z'                                        # 3 void app::copy(int *)
    _ZN3app4copy17h0123456789abcdefE                              # 4 Rust
    _RINvCs1234_3app4copylEB2_                                    # 5 Rust: app::copy::<i32>
    _ZN3app8copy_allEv                                            # 6 app::copy_all()
    _ZN5other3app4copyEv                                          # 7 other::app::copy()
    _Z4copyv                                                      # 8 copy()
    _ZN3app3boxIiE3getB5cxx11Ev                                   # 9 app::box<int>::get[abi:cxx11]()
    _ZN3applsIiEEvT_                                              # 10 app::operator<< <int>(int)
    '_ZN37_$LT$app..Box$u20$as$u20$app..Run$GT$3run17h0123456789abcdefE' # 11
    copy                                                          # 12 C
)
{
    printf 'declare void @"%s"(i32)\n' "${symbols[@]}"
    echo 'define void @f() {'
    for i in "${!symbols[@]}"; do echo "call void @\"${symbols[i]}\"(i32 $i)"; done
    echo 'ret void }'
} >in.ll

finds() {
    llrw find "call $1" in.ll >found || true
    expect_output "$2" paste -sd ' ' <(grep -oP '\(i32 \K\d+' found)
}
finds @app::copy '0 1 2 3 4 5'
finds '@"app::copy<float>"' 1
finds '@"app::copy(int*, int)"' 0
finds '@app::copy*' '0 1 2 3 4 5 6'
finds @::copy 8
finds '@*::app::copy' 7
finds @app::box::get 9
finds '@"app::operator<<"' 10
finds '@"<app::Box as app::Run>::run"' 11
finds @copy 12

echo 'rule r { call @"app::{$f}"(%x) where $f == "copy_all" => call @"c_{$f}"(%x) }' >rename.llrw
llrw run -r rename.llrw in.ll -o out.ll
expect_contains 'call void @c_copy_all(i32 6)' out.ll
echo 'rule r { call @copy(%x) => call @app::copy(%x) }' >build.llrw
expect_error 'needs the mangled name' llrw check build.llrw
