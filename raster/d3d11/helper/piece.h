/* A band is drawn in pieces, each of which fits a render target. */
#pragma once

/* Feature level 10's greatest side of a texture. Later levels take the same path, so that it is the tested one. */
enum { MOST_PIECE_SIDE = 8192 };

/* In pixels, from the band's top left. */
typedef struct {
    int left, top, width, height;
} Piece;
