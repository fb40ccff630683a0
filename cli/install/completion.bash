# Commands, options and their choices come from the program's own help. Anything else is a file.
_overfly() {
    local program=$1 word=$2 previous=$3 words=''
    if [ "$COMP_CWORD" -eq 1 ]; then
        words=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
    elif [[ $word == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
    elif [[ $previous =~ ^--[a-z]+$ ]]; then
        words=$("$program" --help | sed -nE "s/ \([^)]*\)//g; s/^  $previous [A-Z]+ +(.*: )?((\w+,? )+or \w+)$/\2/p")
        words=${words/ or / }
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words//,/}" -- "$word")
}
complete -o default -F _overfly overfly
