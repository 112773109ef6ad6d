-- Gives a described game's Lua the table called game, and nothing else of the host's.
local host = ...
local words = {}

function host.load(source, name)
	local run, problem = host.compile(source, name)
	if not run then error(problem, 0) end
	words[#words + 1] = { run = run, params = {} }
	return #words
end

function host.invoke(number)
	local word, values = words[number], {}
	for i, name in ipairs(word.params) do values[name] = host.param(i) end
	return word.run(values)
end

local function declarer(kind)
	return function(word)
		if type(word) ~= "table" or type(word.name) ~= "string" or type(word.run) ~= "function" then
			error(kind .. " needs a name and a run function", 2)
		end
		local names = {}
		for name in pairs(word.params or {}) do names[#names + 1] = tostring(name) end
		table.sort(names)
		words[#words + 1] = { run = word.run, params = names }
		host.declare(kind, word.name, tostring(word.help or ""), #words)
		for _, name in ipairs(names) do host.declareParam(name, word.params[name]) end
	end
end

local function checked(call)
	return function(...)
		local result, problem = call(...)
		if problem then error(problem, 2) end
		return result
	end
end

game = {
	get = checked(host.get), set = checked(host.set), say = checked(host.say),
	action = declarer "action", condition = declarer "condition", behaviour = declarer "behaviour",
}

function game.actions(yaml)
	local number, problem = host.actions(yaml)
	if problem then error(problem, 2) end
	return function() host.queue(number) end
end

function math.random(least, most)
	if not least then return host.random() end
	if not most then least, most = 1, least end
	return least + math.floor(host.random() * (most - least + 1))
end

function math.randomseed() end
