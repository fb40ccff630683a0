#!/usr/bin/env bash
# bundle.sh LIBRARY: copies beside it the libraries that it links and that a machine may lack, with their licences.
set -euo pipefail
folder=$(dirname "$1")

ldd "$1" | sed -En 's/^\s*(lib(cjson|isal)\.so\S*) => (.*) \(0x.*/\1 \3/p' | while read -r name file; do
    install -m 644 "$file" "$folder/$name"
    if package=$(dpkg-query --search "*/$name" 2>/dev/null); then
        notice=/usr/share/doc/${package%%:*}/copyright
        if [ -e "$notice" ]; then install -m 644 "$notice" "$folder/${name%%.*}.copyright"; fi
    fi
done
