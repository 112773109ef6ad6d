package singe

import (
	"encoding/binary"
	"math"
	"math/rand/v2"

	"upright/games/lua"
)

type randomState struct{ stream *rand.Rand }

// wrap gives the low 32 bits of a number, as C does. Titles seed with the
// clock times 100000.
func wrap(v lua.Value) uint32 {
	low := math.Mod(v.Float(), 1<<32)
	if math.IsNaN(low) {
		return 0
	}
	return uint32(int64(low))
}

func (g *Game) defineRandom() {
	// The run's seed takes part, or a title that seeds from a lock-step clock would never vary.
	seed := func(own uint32) { g.random.stream = rand.New(rand.NewPCG(g.stage.Seed, uint64(own))) }
	seed(0)
	g.lua.Register("randomseed", func(c *lua.Call) error { seed(wrap(c.Arg(0))); return nil })
	g.lua.Register("random", func(c *lua.Call) error { c.Return(lua.Num(g.random.stream.Float64())); return nil })

	// A twister's state lives in a Lua string, so the script's limit and collector cover it.
	g.lua.Register("twisterSeed", func(c *lua.Call) error {
		c.Return(lua.Str(seedTwister(wrap(c.Arg(0))).String()))
		return nil
	})
	g.lua.Register("twisterDraw", func(c *lua.Call) error {
		t, index := parseTwister(c.Arg(0).Text()), c.Arg(1).Int()%twisterWords
		state := lua.Value{}
		if index == 0 {
			t.twist()
			state = lua.Str(t.String())
		}
		c.Return(lua.Num(float64(temper(t[index])>>5)/(1<<27)+float64(temper(t[index+1])>>6)/(1<<53)), state)
		return nil
	})
}

const twisterWords = 624

// twister is the state of an MT19937 generator.
type twister [twisterWords]uint32

func seedTwister(seed uint32) *twister {
	t := &twister{seed}
	for i := 1; i < len(t); i++ {
		t[i] = 1812433253*(t[i-1]^t[i-1]>>30) + uint32(i)
	}
	return t
}

func (t *twister) twist() {
	for i := range t {
		joined := t[i]&0x80000000 | t[(i+1)%len(t)]&0x7fffffff
		t[i] = t[(i+397)%len(t)] ^ joined>>1 ^ joined&1*0x9908b0df
	}
}

func temper(word uint32) uint32 {
	word ^= word >> 11
	word ^= word << 7 & 0x9d2c5680
	word ^= word << 15 & 0xefc60000
	return word ^ word>>18
}

func (t *twister) String() string {
	data, _ := binary.Append(nil, binary.LittleEndian, t[:]) // a slice of words always encodes
	return string(data)
}

func parseTwister(state string) *twister {
	var t twister
	_, _ = binary.Decode([]byte(state), binary.LittleEndian, t[:]) // only the dialect holds states
	return &t
}
