#!/usr/bin/env bats
# Textures, tracks, labels and the sun's time.
load common

# A 40 x 20 terrain, seen from straight above its peak, which is then the middle of the picture.
peak_scene() {
    geo_py 'geo("h.tif", peak())
script("s.json", terrain={"heightmap": "h.tif"}, image={"width": 201, "height": 201},
       appearance={"palette": [[0, "#777"]], "detail": False, "shadows": False, "sun": {"elevation": 90}},
       camera={"position": [870, 1600, 390], "pitch": -90})'
}

# red_is_at_the_middle OPTIONS...
red_is_at_the_middle() {
    overfly render s.json -o view.png "$@"
    py 'view = load("view.png"); y, x = np.nonzero(view[..., 0] > view[..., 2] + 50)
assert 3 < len(x) < 300 and abs(x.mean() - 100) < 0.7 and abs(y.mean() - 100) < 0.7, (len(x), x.mean(), y.mean())'
}

@test "a texture's mark at the peak lands on the peak: stretched, in another CRS, and with a world file" {
    peak_scene
    geo_py 'mark = np.zeros((20, 40, 4)); mark[6, 29] = 255, 0, 0, 255; save("same.png", mark, np.uint8)
lon, lat = lon_lat(500885, 4999805); bands = np.full((3, 41, 301), 7); bands[:, 19:22, 99:102] = [[[255]], [[0]], [[0]]]
place = (lon - 100.5e-4, 1e-4, 0, lat + 20.5e-4, 0, -1e-4)
geo("degrees.tif", bands, place, "EPSG:4326", "u1", nodata=7); geo("deep.tif", bands * 30, place, "EPSG:4326", "u2", nodata=210)
save("world.png", mark[2:12, 20:35], np.uint8); Path("world.pgw").write_text("30\n0\n0\n-30\n500615\n4999925\n")
geo("far.tif", bands, (9, 1e-4, 0, 50, 0, -1e-4), "EPSG:4326", "u1")'
    for texture in same.png degrees.tif deep.tif world.png; do
        red_is_at_the_middle --texture $texture
        py 'assert np.ptp(load("view.png")[100, 60]) < 25 and load("view.png")[100, 60].min() > 60  # the palette shows through'
    done
    fails_with 2 'far.tif|does not overlap' info s.json --texture far.tif
}

@test "a fine texture averages out in linear light instead of flickering" {
    peak_scene
    py 'save("checks.png", np.indices((2000, 4000)).sum(axis=0) % 2 * 255, np.uint8); save("even.png", [[188]], np.uint8)'
    for texture in checks even; do
        overfly render s.json --texture $texture.png -o $texture.view.png --samples 1 \
            --set 'camera={"position": [100, 200, 100], "look_at": [870, 100, 390], "near": 50}'
    done
    overfly compare checks.view.png even.view.png --tolerance 4 --max-pixels 1%
}

@test "a track's point at the peak lands on the peak" {
    peak_scene
    geo_py 'top = lon_lat(500885, 4999805); gpx("t.gpx", [top, top]); geojson("t.geojson", top, "Point")'
    for file in t.gpx t.geojson; do
        red_is_at_the_middle --set "appearance.tracks=[{\"file\": \"$file\", \"width\": 20}]"
    done
    head -c 100 t.gpx >short.gpx
    fails_with 2 'short.gpx' info s.json --set 'appearance.tracks=["short.gpx"]'
}

@test "ridges hide tracks and labels" {
    geo_py 'heights = np.zeros((60, 60)); heights[30] = 300; geo("h.tif", heights)
for name, north in ("near", 4998500), ("far", 4999500):
    geojson(name + ".geojson", [lon_lat(500700, north), lon_lat(501100, north)])
script("s.json", terrain={"heightmap": "h.tif"}, image={"width": 320, "height": 240},
       camera={"position": [900, 250, -200], "pitch": -10})'
    overfly render s.json -o bare.png
    local z=1280 expected=0
    for name in far near; do
        overfly render s.json -o track.png --set "appearance.tracks=[\"$name.geojson\"]"
        overfly render s.json -o label.png --set "appearance.labels=[{\"text\": \"Zürich <&>\", \"at\": {\"x\": 900, \"z\": $z}}]"
        run -$expected overfly compare bare.png track.png
        run -$expected overfly compare bare.png label.png
        z=280 expected=1
    done
    fails_with 2 'font' render s.json --set appearance.font=h.tif --set 'appearance.labels=[{"text": "a", "at": [0, 0, 0]}]'
}

@test "sun.time allows for the grid's north, and needs a zone and a CRS" {
    geo_py 'geo("h.tif", peak(), (125000, 30, 0, 5213000, 0, -30), "EPSG:26911")' # grid north is 3.6 degrees west
    info_holds '(.sun.azimuth | near(183.6; 0.2)) and (.sun.elevation | near(66.5; 0.1))' h.tif \
        --set appearance.sun.time=2025-06-21T13:09:40-07:00
    fails_with 2 'time zone' info h.tif --set appearance.sun.time=2025-06-21T13:00
    small_scene
    fails_with 2 'appearance.sun.time|CRS' info scene.json --set appearance.sun.time=2025-06-21T13:00Z
}

@test "the natural style is the default, with a sky that has no bands" {
    echo '{"terrain": {"generate": {"size": 33}}, "camera": {"position": [9000, 5000, 0], "pitch": 30}}' >s.json
    overfly render s.json --size 64x720 --passes color,normal
    py 'sky = load("frames/frame_000000.png"); assert (sky[..., 2] > sky[..., 0]).all() and not load("frames/normal_000000.png").any()
assert np.abs(np.diff(sky.reshape(180, 4, 64, 3).mean(axis=(1, 2))[:120], axis=0)).max() < 0.9'
    fails_with 2 'appearance.palette|"desert"' info s.json --palette dessert
    fails_with 2 'color|#ff8800' info s.json --set 'appearance.water={"level": 1, "color": "blue"}'
}
