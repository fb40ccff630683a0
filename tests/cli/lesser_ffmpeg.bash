#!/usr/bin/env bash
# Stands in for an ffmpeg that was built without the encoders that match LACKS. REAL_FFMPEG does the rest.
echo "$*" >>"$(dirname "$0")/calls"
for word in "$@"; do
    if [[ $word =~ ^($LACKS)$ ]]; then
        echo "Unknown encoder '$word'" >&2
        exit 1
    fi
done
exec "$REAL_FFMPEG" "${@/#libopenh264/libx264}"
