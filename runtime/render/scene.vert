attribute vec3 position;
attribute vec3 normal;
attribute vec2 uv;
attribute vec4 color;
attribute vec4 boneIds;
attribute vec4 boneWeights;

// scene.go lays these out.
uniform vec4 shot[10];
uniform vec4 part[5];
uniform vec4 bones[3 * BONES];

varying vec4 base;
varying vec3 light;
varying vec3 place;
varying vec3 facing;
varying vec2 spot;
varying vec4 fog;

vec3 skin(vec4 v, float id, float weight) {
	int row = 3 * int(id + 0.5);
	return weight * vec3(dot(bones[row], v), dot(bones[row + 1], v), dot(bones[row + 2], v));
}

vec3 posed(vec4 v) {
	return skin(v, boneIds.x, boneWeights.x) + skin(v, boneIds.y, boneWeights.y) +
		skin(v, boneIds.z, boneWeights.z) + skin(v, boneIds.w, boneWeights.w);
}

void main() {
	float skinned = part[4].x, unlit = part[4].y, foggy = part[4].z, lift = part[4].w;
	vec4 p = vec4(position, 1.0);
	vec3 n = normal;
	if (skinned > 0.5) {
		p.xyz = posed(p);
		n = posed(vec4(n, 0.0));
	}
	p.xyz = vec3(dot(part[0], p), dot(part[1], p), dot(part[2], p));
	// The cofactors keep a normal square to its surface under any scale.
	vec3 a = part[0].xyz, b = part[1].xyz, c = part[2].xyz;
	n = vec3(dot(cross(b, c), n), dot(cross(c, a), n), dot(cross(a, b), n)) * sign(dot(a, cross(b, c)));
	n /= max(length(n), 1e-20);

	base = color * part[3];
	light = mix(shot[6].rgb, shot[5].rgb, 0.5 + 0.5 * n.y) + shot[7].rgb * max(dot(n, shot[8].xyz), 0.0);
	light = mix(light, vec3(1.0), unlit);
	place = p.xyz - shot[4].xyz;
	facing = n * (1.0 - unlit);
	spot = uv;
	fog = vec4(shot[9].rgb, foggy);
	gl_Position = vec4(dot(shot[0], p), dot(shot[1], p), dot(shot[2], p), dot(shot[3], p));
	gl_Position.z -= lift * gl_Position.w;
}
