# shellcheck shell=bash
# Files work as people save them.
# shellcheck source=tests/cli/capped.bash
source "$SOURCE_DIR/tests/cli/capped.bash"

cat >rules.llrw <<'END'
; Règle
import lua "my script" as script
rule zero {
  %r = add %x, 0 ; zéro
  where script.yes() && platform.word == "é"
=>
  %r = %x
}
END
printf -- '-- é\nreturn {\n  yes = function() return true end,\n}\n' >"my script.lua"
printf -- '-- é\nreturn {\n  word = "é",\n}\n' >platform.lua
sed -i '1i ; entrée' in.ll
python3 - <<'END'
import os
forms = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "unended": lambda text: text.rstrip().encode(),
}
for form, save in forms.items():
    os.mkdir(f"saved as {form}")
    for name in "rules.llrw", "my script.lua", "platform.lua", "in.ll":
        with open(f"saved as {form}/{name}", "wb") as file:
            file.write(save(open(name, encoding="utf-8").read()))
END
for folder in saved*; do
    mv "$folder" "$folder é"
    folder+=" é"
    llrw run -r "$folder/rules.llrw" --platform "$folder/platform.lua" "$folder/in.ll" -o "$folder/out.ll"
    expect_contains "ret i32 %x" "$folder/out.ll"
done
