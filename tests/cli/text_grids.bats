#!/usr/bin/env bats
# Grids written as text, as people and other programs write them.
load common

HEADER='ncols 3\nnrows 2\nxllcorner 985\nyllcorner 1985\ncellsize 30\n'

# is_the_grid FILE TEXT OPTIONS...: 3 x 2 samples from (1000, 2000), with one void, and 6.5 in the south-east.
is_the_grid() {
    printf '%b' "$2" >"$1"
    info_holds '.warnings == [] and (.terrain | .easting == [1000, 1060] and .northing == [2000, 2030] and .voids == 1
        and .min_height == 2)' "$1" "${@:3}"
    ground_holds '. == [60, 6.5, 0]' "$1" '"x": 60, "z": 0' "${@:3}"
}

# is_refused FILE TEXT 'message|more'
is_refused() {
    printf '%b' "$2" >"$1"
    fails_with 2 "$1|$3" info "$1"
}

@test "in an ESRI or GRASS grid, any usual mark for missing is a void" {
    for mark in NA nan '#N/A' -1.#IND; do
        is_the_grid h.asc "$HEADER$mark 2 3\n4 5 6.5\n"
    done
    is_the_grid h.asc "${HEADER}NODATA_value nan\nnan 2 3\n4 5 6.5\n"
    is_the_grid h.asc "${HEADER}NODATA_value -1\nNA 2 3\n4 5 6.5\n"
    is_the_grid h.txt 'north: 2045\nsouth: 1985\neast: 1075\nwest: 985\nrows: 2\ncols: 3\n* 2 3\n4 5 6.5\n'
}

@test "an ESRI grid may have a byte order mark, a title and decimal commas, and keeps its CRS" {
    is_the_grid h.asc "\xef\xbb\xbf${HEADER//\\n/\\r\\n}NODATA_value -1\r\n-1 2 3\r\n4 5 6,5\r\n"
    printf 'Projection UTM\nZone 32\nDatum WGS84\nUnits METERS\n' >h.prj
    is_the_grid h.asc "Survey of 2024\n\n${HEADER}NA 2 3 # north\n4 5 6.5"
    jq -e '.terrain | has("lat")' info.json
}

@test "what is not a number is never read as one" {
    is_refused h.asc "${HEADER}1 2 3\n4 5m 6\n" 'line 7|"5m"'
    is_refused h.asc "${HEADER}1,234 2.5 3\n4 5 6\n" 'ambiguous'
    is_refused h.asc "${HEADER}1 2 3\n4 5\n" '5 values|need 6'
    printf '%b' "${HEADER}1 2 3 9\n4 5 6 9\n" >h.asc
    warns '8 values|ncols' info h.asc
    is_refused h.xyz '0 0 1\n1 0 2\n0 1 high\n1 1 4\n' 'line 3|"high"'
    is_refused h.csv 'x,y,z\n#REF!,0,1\n1,0,2\n0,1,3\n1,1,4\n' 'line 2|#REF!'
    is_refused h.csv 'x,y,z\n0,0,1\n1,0,2,5\n0,1,3\n1,1,4\n' 'line 3|4 fields'
    is_refused h.xyz '0 0 1\n1 0 2\n0 1 3\n0 1 4\n' 'line 4|second height'
    is_refused h.xyz '0.13 0.71 1\n9.52 3.33 2\n4.07 8.19 3\n4.08 0.72 4\n' 'regular grid|gdal_grid'
}

@test "points in any order, with any left out, by any separator and column names" {
    is_the_grid h.xyz '1000 2000 4\n1030 2000 5\n1030 2030 2\n1060 2000 6.5\n1060 2030 3\n'
    is_the_grid h.xyz '1060\t2030\t3\n1000\t2000\t4\n1000\t2030\tNA\n1060\t2000\t6.5\n1030\t2000\t5\n1030\t2030\t2\n'
    is_the_grid h.csv 'Survey\nid;Northing;Easting;Elevation (m)\na;2030;1000;\nb;2030;1030;2\nc;2030;1060;3\n;;;
d;2000;1000;4\ne;2000;1030;5\nf;2000;1060;6,5\n'
    is_the_grid h.csv '"x","y","z","top"\n1030,2030,0,2\n1060,2030,0,3\n1000,2000,0,4\n1030,2000,0,5\n1060,2000,0,6.5\n' \
        --set terrain.band=top
}

@test "a table of heights with no coordinates" {
    printf '11,12,13,14\n21,,23,24\n31,32,33,34.5\n' >bare.csv
    printf ',0,1,2,3\n0,11,12,13,14\n1,21,,23,24\n2,31,32,33,34.5\n' >pandas.csv
    sed 's/$/,/' bare.csv >trailing.csv
    for file in bare.csv pandas.csv trailing.csv; do
        info_holds '.terrain | .columns == 4 and .rows == 3 and .voids == 1 and .min_height == 11' $file
        ground_holds '.[1] == 34.5' $file '"x": 3, "z": 0'
    done
}
