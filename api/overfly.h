/* Overfly: terrain and a camera -> pixels, the same on every machine. Build with `pkg-config --cflags --libs overfly`.
 *
 * The world is left-handed: x is east, y is up and z is north. Angles are degrees, and text is UTF-8.
 *
 * Any function may be called from any thread, and several threads may use one scene at once. The library never
 * prints, exits or handles a signal, and neither the locale nor the floating-point mode changes a result.
 *
 * A struct that starts with `struct_size` may grow in later versions. Set that member to its sizeof and the rest to
 * zero, which is every member's default:  overfly_source source = {sizeof source, .path = "flight.json"}; */
#ifndef OVERFLY_H
#define OVERFLY_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Such as "0.2.0". */
const char *overfly_version(void);

/* It rises with a release that changes a natural colour. The plain style, depth and normals never change. */
int overfly_pixel_revision(void);

/* ---- Errors and warnings ---- */

typedef enum overfly_status {
    OVERFLY_OK = 0,
    OVERFLY_CANCELLED = 1,    /* a callback asked to stop */
    OVERFLY_BAD_INPUT = 2,    /* a file, a key or an argument needs putting right */
    OVERFLY_SYSTEM_FAILED = 3 /* memory, the disk, or a missing optional library */
} overfly_status;

/* Holds the messages of the last call that was given it, so each thread needs its own. Wherever a function takes
 * one, NULL discards them. */
typedef struct overfly_log overfly_log;

overfly_log *overfly_log_new(void); /* NULL if memory runs out */
void overfly_log_free(overfly_log *log);

/* The cause of a failure, in the command's words; "" after a success. The texts last until the log is used again. */
const char *overfly_log_error(const overfly_log *log);
int overfly_log_warning_count(const overfly_log *log);
const char *overfly_log_warning(const overfly_log *log, int index); /* NULL past the last */

/* ---- Progress ---- */

/* Of a wait: while a scene loads, or until the next frame is drawn. */
typedef struct overfly_progress {
    const char *stage; /* such as "filling voids"; NULL once the wait is over, so that a display can be cleared */
    double share;      /* of the stage that is done, from 0 to 1; negative if that is not known */
    double seconds;    /* since the wait began */
} overfly_progress;

/* Called about ten times a second during a wait, so never for a short one: one call at a time, on any thread.
 * Returning false cancels the work at its next step. A scene whose drawing was cancelled can still be used. */
typedef bool overfly_progress_callback(void *context, const overfly_progress *progress);

/* ---- Scenes ---- */

/* A terrain, a flight and an appearance. */
typedef struct overfly_scene overfly_scene;

typedef enum overfly_simd {
    OVERFLY_SIMD_BEST = 0,
    OVERFLY_SIMD_BASELINE = 1,
    OVERFLY_SIMD_AVX2 = 2,
    OVERFLY_SIMD_AVX512 = 3
} overfly_simd;

/* What to open. Only `heights` is used after overfly_open returns. */
typedef struct overfly_source {
    size_t struct_size;

    /* A script; or a terrain file or a folder of tiles, which stands for the starter script. With neither this nor
     * `script`, it is the starter on `heights`, or on generated mountains. */
    const char *path;
    /* A script's JSON, in place of the content of `path`. With no path, its files are from the working folder. */
    const char *script;

    const char *const *overrides; /* each as for --set: "camera.fov_y=60" */
    int override_count;
    const char *texture; /* as --texture */
    const char *follow;  /* as --follow and --seconds, for the starter */
    double seconds;

    /* In place of terrain.heightmap: real heights, row 0 north, NaN for a void. They are borrowed and never changed,
     * and must stay as they are until the scene is closed. */
    const float *heights;
    int columns, rows;
    size_t heights_stride; /* in bytes, from a row to the next; 0 if there is no gap */

    /* These change no pixel. */
    int threads; /* for each call; 0 is the cores that the process may use */
    overfly_simd simd;
    size_t memory; /* the most bytes that caches may hold; 0 is 512 MiB, or 1.5 GiB for terrain read in parts */

    /* Several terrain files, which take the place of `path`, and several pictures, which take that of `texture`. */
    const char *const *paths;
    int path_count;
    const char *const *textures;
    int texture_count;

    overfly_progress_callback *on_progress; /* may be NULL */
    void *progress_context;

    const char *title; /* as --title */
    bool map;          /* as --map */
} overfly_source;

/* Sets `*scene`, to NULL on failure. */
overfly_status overfly_open(const overfly_source *source, overfly_scene **scene, overfly_log *log);

/* No other call may be using it. It may be NULL. */
void overfly_close(overfly_scene *scene);

int overfly_frame_count(const overfly_scene *scene);
double overfly_frame_rate(const overfly_scene *scene);
int overfly_image_width(const overfly_scene *scene);
int overfly_image_height(const overfly_scene *scene);

/* The rest of a camera, such as its projection and its intrinsics, is the script's. */
typedef struct overfly_pose {
    double position[3];
    double yaw;   /* 0 looks north; positive turns right */
    double pitch; /* positive looks up */
    double roll;  /* positive lowers the right side */
    double fov_y; /* not used by a camera that is not perspective, or has intrinsics */
} overfly_pose;

overfly_status overfly_frame_pose(const overfly_scene *scene, int frame, overfly_pose *pose, overfly_log *log);

/* What `overfly info --json` prints, and a frame's line of `overfly poses`. Release `*json` with overfly_free. */
overfly_status overfly_info_json(overfly_scene *scene, char **json, overfly_log *log);
overfly_status overfly_pose_json(const overfly_scene *scene, int frame, char **json, overfly_log *log);
void overfly_free(void *memory);

/* ---- Drawing ---- */

/* Direct3D 11, through its helper program. See overfly_gpu_connect. */
typedef struct overfly_gpu overfly_gpu;

/* How to depart from the script, for one call. Wherever a function takes these, NULL is the script as it is. */
typedef struct overfly_options {
    size_t struct_size;
    int width, height, samples;
    bool plain; /* the plain style, whatever the script's */

    /* Any camera, in place of the frame's: a pose, or the JSON of a script's "camera". Not both. */
    const overfly_pose *pose;
    const char *camera;

    /* JSON of the values that change, such as {"sun": {"elevation": 5}, "haze": 2}. */
    const char *appearance;

    overfly_gpu *gpu;

    overfly_progress_callback *on_progress; /* may be NULL */
    void *progress_context;
} overfly_options;

typedef struct overfly_buffer {
    void *pixels;     /* the top row; NULL for a pass that is not wanted */
    ptrdiff_t stride; /* in bytes, from a row to the one below: negative for bottom-up, and 0 if there is no gap */
} overfly_buffer;

/* What is seen at the centre of a pixel. The plain style has only the first two. */
typedef enum overfly_class {
    OVERFLY_CLASS_SKY = 0,
    OVERFLY_CLASS_GROUND = 1,
    OVERFLY_CLASS_WATER = 2,
    OVERFLY_CLASS_TREE = 3,
    OVERFLY_CLASS_ROCK = 4,
    OVERFLY_CLASS_SNOW = 5,
    OVERFLY_CLASS_CLOUD = 6,
    OVERFLY_CLASS_MADE_UP = 7 /* the country beyond the terrain, or a block's walls */
} overfly_class;

/* Depth and normals are of the bare terrain, unless the script's image.geometry is "visible". */
typedef struct overfly_images {
    size_t struct_size;
    overfly_buffer color;   /* 3 bytes a pixel: sRGB */
    overfly_buffer depth;   /* a float a pixel: along the camera's look, or in a panorama the ray; infinite for sky */
    overfly_buffer normal;  /* 3 bytes a pixel: 127.5 * (east, up, north) + 127.5, and 0 for sky */
    overfly_buffer classes; /* a byte a pixel: an overfly_class */
    overfly_buffer flow;    /* 2 floats a pixel: its point's move by the next frame, right and down; 1e10 if unknown */
    overfly_buffer alpha;   /* a byte a pixel: 255 but for a transparent background. Colour is not multiplied by it */
    overfly_buffer normal_vectors; /* 3 floats a pixel: east, up and north, and 0 for sky */
} overfly_images;

/* Draws one frame, on every core, into the caller's memory. Nothing between the rows is touched. */
overfly_status overfly_render(overfly_scene *scene, int frame, const overfly_options *options,
                              const overfly_images *images, overfly_log *log);

enum {
    OVERFLY_PASS_COLOR = 1,
    OVERFLY_PASS_DEPTH = 2,
    OVERFLY_PASS_NORMAL = 4,
    OVERFLY_PASS_CLASS = 8,
    OVERFLY_PASS_FLOW = 16,
    OVERFLY_PASS_ALPHA = 32,
    OVERFLY_PASS_NORMAL_VECTOR = 64
};

/* The first frame of a scene also works out its light. This does that beforehand; it is never needed. */
overfly_status overfly_prepare(overfly_scene *scene, unsigned passes, const overfly_options *options, overfly_log *log);

/* A frame of a sequence. It and its images last until the callback returns. */
typedef struct overfly_frame {
    int number;
    int index, count; /* its place in the sequence, from 0, and the sequence's length: the progress */
    int width, height;
    overfly_pose pose;
    int spare_threads;            /* how many may work on it now, without starving the other frames */
    const overfly_images *images; /* their rows have no gaps */
} overfly_frame;

/* Callbacks come on the library's threads and the caller's, in the C locale. Returning false cancels the sequence. */
typedef bool overfly_frame_callback(void *context, const overfly_frame *frame);

typedef struct overfly_sequence {
    size_t struct_size;
    const int *frames;         /* their numbers, in any order. With neither this nor `poses`, the whole flight */
    const overfly_pose *poses; /* in place of the frames' own; alone, they are cameras for frame 0 */
    int count;                 /* of those */
    unsigned passes;           /* OVERFLY_PASS_ bits; 0 is colour */

    /* Each may be NULL. */
    overfly_frame_callback *on_drawn;    /* as soon as each is drawn, several at once: encode and write here */
    overfly_frame_callback *on_frame;    /* after that, in order, and one at a time */
    bool (*is_cancelled)(void *context); /* asked many times during each frame, by several threads at once */
    void *context;
} overfly_sequence;

/* Draws frames ahead, on every core. It returns once every callback has. */
overfly_status overfly_render_sequence(overfly_scene *scene, const overfly_sequence *sequence,
                                       const overfly_options *options, overfly_log *log);

/* A colour or normal image as a PNG file's bytes. Release `*png` with overfly_free. */
overfly_status overfly_encode_png(overfly_buffer rgb, int width, int height, void **png, size_t *size,
                                  overfly_log *log);

/* ---- Direct3D ---- */

/* The standard input and output of overfly-d3d11.exe, which the caller has started. Each function moves exactly
 * `size` bytes, or returns false. They are called one at a time. */
typedef struct overfly_channel {
    size_t struct_size;
    bool (*send)(void *context, const void *bytes, size_t size);
    bool (*receive)(void *context, void *bytes, size_t size);
    void *context;
} overfly_channel;

/* Waits for the helper's greeting, and sets `*gpu`, to NULL on failure. It serves any number of scenes. */
overfly_status overfly_gpu_connect(const overfly_channel *channel, overfly_gpu **gpu, overfly_log *log);
const char *overfly_gpu_adapter(const overfly_gpu *gpu);
bool overfly_gpu_is_under_wine(const overfly_gpu *gpu);
void overfly_gpu_close(overfly_gpu *gpu); /* it may be NULL; ending the helper is left to the caller */

#ifdef __cplusplus
}
#endif

#endif
