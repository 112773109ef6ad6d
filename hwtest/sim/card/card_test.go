package card

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"testing"

	"pgregory.net/rapid"
)

const sectors = 16

func blank(t *testing.T) *Card {
	f, err := os.Create(filepath.Join(t.TempDir(), "card"))
	if err != nil || f.Truncate(sectors*sector) != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.Close() })
	return New(f)
}

func TestACutLeavesEachSectorAsFlushedOrAsWrittenSince(t *testing.T) {
	var total Loss
	rapid.Check(t, func(r *rapid.T) {
		c := blank(t)
		var possible [sectors][]byte
		for i := range possible {
			possible[i] = []byte{0}
		}
		for value := range byte(rapid.IntRange(1, 20).Draw(r, "writes")) {
			first := rapid.IntRange(0, sectors-1).Draw(r, "first")
			count := rapid.IntRange(1, sectors-first).Draw(r, "count")
			if _, err := c.WriteAt(bytes.Repeat([]byte{value + 1}, count*sector), int64(first*sector)); err != nil {
				r.Fatal(err)
			}
			for i := range count {
				possible[first+i] = append(possible[first+i], value+1)
			}
			if rapid.IntRange(0, 4).Draw(r, "flush") == 0 && c.Sync() == nil {
				for i, values := range possible {
					possible[i] = values[len(values)-1:]
				}
			}
		}
		loss, _ := c.Cut(rand.New(rand.NewPCG(rapid.Uint64().Draw(r, "seed"), 0)))
		total.Dropped, total.Torn = total.Dropped+loss.Dropped, total.Torn+loss.Torn
		got := make([]byte, sector)
		for i, values := range possible {
			if _, err := c.ReadAt(got, int64(i*sector)); err != nil || bytes.Count(got, got[:1]) != sector || !bytes.Contains(values, got[:1]) {
				r.Fatalf("sector %d holds %d, not one of %v", i, got[0], values)
			}
		}
	})
	if total.Dropped == 0 || total.Torn == 0 {
		t.Errorf("nothing was lost: %+v", total)
	}
}

func TestAnUnflushedWriteIsReallyLost(t *testing.T) {
	c, random, kept := blank(t), rand.New(rand.NewPCG(1, 1)), 0
	for value := range byte(60) {
		got := make([]byte, 1)
		_, _ = c.WriteAt(bytes.Repeat([]byte{value + 1}, sector), 0)
		_, _ = c.Cut(random)
		if _, _ = c.ReadAt(got, 0); got[0] == value+1 {
			kept++
		}
	}
	if kept < 15 || kept > 45 {
		t.Errorf("%d of 60 were kept", kept)
	}
}

func TestAStalledCardAnswersReadsAlone(t *testing.T) {
	c := blank(t)
	client, server := net.Pipe()
	defer client.Close()
	go func() { _ = c.Serve(server) }()
	var hello greeting
	if err := binary.Read(client, binary.BigEndian, &hello); err != nil || hello.Size != sectors*sector {
		t.Fatal(hello, err)
	}
	c.StallAt(1)
	for _, r := range []request{{Command: flushCommand, Cookie: 1}, {Command: readCommand, Cookie: 2, Length: sector}} {
		r.Magic = requestMagic
		_ = binary.Write(client, binary.BigEndian, r)
	}
	var answer reply
	if err := binary.Read(client, binary.BigEndian, &answer); err != nil || answer != (reply{replyMagic, 0, 2}) || !c.Stalled() {
		t.Fatal(answer, err)
	}
	if _, err := io.ReadFull(client, make([]byte, sector)); err != nil {
		t.Error(err)
	}
}
