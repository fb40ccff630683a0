#include "raster/d3d11/helper/device.h"

#include "core/base/embed.h"
#include "raster/d3d11/helper/pipe.h"

#include <d3dcompiler.h>
#include <stdio.h>

EMBED_TEXT(SHADER_SOURCE, "raster/d3d11/helper/terrain.hlsl");

ID3D11Buffer *device_buffer(const Device *device, UINT binding, const void *content, size_t size) {
    const D3D11_BUFFER_DESC description = {.ByteWidth = (UINT)size, .BindFlags = binding};
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = content};
    ID3D11Buffer *buffer;
    require(ID3D11Device_CreateBuffer(device->device, &description, content ? &data : NULL, &buffer),
            "making a buffer");
    return buffer;
}

static void name_adapter(Device *device) {
    if (wine_version()) { /* Wine makes up the name of a graphics card */
        snprintf(device->adapter, sizeof device->adapter, "Wine %s", wine_version());
        return;
    }
    IDXGIDevice *dxgi;
    IDXGIAdapter *adapter;
    DXGI_ADAPTER_DESC description;
    require(ID3D11Device_QueryInterface(device->device, &IID_IDXGIDevice, (void **)&dxgi), "finding the adapter");
    require(IDXGIDevice_GetAdapter(dxgi, &adapter), "finding the adapter");
    require(IDXGIAdapter_GetDesc(adapter, &description), "naming the adapter");
    WideCharToMultiByte(CP_UTF8, 0, description.Description, -1, device->adapter, sizeof device->adapter - 1, NULL,
                        NULL);
    RELEASE(adapter);
    RELEASE(dxgi);
}

static ID3DBlob *compile(const char *entry, const char *profile) {
    ID3DBlob *code, *messages = NULL;
    const HRESULT result = D3DCompile(SHADER_SOURCE, strlen(SHADER_SOURCE), "terrain.hlsl", NULL, NULL, entry, profile,
                                      D3DCOMPILE_IEEE_STRICTNESS, 0, &code, &messages);
    require(result, messages ? ID3D10Blob_GetBufferPointer(messages) : "compiling a shader");
    RELEASE(messages);
    return code;
}

/* The context keeps what is bound to it alive, so these two release what they make. */
static void set_shaders(const Device *device) {
    ID3DBlob *vertex_code = compile("vertex_main", "vs_4_0"), *pixel_code = compile("pixel_main", "ps_4_0");
    const void *vertex_bytes = ID3D10Blob_GetBufferPointer(vertex_code);
    const SIZE_T vertex_size = ID3D10Blob_GetBufferSize(vertex_code);
    const D3D11_INPUT_ELEMENT_DESC place = {.SemanticName = "POSITION", .Format = DXGI_FORMAT_R32G32_FLOAT};
    ID3D11VertexShader *vertex;
    ID3D11PixelShader *pixel;
    ID3D11InputLayout *layout;
    require(ID3D11Device_CreateVertexShader(device->device, vertex_bytes, vertex_size, NULL, &vertex),
            "making the vertex shader");
    require(ID3D11Device_CreatePixelShader(device->device, ID3D10Blob_GetBufferPointer(pixel_code),
                                           ID3D10Blob_GetBufferSize(pixel_code), NULL, &pixel),
            "making the pixel shader");
    require(ID3D11Device_CreateInputLayout(device->device, &place, 1, vertex_bytes, vertex_size, &layout),
            "making the input layout");
    ID3D11DeviceContext_VSSetShader(device->context, vertex, NULL, 0);
    ID3D11DeviceContext_PSSetShader(device->context, pixel, NULL, 0);
    ID3D11DeviceContext_IASetInputLayout(device->context, layout);
    ID3D11DeviceContext_IASetPrimitiveTopology(device->context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    RELEASE(layout);
    RELEASE(pixel);
    RELEASE(vertex);
    RELEASE(pixel_code);
    RELEASE(vertex_code);
}

static void set_rules(const Device *device) {
    const D3D11_RASTERIZER_DESC rasterizing = {
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_BACK, .DepthClipEnable = TRUE};
    const D3D11_DEPTH_STENCILOP_DESC unused = {D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP, D3D11_STENCIL_OP_KEEP,
                                               D3D11_COMPARISON_ALWAYS};
    const D3D11_DEPTH_STENCIL_DESC testing = {.DepthEnable = TRUE,
                                              .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
                                              .DepthFunc = D3D11_COMPARISON_GREATER_EQUAL,
                                              .FrontFace = unused,
                                              .BackFace = unused};
    ID3D11RasterizerState *rasterizer;
    ID3D11DepthStencilState *depth_test;
    require(ID3D11Device_CreateRasterizerState(device->device, &rasterizing, &rasterizer), "setting up the rasterizer");
    require(ID3D11Device_CreateDepthStencilState(device->device, &testing, &depth_test), "setting up the depth test");
    ID3D11DeviceContext_RSSetState(device->context, rasterizer);
    ID3D11DeviceContext_OMSetDepthStencilState(device->context, depth_test, 0);
    RELEASE(depth_test);
    RELEASE(rasterizer);
}

static HRESULT create(Device *device, D3D_DRIVER_TYPE driver) {
    const D3D_FEATURE_LEVEL levels[] = {D3D_FEATURE_LEVEL_11_0, D3D_FEATURE_LEVEL_10_1, D3D_FEATURE_LEVEL_10_0};
    return D3D11CreateDevice(NULL, driver, NULL, 0, levels, ARRAYSIZE(levels), D3D11_SDK_VERSION, &device->device, NULL,
                             &device->context);
}

void device_open(Device *device) {
    *device = (Device){0};
    if (FAILED(create(device, D3D_DRIVER_TYPE_HARDWARE)))
        require(create(device, D3D_DRIVER_TYPE_WARP),
                wine_version() ? "making a device, for which Wine needs a working DISPLAY and OpenGL"
                               : "making a device");
    name_adapter(device);
    set_shaders(device);
    set_rules(device);
    device->frame_constants = device_buffer(device, D3D11_BIND_CONSTANT_BUFFER, NULL, sizeof(FrameConstants));
    device->chunk_constants = device_buffer(device, D3D11_BIND_CONSTANT_BUFFER, NULL, sizeof(ChunkConstants));
    ID3D11Buffer *const constants[] = {device->frame_constants, device->chunk_constants};
    ID3D11DeviceContext_VSSetConstantBuffers(device->context, 0, 2, constants);
    ID3D11DeviceContext_PSSetConstantBuffers(device->context, 0, 1, constants);
    require(ID3D11Device_CreateQuery(device->device, &(D3D11_QUERY_DESC){.Query = D3D11_QUERY_EVENT}, &device->idle),
            "making a query");
}

void device_finish(const Device *device) {
    ID3D11Asynchronous *idle = (ID3D11Asynchronous *)device->idle;
    ID3D11DeviceContext_End(device->context, idle);
    HRESULT result;
    while ((result = ID3D11DeviceContext_GetData(device->context, idle, NULL, 0, 0)) == S_FALSE)
        Sleep(1);
    require(result, "drawing");
}
