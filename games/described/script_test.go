package described

import (
	"fmt"
	"strings"
	"testing"

	"upright/games/described/playtest"
)

func TestTheLuaActionReadsAndChangesTheGame(t *testing.T) {
	const description = `
vars: {n: 2, dice: 0}
types: {a: {vars: {hp: 5}}}
rooms: [{name: r, entities: [{type: a, id: one}]}]
rules:
  - on: pressed
    each: a
    do:
      - lua:
          code: |
            game.set("self.hp", game.get("self.hp * n"))
            game.set("dice", math.random(1000000))
            game.say(game.get("event.switch") .. " " .. tostring(io) .. " " .. os.clock())
            return game.get("one.hp") > 10
          then: {say: big}
          else: {say: {text: small, wait: false}}`
	g, twin := playtest.Play(t, description), playtest.Play(t, description)
	g.Tap("up")
	g.Run(28)
	g.Tap("down")
	g.Said("up nil 0", "small", "down nil 0.5", "big")
	twin.Tap("up", "down")
	g.Expect("one.hp == 20", "dice > 0", "dice == "+twin.Var("dice"))
}

const vocabulary = `
local cheer = game.actions "[{say: hooray}, {addVar: n}]"
game.action{name = "greet", help = "Greets someone.", params = {who = "world", times = 1}, run = function(p)
  game.say(string.rep("hello " .. p.who .. " ", p.times))
  cheer()
end}
game.condition{name = "even", params = {of = 0}, run = function(p) return p.of % 2 == 0 end}
game.behaviour{name = "fall", params = {by = 1}, run = function(p) game.set("self.y", game.get("self.y") + p.by) end}
`

func TestAGamesOwnVocabularyAddsCheckedWords(t *testing.T) {
	const description = `vars: {n: 2}
types: {rock: {behaviours: {fall: {by: n}}}}
rooms: [{name: r, entities: [{type: rock, id: rock}]}]
rules: [{on: pressed, when: {even: n}, do: {greet: {who: "no. {n}", times: n}}}]`
	g := playtest.PlayFiles(t, playtest.Files(description, "vocabulary.lua", vocabulary))
	g.Tap("up")
	g.Expect("rock.y == 4")
	g.Run(60)
	g.Tap("up")
	g.Said("hello no. 2 hello no. 2 ", "hooray")
	g.Expect("n == 3")
	for want, problems := range map[string]error{
		`game.yaml:4: greet takes no "tmies"; did you mean "times"?`:           problemsOf(t, strings.Replace(description, "times", "tmies", 1), "vocabulary.lua", vocabulary),
		`game.yaml:4: there is no action called "gret"; did you mean "greet"?`: problemsOf(t, strings.Replace(description, "greet", "gret", 1), "vocabulary.lua", vocabulary),
		"vocabulary.lua:9: action needs a name and a run function":             problemsOf(t, description, "vocabulary.lua", vocabulary+"game.action{}"),
		`the game's own action "say" has the name of another`:                  problemsOf(t, description, "vocabulary.lua", vocabulary+"game.action{name = 'say', run = error}"),
	} {
		if !strings.Contains(problems.Error(), want) {
			t.Errorf("want %s, got %v", want, problems)
		}
	}
}

func TestBadLuaStopsTheGameAtItsLine(t *testing.T) {
	for code, want := range map[string]string{
		`game.get("scroe")`:  `game.yaml:4: there is no var called "scroe"; did you mean "score"?`,
		`os.execute("true")`: "game.yaml:4: os.execute is not allowed in a game",
		`local t = {} while true do t[#t + 1] = string.rep("x", 1e7) .. #t end`: "limit",
	} {
		w, err := playtest.Compile(playtest.Files("vars: {score: 0}\nrules:\n  - on: frame\n    do: {lua: '" + code + "'}"))
		if err == nil {
			err = runBare(w, 1)
		}
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s gave %v", code, err)
		}
	}
}
