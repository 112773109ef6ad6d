#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include "recast.h"

// A polygon's number has 22 bits for these two together.
enum { mostTiles = 512, mostPolygons = 8192, mostCorners = 4 };

struct floorplan {
	dtNavMesh mesh;
	dtNavMeshQuery query;
	dtQueryFilter filter;
	voxels v;
	dtPolyRef path[mostPolygons];
};

floorplan *plan_new(voxels v) {
	floorplan *plan = new floorplan;
	const dtNavMeshParams tiles = {{}, v.tile * v.side, v.tile * v.side, mostTiles, mostPolygons};
	plan->v = v;
	plan->mesh.init(&tiles), plan->query.init(&plan->mesh, mostPolygons); // they fail only for want of memory
	return plan;
}

static bool trace(voxels v, int column, int row, const float *corners, const unsigned char *level, int triangles, rcPolyMesh &polygons) {
	const float wander = 0.7f; // how many voxels an edge may stray from the floor's
	const int across = v.tile + 2 * v.border;
	const float low[3] = {(column * v.tile - v.border) * v.side, 0, (row * v.tile - v.border) * v.side};
	const float high[3] = {low[0] + across * v.side, v.size.y, low[2] + across * v.side};
	rcContext context(false);
	rcHeightfield solid;
	rcCompactHeightfield open;
	rcContourSet outlines;
	if (!rcCreateHeightfield(&context, solid, across, across, low, high, v.side, v.rise) ||
		!rcRasterizeTriangles(&context, corners, level, triangles, solid, v.step)) return false;
	rcFilterLowHangingWalkableObstacles(&context, v.step, solid);
	rcFilterLedgeSpans(&context, v.height, v.step, solid);
	rcFilterWalkableLowHeightSpans(&context, v.height, solid);
	// Monotone regions have no holes. The other kinds took seconds over a tile full of pillars.
	return rcBuildCompactHeightfield(&context, v.height, v.step, solid, open) && rcErodeWalkableArea(&context, v.radius, open) &&
		rcBuildRegionsMonotone(&context, open, v.border, 0, 0) &&
		rcBuildContours(&context, open, wander, 0, outlines) && rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, polygons) &&
		polygons.npolys < mostPolygons;
}

int plan_add(floorplan *plan, int column, int row, const float *corners, const unsigned char *level, int triangles) {
	const voxels v = plan->v;
	rcPolyMesh polygons;
	bool sound = trace(v, column, row, corners, level, triangles, polygons);
	if (sound && polygons.npolys > 0) {
		for (int i = 0; i < polygons.npolys; i++) polygons.flags[i] = 1; // the filter passes none that has no flag
		dtNavMeshCreateParams p = {}; // with no detail mesh, since walkers feel for the ground themselves
		p.verts = polygons.verts, p.vertCount = polygons.nverts, p.nvp = polygons.nvp;
		p.polys = polygons.polys, p.polyFlags = polygons.flags, p.polyAreas = polygons.areas, p.polyCount = polygons.npolys;
		p.cs = v.side, p.ch = v.rise, p.tileX = column, p.tileY = row;
		p.walkableHeight = v.height * v.rise, p.walkableClimb = v.step * v.rise, p.walkableRadius = v.radius * v.side;
		dtVcopy(p.bmin, polygons.bmin), dtVcopy(p.bmax, polygons.bmax);
		unsigned char *data;
		int size;
		sound = dtCreateNavMeshData(&p, &data, &size) && dtStatusSucceed(plan->mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
	}
	return sound ? polygons.npolys : -1;
}

void plan_free(floorplan *plan) { delete plan; }

static dtPolyRef nearest(floorplan *plan, point at, point reach, point *found) {
	dtPolyRef polygon = 0;
	plan->query.findNearestPoly(&at.x, &reach.x, &plan->filter, &polygon, &found->x);
	return polygon;
}

answer plan_nearest(floorplan *plan, point at, point reach) {
	answer a = {};
	a.found = nearest(plan, at, reach, &a.at) != 0;
	return a;
}

// settle moves a point to the nearest floor. It looks close by first, since that is nearly always enough.
static dtPolyRef settle(floorplan *plan, point *at) {
	const voxels v = plan->v;
	dtPolyRef polygon = nearest(plan, *at, {2 * v.radius * v.side, v.height * v.rise / 2, 2 * v.radius * v.side}, at);
	return polygon ? polygon : nearest(plan, *at, v.size, at);
}

answer plan_corner(floorplan *plan, point from, point goal, float least) {
	point start = from, corners[mostCorners];
	dtPolyRef first = settle(plan, &start), last = settle(plan, &goal);
	int steps = 0, count = 0;
	plan->query.findPath(first, last, &start.x, &goal.x, &plan->filter, plan->path, &steps, mostPolygons);
	if (steps == 0) return {0, from};
	if (point wanted = goal; plan->path[steps - 1] != last) plan->query.closestPointOnPoly(plan->path[steps - 1], &wanted.x, &goal.x, nullptr);
	unsigned char flags[mostCorners];
	plan->query.findStraightPath(&start.x, &goal.x, plan->path, steps, &corners[0].x, flags, nullptr, &count, mostCorners);
	for (int i = 1; i < count && !(flags[i] & DT_STRAIGHTPATH_END); i++) {
		if (dtVdist2D(&corners[i].x, &from.x) > least) return {1, corners[i]};
	}
	return {0, goal};
}
