#ifdef __cplusplus
extern "C" {
#endif

typedef struct floorplan floorplan;
typedef struct { float x, y, z; } point;
typedef struct { int found; point at; } answer;

// The world lies between the origin and size. Height, step and radius count voxels.
typedef struct { point size; float side, rise; int height, step, radius; } voxels;

// plan_build gives NULL for a world with no floor, and then also sets failed if it could not tell.
floorplan *plan_build(const float *corners, const unsigned char *level, int triangles, voxels v, int *failed);
void plan_free(floorplan *);

// plan_nearest gives the floor that is nearest to a point, within a box about it.
answer plan_nearest(floorplan *, point at, point reach);

// plan_corner gives the first turn on the way to a goal, or with found unset the place where the way ends.
answer plan_corner(floorplan *, point from, point goal, float least);

#ifdef __cplusplus
}
#endif
