#compdef overfly
# Commands and options come from the program's own help. Anything else is a file.
local -a entries
if (( CURRENT == 2 )); then
    entries=(${(f)"$($words[1] --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z]+) +/\1:/p')"})
    _describe command entries
elif [[ $PREFIX == -* ]]; then
    entries=(${(f)"$($words[1] $words[2] --help 2>/dev/null | sed -nE 's/^  (-., )?(--[a-z-]+)( [^ ]+)? +/\2:/p')"})
    _describe option entries
else
    _files
fi
