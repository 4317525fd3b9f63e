# shellcheck shell=bash
# Each link in the manual leads to a page and heading that exist, and the README lists every page.
cd "$SOURCE_DIR" || exit
for page in README.md docs/*.md; do
    [[ $page == README.md ]] || expect_contains "($page)" README.md
    while IFS='#' read -r file anchor; do
        target=${file:+$(dirname "$page")/$file}
        target=${target:-$page}
        [[ -f $target ]] || fail "$page links to $file"
        [[ -z $anchor ]] || sed -n 's/^#\+ //p' "$target" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-' |
            grep -x -- "$anchor" >/dev/null || fail "$page links to $file#$anchor"
    done < <(grep -oP '\]\(\K([\w./-]+\.md)?(#[\w-]+)?(?=\))' "$page" | sed '/^$/d' || true)
done
