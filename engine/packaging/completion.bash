# shellcheck shell=bash
# Bash completion for llrw. Commands, flags and names come from the program itself.

# _llrw_names PROGRAM KIND: the shipped rule sets or platforms.
_llrw_names() {
    "$1" list --json 2>/dev/null | sed -n 's/^{"kind": "'"$2"'", "name": "\([^"]*\)".*/\1/p'
}

_llrw_options() {
    "$1" list --json 2>/dev/null | grep -o '"name": "[^"]*", "type"' | cut -d '"' -f 4 | sort -u | sed 's/$/=/'
}

_llrw() {
    local program=${1/#\~\//$HOME/} word=$2 previous=$3 command=${COMP_WORDS[1]}
    local words='' files='' help value='' line
    COMPREPLY=()
    # Bash cuts --flag=value into three words.
    if [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi

    if ((COMP_CWORD == 1)); then
        words="$("$program" --help 2>/dev/null | sed -n 's/^  \([a-z][a-z-]*\)  .*/\1/p') --help --version"
    else
        help=$("$program" "$command" --help 2>/dev/null) || return 0
        while IFS= read -r line; do
            if [[ $line =~ ^\ \ (-[^ ]+)\ ([^ ]+) ]] &&
                [[ ${BASH_REMATCH[1]} == "$previous" || $line == *"(also $previous)" ]]; then
                value=${BASH_REMATCH[2]}
            fi
        done <<<"$help"

        if [[ $previous == --platform ]]; then
            words=$(_llrw_names "$program" platform) files='file'
        elif [[ -z $value && $word == -* ]]; then
            words=$(sed -n 's/^  \(-[^ ]*\).*/\1/p' <<<"$help" && sed -n 's/.*(also \(-.*\))$/\1/p' <<<"$help")
        elif [[ $value == RULES || (-z $value && $help == *'RULES...'*) ]]; then
            words=$(_llrw_names "$program" rules) files='file'
        else
            case $value in
            KEY=VALUE) words=$(_llrw_options "$program") ;;
            WHEN) words='always never auto' ;;
            *'|'*) words=${value//|/ } ;;
            DIR) files=directory ;;
            FILE | '') files='file' ;;
            esac
        fi
    fi

    mapfile -t COMPREPLY < <(
        compgen -W "$words" -- "$word"
        [[ -z $files ]] || compgen -A "$files" -- "$word"
    )
    # compopt fails when the function is not called by the line editor.
    [[ -z $files ]] || compopt -o filenames 2>/dev/null || true
    [[ $value != KEY=VALUE ]] || compopt -o nospace 2>/dev/null || true
}

complete -F _llrw llrw llrw-{14..22}
