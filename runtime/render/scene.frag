uniform sampler2D picture;
uniform vec4 surface[2];
uniform vec4 haze;
uniform vec4 lamps[3 * LAMPS];

varying vec4 base;
varying vec3 light;
varying vec3 place;
varying vec3 facing;
varying vec2 spot;
varying vec4 fog;

void main() {
	float cutoff = surface[0].w, usedWidth = surface[1].x, opaque = surface[1].y, solid = surface[1].z, additive = surface[1].w;
	// GLES2 repeats only textures whose sides are powers of two.
	vec4 texel = texture2D(picture, fract(spot) * vec2(usedWidth, 1.0));
	vec4 c = base * vec4(texel.rgb, max(texel.a, opaque));
	if (c.a < cutoff) discard;

	vec3 lit = light;
	for (int i = 0; i < LAMPS; i++) {
		if (float(i) >= haze.z) break;
		vec3 to = lamps[3 * i].xyz - place;
		float far = max(length(to), 0.001), left = max(1.0 - far / lamps[3 * i].w, 0.0);
		float beam = clamp((dot(to / -far, lamps[3 * i + 2].xyz) - lamps[3 * i + 2].w) * 20.0, 0.0, 1.0);
		lit += lamps[3 * i + 1].rgb * left * left * beam * max(dot(facing, to / far), 0.0);
	}
	float mist = fog.a * clamp((length(place) - haze.x) * haze.y, 0.0, 1.0);
	gl_FragColor = vec4(mix(c.rgb * lit + surface[0].rgb, fog.rgb * (1.0 - additive), mist), max(c.a, solid));
}
