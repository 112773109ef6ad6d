-- The io and lfs libraries, over whole files. What a script writes is stored
-- in one piece when it flushes or closes the file, or else once a whole callback
-- has passed with nothing added, so that a power cut never leaves half a save.
local host = ...
local concat, select, type, error, tostring, unpack = table.concat, select, type, error, tostring, unpack
local find, sub, match, setmetatable = string.find, string.sub, string.match, setmetatable

local File, files, unsaved = {}, setmetatable({}, { __mode = "k" }), {}
File.__index = File
File.__tostring = function() return "file" end

local function state(file)
	local f = files[file]
	if not f or f.closed then error("attempt to use a closed file", 3) end
	return f
end

-- contents folds what was written at the end into the text.
local function contents(f)
	if #f.tail > 0 then f.text, f.tail = f.text .. concat(f.tail), {} end
	return f.text
end

local function store(f)
	if not f.dirty then return true end
	f.dirty = false
	return f.dropped or host.writeFile(f.path, contents(f))
end

local function touch(f)
	if not f.dirty then f.dirty, unsaved[#unsaved + 1] = true, f end
	f.fresh = true
end

local function flush(ready)
	local all = unsaved
	unsaved = {}
	for i = 1, #all do
		local f = all[i]
		if ready(f) then store(f) elseif f.dirty then unsaved[#unsaved + 1] = f end
		f.fresh = false
	end
end

-- A file that is opened and not yet written to keeps its old contents for now.
local function settled(f) return f.size > 0 and not f.fresh end
function host.flushFiles() if unsaved[1] then flush(settled) end end
function host.closeFiles() flush(function() return true end) end

-- A callback that failed may have written half a save. The old one is better.
function host.dropFiles()
	for _, f in ipairs(unsaved) do f.dropped = f.dropped or f.dirty and f.fresh end
end

local function open(path, mode)
	if type(path) ~= "string" then error("bad argument #1 to 'open' (string expected, got " .. type(path) .. ")", 2) end
	mode = mode or "r"
	local how, both = sub(mode, 1, 1), find(mode, "+", 1, true)
	local text, problem = "", nil
	if how ~= "w" then text, problem = host.readFile(path) end
	if not text and how ~= "a" then return nil, problem, 2 end
	text = text or ""
	-- Most titles were made on Windows, where text mode reads CRLF as a newline.
	if mode == "r" or mode == "rt" then text = text:gsub("^\239\187\191", ""):gsub("\r\n", "\n") end
	local f = {
		path = path, text = text, tail = {}, size = #text, at = 0,
		reads = how == "r" or both, writes = how ~= "r" or both, appends = how == "a",
	}
	if f.writes then
		local ok, refusal = host.checkWrite(path, f.size)
		if not ok then return nil, refusal, 13 end
		if how ~= "r" then touch(f) end
	end
	local file = setmetatable({}, File)
	files[file] = f
	return file
end

local function readOne(f, what)
	local text, from = contents(f), f.at + 1
	local letter, value, last = type(what) == "string" and sub(what, 2, 2), nil, f.at
	if letter == "a" then
		value, last = sub(text, from), #text
	elseif from > #text then
		return nil
	elseif type(what) == "number" then
		value = sub(text, from, f.at + what)
		last = f.at + #value
	elseif letter == "l" then
		last = find(text, "\n", from, true) or #text + 1
		value = sub(text, from, last - 1)
	elseif letter == "n" then
		local digits, after = match(text, "^%s*([-+]?%.?%d[%d.]*)()", from)
		if not digits then return nil end
		local exponent = match(text, "^[eE][-+]?%d+", after) or ""
		value, last = tonumber(digits .. exponent), after + #exponent - 1
	else
		error("bad argument to 'read' (invalid format)", 3)
	end
	f.at = math.min(last, #text)
	return value
end

function File:read(...)
	local f, values = state(self), {}
	if not f.reads then return nil, "Bad file descriptor", 9 end
	if select("#", ...) == 0 then return (readOne(f, "*l")) end
	for i = 1, select("#", ...) do
		values[i] = readOne(f, (select(i, ...)))
		if values[i] == nil then return unpack(values, 1, i) end
	end
	return unpack(values)
end

function File:write(...)
	local f = state(self)
	if not f.writes then return nil, "Bad file descriptor", 9 end
	for i = 1, select("#", ...) do
		local piece = select(i, ...)
		if type(piece) ~= "string" and type(piece) ~= "number" then piece = 0 end -- as any failed conversion
		piece = tostring(piece)
		if f.appends then f.at = f.size end
		local ok, problem = host.checkWrite(f.path, f.at + #piece)
		if not ok then host.fatal(problem) end
		if f.at == f.size then
			f.tail[#f.tail + 1] = piece
		else
			local text = contents(f)
			f.text = sub(text, 1, f.at) .. ("\0"):rep(f.at - #text) .. piece .. sub(text, f.at + #piece + 1)
		end
		f.at = f.at + #piece
		f.size = math.max(f.size, f.at)
	end
	touch(f)
	return true
end

function File:seek(whence, offset)
	local f = state(self)
	local at = ({ set = 0, cur = f.at, ["end"] = f.size })[whence or "cur"] + (offset or 0)
	if at < 0 then return nil, "Invalid argument", 22 end
	f.at = at
	return at
end

function File:lines() return function() return self:read() end end
function File:flush() return store(state(self)) end
function File:setvbuf() return true end

function File:close()
	local f = state(self)
	f.closed = true
	return store(f)
end

-- Standard output is the debug log, and standard input is empty.
local console = {
	write = function(_, ...)
		host["api.debugPrint"]((concat({ ... }):gsub("\n$", "")))
		return true
	end,
	read = function() return nil end,
	flush = function() return true end,
	close = function() return nil, "cannot close standard file" end,
}
local defaults = { r = console, w = console }

local function default(mode)
	return function(file)
		if type(file) == "string" then
			local opened, problem = open(file, mode)
			if not opened then error(problem, 2) end
			file = opened
		end
		defaults[mode] = file or defaults[mode]
		return defaults[mode]
	end
end

io = {
	open = open, input = default("r"), output = default("w"),
	stdin = console, stdout = console, stderr = console,
	read = function(...) return defaults.r:read(...) end,
	write = function(...) return defaults.w:write(...) end,
	flush = function() return defaults.w:flush() end,
	close = function(file) return (file or defaults.w):close() end,
	type = function(file) return files[file] and (files[file].closed and "closed file" or "file") end,
	popen = function() error("io.popen is not allowed in a game", 2) end,
	lines = function(path)
		local file, problem = defaults.r, nil
		if path then file, problem = open(path) end
		if not file then error(problem, 2) end
		return function() return file:read() end
	end,
}

lfs = {
	dir = function(path)
		local names, problem = host.listDir(path)
		if not names then error("cannot open " .. problem, 2) end
		return ("./../" .. names):gmatch("[^/]+")
	end,
	attributes = function(path, which)
		local isDir, problem = host.isDir(path)
		if isDir == nil then return nil, problem end
		local attributes = { mode = isDir and "directory" or "file" }
		if which then return attributes[which] end
		return attributes
	end,
}

local modules = { lfs = lfs, random = random, io = io, os = os, math = math, string = string, table = table }
function require(name)
	return modules[name] or error("module '" .. tostring(name) .. "' is not allowed in a game", 2)
end
