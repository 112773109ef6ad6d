-- Turns the sandbox into the Lua that Singe titles were written for.
local host = ...
local G, next, type, pcall, select, error, unpack, rawget = _G, next, type, pcall, select, error, unpack, rawget
local floor, format, concat, tonumber, tostring = math.floor, string.format, table.concat, tonumber, tostring

for name, f in next, host do
	local global = name:match("^api%.(.*)")
	if global then G[global] = f end
end

-- What is no number counts as 0. A mask marks which arguments are numbers
-- that cannot be left out; bit 0 is the first.
for name, f in next, math do
	if type(f) == "function" then math[name] = host.lenient(f, 2 ^ 32 - 1) end
end
string.char, string.rep, string.sub = host.lenient(string.char, 2 ^ 32 - 1), host.lenient(string.rep, 2), host.lenient(string.sub, 2)

local function number(value) return tonumber(value) or 0 end

function G.tonumber(value, base)
	if base and base ~= 10 then return tonumber(value, base) end
	return number(value)
end

function string.format(layout, ...)
	local ok, text = pcall(format, layout, ...)
	if ok then return text end
	local values, i = { ... }, 0
	for letter in tostring(layout):gmatch("%%[-+ #%d.]*(.)") do
		if letter ~= "%" then
			i = i + 1
			if letter ~= "s" and letter ~= "q" then values[i] = number(values[i]) end
		end
	end
	ok, text = pcall(format, layout, unpack(values, 1, i))
	return ok and text or error(text, 2)
end

-- between scales a fraction as math.random's arguments ask.
local function between(fraction, ...)
	local count, low, high = select("#", ...), ...
	if count == 0 then return fraction end
	if count == 1 then low, high = 1, low end
	low, high = number(low), number(high)
	low, high = low - math.fmod(low, 1), high - math.fmod(high, 1)
	if low > high then error("bad argument to 'random' (interval is empty)", 3) end
	return floor(fraction * (high - low + 1)) + low
end

function math.random(...) return (between(host.random(), ...)) end
math.randomseed = host.randomseed

local Twister, twisters = {}, setmetatable({}, { __mode = "k" })
Twister.__index = Twister
local function newTwister(state, index)
	local twister = setmetatable({}, Twister)
	twisters[twister] = { state = state, index = index }
	return twister
end
function Twister:seed(seed)
	twisters[self] = { state = host.twisterSeed(seed), index = 0 }
	return self
end
function Twister:clone() return newTwister(twisters[self].state, twisters[self].index) end
function Twister:value(...)
	local t = twisters[self]
	local fraction, state = host.twisterDraw(t.state, t.index)
	t.state, t.index = state or t.state, t.index + 2
	return (between(fraction, ...))
end
Twister.__call = Twister.value
random = { new = function(seed) return newTwister(host.twisterSeed(seed), 0) end }

function print(...)
	local parts = {}
	for i = 1, select("#", ...) do parts[i] = tostring((select(i, ...))) end
	host["api.debugPrint"](concat(parts, "\t"))
end

function overlayPrint(x, y, text, look)
	if type(text) ~= "string" and type(text) ~= "number" then return end
	look = type(look) == "table" and look or {}
	local color = type(look.color) == "table" and look.color or { 255, 255, 255 }
	host.overlayPrint(x, y, text, look.outline ~= false, color[1], color[2], color[3])
end

-- A file that is missing or fails is fatal: no title could go on without it.
local function run(path)
	local chunk, problem = host.readScript(path)
	if not chunk then host.fatal(problem) end
	chunk, problem = host.compile(chunk, (path:gsub("\\", "/"):match("[^/]*$")))
	local ok = chunk ~= nil
	if ok then ok, problem = pcall(chunk) end
	return ok, problem
end

function dofile(path)
	local ok, problem = run(tostring(path))
	if not ok then host.fatal(tostring(problem)) end
end

function host.start(path)
	local ok, problem = run(path)
	if not ok then error(tostring(problem), 0) end
	host.flushFiles()
	host.flushFiles() -- the entry script has nothing more to add
end

function host.callback(name, ...)
	local result = rawget(G, name)(...)
	host.flushFiles()
	return result
end

function host.inspect()
	for name, value in next, G do
		if type(name) == "string" and name ~= "_VERSION" then host.noteVar(name, value) end
	end
end
