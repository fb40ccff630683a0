/* Poses, in the forms that other programs read. */
#pragma once

#include "cli/common/inputs.h"
#include "cli/common/selection.h"

/* On standard output: Overfly's own lines of JSON, or nerfstudio's transforms.json, which may name each frame's
 * depth map as an NPY. */
bool poses_print_lines(const Flight *flight, const Selection *selection, Error *error);
bool poses_print_nerfstudio(const Flight *flight, const Selection *selection, bool with_depth, Error *error);

/* COLMAP's text model, which is three files in a folder. With no folder, its images.txt on standard output. */
bool poses_write_colmap(const Flight *flight, const Selection *selection, const char *folder, const Inputs *inputs,
                        Error *error);

/* An animated camera, as one glTF file. With no path, on standard output. */
bool poses_write_gltf(const Flight *flight, const Selection *selection, const char *path, const Inputs *inputs,
                      Error *error);
