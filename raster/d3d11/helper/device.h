/* The Direct3D device, with the state that never changes already set. */
#pragma once

#define COBJMACROS
#include <d3d11.h>

/* The cbuffers of terrain.hlsl. */
typedef struct {
    float to_clip[3][4], near_plane[4], cell[4], eye_height[4], bend[4], sun[4];
} FrameConstants;

typedef struct {
    float first_texel[4], anchor[4];
} ChunkConstants;

typedef struct {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    ID3D11Buffer *frame_constants, *chunk_constants;
    ID3D11Query *idle;
    char adapter[200];
} Device;

/* The GPU if there is one, else Windows' own software rasterizer; `adapter` says which. */
void device_open(Device *device);

/* `content` may be NULL. */
ID3D11Buffer *device_buffer(const Device *device, UINT binding, const void *content, size_t size);

/* Waits until all that was asked for has been drawn. */
void device_finish(const Device *device);

#define RELEASE(object) ((object) ? (void)IUnknown_Release((IUnknown *)(object)) : (void)0)
