#!/usr/bin/env bash
# Stands in for an ffmpeg that was built without the encoders that match LACKS. REAL_FFMPEG does the rest.
# KEEP_INPUT may name a file for the frames that it is sent.
echo "$*" >>"$(dirname "$0")/calls"
for word in "$@"; do
    if [[ $word =~ ^($LACKS)$ ]]; then
        echo "Unknown encoder '$word'" >&2
        exit 1
    fi
done
[ -z "${KEEP_INPUT-}" ] || exec < <(tee "$KEEP_INPUT")
exec "$REAL_FFMPEG" "${@/#libopenh264/libx264}"
