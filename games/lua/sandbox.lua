-- Takes out of the standard library all that reaches outside the interpreter,
-- escapes the limits, or differs from one run to the next.
local host = ...
local compile, byte, sub, format, type, setmetatable = loadstring, string.byte, string.sub, string.format, type, setmetatable
local ESCAPE, BOM = 27, "\239\187\191"
local dump, find = string.dump, string.find

-- hasLoop looks for a numeric for. Most of a game's megabytes are tables, with none.
local function hasLoop(source)
	local at = 0
	repeat at = find(source, "for", at + 1, true) until not at or find(source, "^for%s+[%w_]+%s*=", at)
	return at
end

-- host.compile is loadstring for a game's own files, which may be bytecode.
function host.compile(source, name)
	local problem
	if byte(source) ~= ESCAPE then
		if sub(source, 1, 3) == BOM then source = sub(source, 4) end
		local chunk
		chunk, problem = compile(source, "@" .. name)
		if not chunk or not hasLoop(source) then return chunk, problem end
		source = dump(chunk)
	end
	source, problem = host.adapt(source)
	if not source then return nil, name .. ": " .. problem end
	return compile(source, "@" .. name)
end

function loadstring(source, name)
	if byte(source) == ESCAPE then return nil, "a script may not load bytecode from a string" end
	return compile(source, name)
end

-- A finalizer (newproxy) runs with the deadline switched off.
dofile, loadfile, load, newproxy, print, string.dump = nil

-- So does an error handler, when the deadline raised the error.
local protect, stopIfOverdue = xpcall, host.stopIfOverdue
function xpcall(f, handler)
	return protect(f, function(problem)
		stopIfOverdue()
		return handler(problem)
	end)
end

host.debug, debug = debug, { traceback = debug.traceback }

-- The host decides what time it is.
local date, mktime, difftime = os.date, os.time, os.difftime
os = {
	difftime = difftime,
	clock = function() return host.now() end,
	time = function(when) return when and mktime(when) or math.floor(host.now()) end,
	date = function(layout, when) return date(layout or "%c", when or host.now()) end,
}
for _, name in ipairs { "execute", "exit", "getenv", "remove", "rename", "setlocale", "tmpname" } do
	os[name] = function() error("os." .. name .. " is not allowed in a game", 2) end
end

-- Addresses differ from run to run, so tables and functions are numbered instead.
local describe, getmetatable, rawget = tostring, host.debug.getmetatable, rawget
local numbers, count = setmetatable({}, { __mode = "k" }), 0
function tostring(value)
	local kind = type(value)
	if kind ~= "table" and kind ~= "function" and kind ~= "thread" then return describe(value) end
	local meta = getmetatable(value)
	if meta and rawget(meta, "__tostring") then return describe(value) end
	if not numbers[value] then
		count = count + 1
		numbers[value] = count
	end
	return format("%s: 0x%08x", kind, numbers[value])
end
