/* Where the world lies on the screen. */
#ifndef VIEW_CAMERA_H
#define VIEW_CAMERA_H

#include "rules/level.h"
#include "view/geometry.h"

#define TILE_SIZE 40.0f

/* `camera` is the point of the world at the screen's bottom left. */
static inline struct point camera_project(struct vec camera, struct vec at) {
    return (struct point){(at.x - camera.x) * TILE_SIZE,
                          SCREEN_HEIGHT - (at.y - camera.y) * TILE_SIZE};
}

#endif
