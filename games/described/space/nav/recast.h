#ifdef __cplusplus
extern "C" {
#endif

typedef struct floorplan floorplan;
typedef struct { float x, y, z; } point;
typedef struct { int found; point at; } answer;

// The world lies between the origin and size. Height, step and radius count voxels, and so do a tile's width and border.
typedef struct { point size; float side, rise; int height, step, radius, tile, border; } voxels;

// plan_new gives a mesh with no floor yet.
floorplan *plan_new(voxels v);

// plan_add meshes one tile from the triangles in it and its border. It gives the polygons made, or -1 if it failed.
int plan_add(floorplan *, int column, int row, const float *corners, const unsigned char *level, int triangles);
void plan_free(floorplan *);

// plan_nearest gives the floor that is nearest to a point, within a box about it.
answer plan_nearest(floorplan *, point at, point reach);

// plan_corner gives the first turn on the way to a goal, or with found unset the place where the way ends.
answer plan_corner(floorplan *, point from, point goal, float least);

#ifdef __cplusplus
}
#endif
