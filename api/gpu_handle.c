#include "api/gpu_handle.h"

#include "api/call.h"
#include "core/os/memory.h"

#define CHANNEL_BROKEN "the channel to the Direct3D helper has failed"

static bool send_by_caller(void *context, const void *bytes, size_t size, Error *error) {
    const overfly_channel *channel = context;
    return channel->send(channel->context, bytes, size) || fail_system(error, CHANNEL_BROKEN);
}

static bool receive_by_caller(void *context, void *bytes, size_t size, Error *error) {
    const overfly_channel *channel = context;
    return channel->receive(channel->context, bytes, size) || fail_system(error, CHANNEL_BROKEN);
}

static overfly_gpu *connect_gpu(const overfly_channel *given, Error *error) {
    overfly_channel channel;
    if (!call_take_struct(&channel, sizeof channel, given, "overfly_channel", error)) return NULL;
    if (!channel.send || !channel.receive) {
        error_set(error, ERROR_INPUT, "overfly_channel: it needs both send and receive");
        return NULL;
    }
    overfly_gpu *handle = memory_new(1, sizeof *handle, error);
    if (!handle) return NULL;
    handle->channel = channel;
    if (gpu_open(&handle->gpu, (Channel){send_by_caller, receive_by_caller, &handle->channel}, error)) return handle;
    overfly_gpu_close(handle);
    return NULL;
}

overfly_status overfly_gpu_connect(const overfly_channel *channel, overfly_gpu **gpu, overfly_log *log) {
    Call call;
    call_begin(&call);
    *gpu = connect_gpu(channel, &call.error);
    return call_end(&call, *gpu != NULL, log);
}

const char *overfly_gpu_adapter(const overfly_gpu *gpu) {
    return gpu->gpu.adapter;
}

bool overfly_gpu_is_under_wine(const overfly_gpu *gpu) {
    return gpu->gpu.under_wine;
}

void overfly_gpu_close(overfly_gpu *gpu) {
    if (gpu) gpu_close(&gpu->gpu);
    free(gpu);
}
