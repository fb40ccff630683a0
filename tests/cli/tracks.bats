#!/usr/bin/env bats
# The files that tracks come in.
load common

tracks() {
    "$PYTHON" -m track_files "$@"
}

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    mkdir same
    tracks terrain
}

poses_of() {
    overfly poses h.tif --follow="$1" --seconds 2 --every 6
}

# flies_as REFERENCE FILE...: each gives the very poses of the reference, and no warning.
flies_as() {
    poses_of "$1" >expected.jsonl
    for file in "${@:2}"; do
        poses_of "$file" 2>stderr | cmp expected.jsonl - || { echo "$file" && cat stderr && return 1; }
        diff /dev/null stderr
    done
}

# flies_near REFERENCE FILE...: to within the centimetre to which some formats round.
flies_near() {
    poses_of "$1" >expected.jsonl
    for file in "${@:2}"; do
        poses_of "$file" >actual.jsonl
        tracks same_poses expected.jsonl actual.jsonl 0.05 || { echo "$file" && return 1; }
    done
}

# warns_but_flies 'text|more text' FILE
warns_but_flies() {
    warns "$2|$1" info h.tif --follow "$2"
    flies_near walk.gpx "$2"
}

# table_is_refused ROWS 'text|more text'
table_is_refused() {
    printf '%b' "$1" >bad.csv
    fails_with 2 "bad.csv|$2" info h.tif --follow bad.csv
}

@test "GPX, KML, KMZ and TCX give the walk, however loosely they are written" {
    tracks xml_files
    flies_as walk.gpx same/*
    overfly info h.tif --follow same/both.gpx | grep 'both a route and a track'
}

@test "damaged XML gives what is whole, with a warning, and opens nothing that it names" {
    tracks damaged_xml_files
    warns_but_flies 'cut short|line 22|20 points' cut.gpx
    warns_but_flies 'left out, 1 in all' blank.gpx
    fails_with 2 'cut.kml|cut short|line 1' info h.tif --follow cut.kml
    fails_with 2 'entity.kml' info h.tif --follow entity.kml
}

@test "FIT and IGC give the walk once, whatever the file's name" {
    tracks device_files
    local odd_name="-o kml,\$(touch ran) -F.fit"
    cp a.fit "./$odd_name"
    cp a.fit activity
    flies_near walk.gpx a.fit strava.fit.gz garmin.zip a.igc "$odd_name" activity
    [ ! -e ran ]
    flies_near loop.gpx loop.igc
    warns_but_flies 'checksum' checksum.fit
    fails_with 2 'indoors.fit|no line or point' info h.tif --follow indoors.fit
    fails_with 2 'cut.fit|as FIT|cut short' info h.tif --follow cut.fit
    fails_with 2 'bad.igc|as IGC' info h.tif --follow bad.igc
    small_scene
    fails_with 2 'a.fit|no CRS' info scene.json --set 'steps=[{"follow": "a.fit", "seconds": 1}]'
}

@test "gpsbabel runs whatever is done with signals, leaves no file, and is named if it is missing or fails" {
    tracks device_files
    mkdir temporary bin
    TMPDIR=$PWD/temporary tracks run_with_odd_signals "$OVERFLY" poses h.tif --follow a.fit --seconds 2 --every 6 >odd.jsonl
    poses_of a.fit | cmp odd.jsonl -
    [ -z "$(names_in temporary)" ]
    run -2 tracks run_with_odd_signals "$OVERFLY" info h.tif --follow bad.igc

    run -3 env PATH="$PWD/bin" "$OVERFLY" info h.tif --follow a.fit
    [[ $output == *'a.fit is in the FIT format'*'the package gpsbabel'* ]]
    printf '#!/bin/sh\necho "<gpx>"\necho "out of luck" >&2\nkill -9 $$\n' >bin/gpsbabel
    chmod +x bin/gpsbabel
    PATH=$PWD/bin:$PATH fails_with 2 'gpsbabel cannot read a.fit|out of luck' info h.tif --follow a.fit
}

@test "a table gives the walk, with any separator, title or usual headings" {
    tracks tables
    flies_near walk.gpx utm.csv wkt.csv
    flies_as walk.gpx same/*
    warns_but_flies '1 in all, from row 7' gaps.csv
    fails_with 2 'utf16.csv|UTF-16|UTF-8' info h.tif --follow utf16.csv
}

@test "a table that could be misread is refused, by its row and value" {
    table_is_refused '45.15,9.002\n45.15,9.004\n' 'no heading|lat,lon'
    table_is_refused 'lat,lon\n' 'no row with numbers'
    table_is_refused 'lat,lon\n45.15,9.002\n45.15,9.0O4\n' 'row 3|"9.0O4"'
    table_is_refused 'lat,lon\n45 09.03,9 00.12\n' 'row 2|plain decimal'
    table_is_refused 'lat,lon\n45,15,9,002\n' 'row 2|more cells|;'
    table_is_refused 'lat,lon\n538663815,107398039\n' 'row 2|not on the globe'
    table_is_refused 'x,y\n"500,200",4999700\n' 'row 2|"500,200"|thousands'
    table_is_refused 'start_lat,start_lon,end_lat,end_lon\n' 'row 1|start_lat|end_lat'
    # Newer versions of GDAL take a quotation mark within a cell as text, and so lose no row.
    printf 'lat,lon,note\n45.15,9.002,5" of snow\n45.15,9.004,a\n45.15,9.006,b\n' >quoted.csv
    if poses_of quoted.csv >actual.jsonl; then
        tr -d '"' <quoted.csv >plain.csv
        poses_of plain.csv | cmp - actual.jsonl
    else
        fails_with 2 'quoted.csv|row 2|quotation mark' info h.tif --follow quoted.csv
    fi
}

@test "other vector files give their lines alone, their laps, and what is left of them" {
    tracks vector_files
    flies_as walk.gpx same/*
    flies_as laps.gpx laps.geojson
    warns_but_flies 'could not be read|20 points' cut.shp
    warns_but_flies 'no place|1 in all' nan.geojson
    warns_but_flies 'no geometry|1 in all' null.geojson
}

@test "a file's points are drawn along with its lines" {
    tracks line_and_point
    for file in mixed.{geojson,gpx,kml}; do
        overfly render s.json -o view.png --set "appearance.tracks=[{\"file\": \"$file\", \"width\": 30}]"
        tracks shows_line_and_point
    done
}
