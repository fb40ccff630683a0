/* The plain style through OpenGL, on Mesa llvmpipe or (with ON_GPU) a GPU, drawn the way a careful user would:
 * indexed chunks, frustum-culled and sorted front to back, back faces culled, reversed depth.
 * Clip-space y is negated so that rows run downward and the fill rule is top-left. */
#define GL_GLEXT_PROTOTYPES
#include "peer.h"
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#ifndef ON_GPU
#define ON_GPU 0
#endif

enum { CHUNK = 64, MOST_DEVICES = 32 };
typedef struct {
    float lo[3], hi[3], distance;
    size_t first;
    int count;
} Chunk;

static Chunk *chunks;
static int chunk_count;
static GLuint program;

static const char *vertex_source =
    "#version 330\n"
    "layout(location=0) in vec3 p; layout(location=1) in vec3 n; out vec3 normal;\n"
    "uniform vec3 pose[4]; uniform vec4 lens;\n"
    "void main() { vec3 d = p - pose[0]; float w = dot(d, pose[3]); normal = n;\n"
    "  gl_Position = vec4(dot(d, pose[1]) * lens.x, -dot(d, pose[2]) * lens.y, lens.z * w + lens.w, w); }\n";
static const char *fragment_source =
    "#version 330\n"
    "in vec3 normal; uniform vec3 sun; out vec4 color;\n"
    "void main() { color = vec4(vec3(0.2 + 0.8 * max(0.0, dot(normalize(normal), sun))), 1.0); }\n";

static void attach(GLenum kind, const char *source) {
    GLuint shader = glCreateShader(kind);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

static void upload_mesh(const Job *job) {
    int cols = job->h.cols, rows = job->h.rows;
    uint32_t *index = malloc((size_t)cols * rows * 6 * sizeof *index);
    size_t used = 0;
    chunks = malloc((size_t)(cols / CHUNK + 1) * (rows / CHUNK + 1) * sizeof *chunks);
    for (int row0 = 0; row0 < rows - 1; row0 += CHUNK)
        for (int col0 = 0; col0 < cols - 1; col0 += CHUNK) {
            Chunk chunk = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}, 0, used, 0};
            for (int row = row0; row < row0 + CHUNK && row < rows - 1; row++)
                for (int col = col0; col < col0 + CHUNK && col < cols - 1; col++) {
                    uint32_t nw = row * cols + col, ne = nw + 1, sw = nw + cols, se = sw + 1;
                    uint32_t cell[6] = {nw, ne, se, nw, se, sw};
                    for (int k = 0; k < 6; k++) {
                        const float *v = job->vertices + 6 * (size_t)cell[k];
                        if (k % 3 == 0 && isnan(v[1] + job->vertices[6 * (size_t)cell[k + 1] + 1] +
                                                job->vertices[6 * (size_t)cell[k + 2] + 1])) {
                            k += 2; /* a triangle that touches a void is not drawn */
                            continue;
                        }
                        index[used++] = cell[k];
                        for (int a = 0; a < 3; a++) {
                            if (v[a] < chunk.lo[a]) chunk.lo[a] = v[a];
                            if (v[a] > chunk.hi[a]) chunk.hi[a] = v[a];
                        }
                    }
                }
            chunk.count = (int)(used - chunk.first);
            if (chunk.count) chunks[chunk_count++] = chunk;
        }
    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (size_t)cols * rows * 24, job->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, used * sizeof *index, index, GL_STATIC_DRAW);
    for (size_t a = 0; a < 2; a++) {
        glVertexAttribPointer(a, 3, GL_FLOAT, GL_FALSE, 24, (void *)(12 * a));
        glEnableVertexAttribArray(a);
    }
    free(index);
}

static int open_context(EGLDeviceEXT device) {
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return 0;
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_MINOR_VERSION, 5, EGL_NONE};
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

/* Neither kind of device ever stands in for the other. */
static void open_device(void) {
    PFNEGLQUERYDEVICESEXTPROC list = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    PFNEGLQUERYDEVICESTRINGEXTPROC ask = (PFNEGLQUERYDEVICESTRINGEXTPROC)eglGetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MOST_DEVICES];
    EGLint count = 0;
    if (!list || !ask || !list(MOST_DEVICES, devices, &count)) die("EGL has no driver");
    for (int i = 0; i < count; i++) {
        int is_gpu = !strstr(ask(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software");
        if (is_gpu == ON_GPU && open_context(devices[i])) return;
    }
    die(ON_GPU ? "EGL has no GPU with OpenGL 4.5" : "EGL has no llvmpipe");
}

static void peer_prepare(const Job *job) {
    const JobHeader *h = &job->h;
    open_device();
    if (ON_GPU) fprintf(stderr, "drawn by %s, OpenGL %s\n", glGetString(GL_RENDERER), glGetString(GL_VERSION));

    GLuint framebuffer, targets[2];
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glGenRenderbuffers(2, targets);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, targets[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH_COMPONENT32F : GL_RGBA8, h->width, h->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  targets[i]);
    }
    program = glCreateProgram();
    attach(GL_VERTEX_SHADER, vertex_source);
    attach(GL_FRAGMENT_SHADER, fragment_source);
    glLinkProgram(program);
    glUseProgram(program);
    float scale = 1 / h->tan_half_fov, range = h->far - h->near;
    glUniform4f(glGetUniformLocation(program, "lens"), scale * h->height / h->width, scale, -h->near / range,
                h->near * h->far / range);
    glUniform3fv(glGetUniformLocation(program, "sun"), 1, h->sun);

    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    glViewport(0, 0, h->width, h->height);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glClearDepth(0);
    glClearColor(0, 0, 0, 1);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CCW);
    upload_mesh(job);
    if (glGetError()) die("OpenGL refused the set-up");
}

static int outside_frustum(const JobHeader *h, const Pose *pose, const Chunk *chunk) {
    for (int plane = 0; plane < 4; plane++) {
        const float *side = plane < 2 ? pose->right : pose->up;
        float spread = h->tan_half_fov * (plane < 2 ? (float)h->width / h->height : 1), reach = 0;
        for (int a = 0; a < 3; a++) {
            float n = pose->look[a] * spread + (plane & 1 ? side[a] : -side[a]);
            reach += n * ((n > 0 ? chunk->hi[a] : chunk->lo[a]) - pose->position[a]);
        }
        if (reach < 0) return 1;
    }
    return 0;
}

static int nearer_first(const void *a, const void *b) {
    float p = ((const Chunk *)a)->distance, q = ((const Chunk *)b)->distance;
    return (p > q) - (p < q);
}

static void peer_draw(const Job *job, const Pose *pose, uint8_t *rgba, float *depth) {
    const JobHeader *h = &job->h;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUniform3fv(glGetUniformLocation(program, "pose"), 4, (const float *)pose);
    for (Chunk *c = chunks; c < chunks + chunk_count; c++)
        c->distance = hypotf(c->lo[0] + c->hi[0] - 2 * pose->position[0], c->lo[2] + c->hi[2] - 2 * pose->position[2]);
    qsort(chunks, chunk_count, sizeof *chunks, nearer_first);
    for (Chunk *c = chunks; c < chunks + chunk_count; c++)
        if (!outside_frustum(h, pose, c))
            glDrawElements(GL_TRIANGLES, c->count, GL_UNSIGNED_INT, (void *)(c->first * sizeof(uint32_t)));
    glReadPixels(0, 0, h->width, h->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    if (!depth) return;
    glReadPixels(0, 0, h->width, h->height, GL_DEPTH_COMPONENT, GL_FLOAT, depth);
    double near = h->near, far = h->far;
    for (size_t i = 0; i < (size_t)h->width * h->height; i++)
        depth[i] = depth[i] > 0 ? near * far / (depth[i] * (far - near) + near) : INFINITY;
}
