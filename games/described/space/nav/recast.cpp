#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include "recast.h"

enum { mostPolygons = 8192, mostCorners = 4 };

struct floorplan {
	dtNavMesh mesh;
	dtNavMeshQuery query;
	dtQueryFilter filter;
	point size;
	dtPolyRef path[mostPolygons];
};

static bool trace(const float *corners, const unsigned char *level, int triangles, voxels v, rcPolyMesh &polygons, rcPolyMeshDetail &detail) {
	const float origin[3] = {}, wander = 0.7f; // how many voxels an edge may stray from the floor's
	const int merged = 400;
	rcContext context(false);
	rcHeightfield solid;
	rcCompactHeightfield open;
	rcContourSet outlines;
	int columns, rows;
	rcCalcGridSize(origin, &v.size.x, v.side, &columns, &rows);
	if (!rcCreateHeightfield(&context, solid, columns, rows, origin, &v.size.x, v.side, v.rise) ||
		!rcRasterizeTriangles(&context, corners, level, triangles, solid, v.step)) return false;
	rcFilterLowHangingWalkableObstacles(&context, v.step, solid);
	rcFilterLedgeSpans(&context, v.height, v.step, solid);
	rcFilterWalkableLowHeightSpans(&context, v.height, solid);
	return rcBuildCompactHeightfield(&context, v.height, v.step, solid, open) && rcErodeWalkableArea(&context, v.radius, open) &&
		rcBuildDistanceField(&context, open) && rcBuildRegions(&context, open, 0, 0, merged) &&
		rcBuildContours(&context, open, wander, 0, outlines) && rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, polygons) &&
		rcBuildPolyMeshDetail(&context, polygons, open, 12 * v.side, v.step * v.rise, detail);
}

floorplan *plan_build(const float *corners, const unsigned char *level, int triangles, voxels v, int *failed) {
	rcPolyMesh polygons;
	rcPolyMeshDetail &detail = *rcAllocPolyMeshDetail();
	floorplan *plan = nullptr;
	*failed = !trace(corners, level, triangles, v, polygons, detail);
	if (!*failed && polygons.npolys > 0) {
		for (int i = 0; i < polygons.npolys; i++) polygons.flags[i] = 1; // the filter passes none that has no flag
		dtNavMeshCreateParams p = {};
		p.verts = polygons.verts, p.vertCount = polygons.nverts, p.nvp = polygons.nvp;
		p.polys = polygons.polys, p.polyFlags = polygons.flags, p.polyAreas = polygons.areas, p.polyCount = polygons.npolys;
		p.detailMeshes = detail.meshes, p.detailVerts = detail.verts, p.detailVertsCount = detail.nverts;
		p.detailTris = detail.tris, p.detailTriCount = detail.ntris;
		p.cs = v.side, p.ch = v.rise, p.buildBvTree = true;
		p.walkableHeight = v.height * v.rise, p.walkableClimb = v.step * v.rise, p.walkableRadius = v.radius * v.side;
		dtVcopy(p.bmin, polygons.bmin), dtVcopy(p.bmax, polygons.bmax);
		unsigned char *data;
		int size;
		plan = new floorplan;
		plan->size = v.size;
		*failed = !dtCreateNavMeshData(&p, &data, &size) || dtStatusFailed(plan->mesh.init(data, size, DT_TILE_FREE_DATA)) ||
			dtStatusFailed(plan->query.init(&plan->mesh, mostPolygons));
	}
	rcFreePolyMeshDetail(&detail);
	if (!*failed) return plan;
	delete plan;
	return nullptr;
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
	const dtMeshHeader *walker = static_cast<const dtNavMesh &>(plan->mesh).getTile(0)->header;
	dtPolyRef polygon = nearest(plan, *at, {2 * walker->walkableRadius, walker->walkableClimb, 2 * walker->walkableRadius}, at);
	return polygon ? polygon : nearest(plan, *at, plan->size, at);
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
