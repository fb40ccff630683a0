// The plain style. It keeps to what Wine's HLSL compiler gets right as well as Microsoft's: no helper functions,
// loops, early returns, ?: or macros within macros.

cbuffer Frame : register(b0) {
    float4 to_clip_x, to_clip_y, to_clip_w; // rows that take a place, measured from the eye
    float4 near_plane;                      // z is x / w: reversed, so that floats stay precise far away
    float4 cell;                            // its size east and north
    float4 eye_height;                      // a double, as x + y
    float4 bend;                            // x: what is at a level distance d is drawn x * d^2 lower
    float4 sun;
};

cbuffer Chunk : register(b1) {
    float4 first_texel; // xy: the texel of the chunk's north-west sample
    float4 anchor;      // xy: a sample near the eye, from that one; zw: how far east and north of the eye it is
};

// A void, and the apron beyond the terrain's edge, hold -1e30.
Texture2D<float4> heights : register(t0);

struct Corner {
    float4 position : SV_Position;
    float4 normal_and_depth : TEXCOORD0;
};

#define HEIGHT(column, row) heights.Load(int3(texel + float2(column, row), 0)).x

// The step to a neighbour whose height is h, or zero if that is a void.
#define STEP(column, row, h) (float3((column) * cell.x, h - height, -(row) * cell.y) * saturate(h * 1e-15 + 2))

// The cross product of a triangle, or zero if it lacks a corner.
#define FACE(p, q) (p.yzx * q.zxy - p.zxy * q.yzx)

Corner vertex_main(float2 place : POSITION) {
    float2 texel = first_texel.xy + place;
    float height = HEIGHT(0, 0);

    // Clockwise from the north, seen from above.
    float b_height = HEIGHT(0, -1);
    float c_height = HEIGHT(1, 0);
    float d_height = HEIGHT(1, 1);
    float e_height = HEIGHT(0, 1);
    float f_height = HEIGHT(-1, 0);
    float g_height = HEIGHT(-1, -1);
    float3 b = STEP(0, -1, b_height);
    float3 c = STEP(1, 0, c_height);
    float3 d = STEP(1, 1, d_height);
    float3 e = STEP(0, 1, e_height);
    float3 f = STEP(-1, 0, f_height);
    float3 g = STEP(-1, -1, g_height);
    float3 normal = FACE(b, c) + FACE(c, d) + FACE(d, e) + FACE(e, f) + FACE(f, g) + FACE(g, b);

    // Whole numbers subtract exactly, so two chunks agree on the samples that they share, and no crack opens.
    float2 cells = place - anchor.xy;
    float3 from_eye = float3(cells.x * cell.x + anchor.z, (height - eye_height.x) - eye_height.y,
                             anchor.w - cells.y * cell.y);
    from_eye.y -= dot(from_eye.xz * bend.x, from_eye.xz);
    float depth = dot(to_clip_w.xyz, from_eye);

    Corner corner;
    corner.position = float4(dot(to_clip_x.xyz, from_eye), dot(to_clip_y.xyz, from_eye), near_plane.x, depth);
    corner.normal_and_depth = float4(normalize(normal), depth);
    return corner;
}

struct Sample {
    float4 color : SV_Target0;
    float4 depth : SV_Target1;
    float z : SV_Depth; // Wine passes the rasterizer's own z through -1..1, which loses a distant ridge's precision
};

Sample pixel_main(Corner corner) {
    float grey = 0.2 + 0.8 * saturate(dot(normalize(corner.normal_and_depth.xyz), sun.xyz));
    Sample result;
    result.color = float4(grey, grey, grey, 1);
    result.depth = corner.normal_and_depth.wwww;
    result.z = near_plane.x / corner.normal_and_depth.w;
    return result;
}
