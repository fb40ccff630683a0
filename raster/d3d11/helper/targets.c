#include "raster/d3d11/helper/targets.h"

#include "raster/d3d11/helper/pipe.h"

/* With no binding, it is for the CPU to read. */
static ID3D11Texture2D *make_texture(const Targets *targets, const Device *device, DXGI_FORMAT format, UINT binding) {
    const D3D11_TEXTURE2D_DESC description = {.Width = targets->width,
                                              .Height = targets->height,
                                              .MipLevels = 1,
                                              .ArraySize = 1,
                                              .Format = format,
                                              .SampleDesc.Count = 1,
                                              .BindFlags = binding,
                                              .Usage = binding ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING,
                                              .CPUAccessFlags = binding ? 0 : D3D11_CPU_ACCESS_READ};
    ID3D11Texture2D *texture;
    require(ID3D11Device_CreateTexture2D(device->device, &description, NULL, &texture),
            "making a render target of this size");
    return texture;
}

static void resize(Targets *targets, const Device *device, UINT width, UINT height) {
    static const DXGI_FORMAT formats[TARGET_COUNT] = {DXGI_FORMAT_R8G8B8A8_UNORM, DXGI_FORMAT_R32_FLOAT};
    targets->width = width;
    targets->height = height;
    for (int i = 0; i < TARGET_COUNT; i++) {
        RELEASE(targets->views[i]);
        RELEASE(targets->drawn[i]);
        RELEASE(targets->readable[i]);
        targets->drawn[i] = make_texture(targets, device, formats[i], D3D11_BIND_RENDER_TARGET);
        targets->readable[i] = make_texture(targets, device, formats[i], 0);
        require(ID3D11Device_CreateRenderTargetView(device->device, (ID3D11Resource *)targets->drawn[i], NULL,
                                                    &targets->views[i]),
                "binding a render target");
    }
    RELEASE(targets->depth_buffer);
    ID3D11Texture2D *depth = make_texture(targets, device, DXGI_FORMAT_D32_FLOAT, D3D11_BIND_DEPTH_STENCIL);
    require(ID3D11Device_CreateDepthStencilView(device->device, (ID3D11Resource *)depth, NULL, &targets->depth_buffer),
            "binding the depth buffer");
    RELEASE(depth);
}

void targets_begin(Targets *targets, const Device *device, UINT width, UINT height, float far_z) {
    if (width != targets->width || height != targets->height) resize(targets, device, width, height);
    const D3D11_VIEWPORT viewport = {.Width = (float)width, .Height = (float)height, .MaxDepth = 1};
    const float black[4] = {0};
    ID3D11DeviceContext_OMSetRenderTargets(device->context, TARGET_COUNT, targets->views, targets->depth_buffer);
    ID3D11DeviceContext_RSSetViewports(device->context, 1, &viewport);
    ID3D11DeviceContext_ClearDepthStencilView(device->context, targets->depth_buffer, D3D11_CLEAR_DEPTH, far_z, 0);
    for (int i = 0; i < TARGET_COUNT; i++)
        ID3D11DeviceContext_ClearRenderTargetView(device->context, targets->views[i], black);
}

void targets_read(const Targets *targets, const Device *device, int target, char *corner, size_t stride) {
    ID3D11Resource *readable = (ID3D11Resource *)targets->readable[target];
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11DeviceContext_CopyResource(device->context, readable, (ID3D11Resource *)targets->drawn[target]);
    require(ID3D11DeviceContext_Map(device->context, readable, 0, D3D11_MAP_READ, 0, &mapped),
            "reading the picture back");
    for (size_t row = 0; row < targets->height; row++) /* drivers pad their rows */
        memcpy(corner + row * stride, (const char *)mapped.pData + row * mapped.RowPitch,
               (size_t)targets->width * TEXEL_SIZE);
    ID3D11DeviceContext_Unmap(device->context, readable, 0);
}
