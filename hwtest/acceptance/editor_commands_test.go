package acceptance

import (
	"bufio"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"upright/appliance/bus"
	"upright/appliance/storage"
	"upright/hwtest/barcode"
	"upright/runtime/draw"
)

func TestAnAssistantBuildsAGameSeesItAndWins(t *testing.T) {
	c := newCabinet(t)
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: c.command("mcp", "chase")}, nil)
	must(t, err)
	defer client.Close()
	tools, err := client.ListTools(t.Context(), nil)
	if must(t, err); len(tools.Tools) < 30 {
		t.Fatal(tools.Tools)
	}
	call := func(name, arguments string, fails bool) (string, *mcp.CallToolResult) {
		t.Helper()
		result, err := client.CallTool(t.Context(), &mcp.CallToolParams{Name: name, Arguments: json.RawMessage(arguments)})
		must(t, err)
		text := result.Content[0].(*mcp.TextContent).Text
		if result.IsError != fails {
			t.Fatalf("%s %s: %s", name, arguments, text)
		}
		return text, result
	}
	if text, _ := call("words", `{"name":"mover"}`, false); !strings.Contains(text, `"confine"`) {
		t.Fatal(text)
	}
	if text, _ := call("set", `{"path":"types/hero/behaviours","value":["keys","muver"]}`, true); !strings.Contains(text, `did you mean "mover"`) {
		t.Fatal(text)
	}
	call("batch", `{"edits":[
		{"cmd":"add","path":"rooms/main/entities","value":{"type":"hero","x":240,"y":270}},
		{"cmd":"add","path":"rooms/main/entities","value":{"type":"flag","x":720,"y":270}},
		{"cmd":"set","path":"types/hero","value":{"look":{"box":{"w":40,"h":40,"color":"red"}},"behaviours":["keys",{"mover":240}]}},
		{"cmd":"set","path":"types/flag","value":{"look":"box","behaviours":{"trigger":"hero"}}},
		{"cmd":"add","path":"rules","value":{"on":"collision","do":"endLevel"}}]}`, false)
	redAt := func(x int) bool {
		_, result := call("frame", `{}`, false)
		picture, err := draw.Decode(result.Content[1].(*mcp.ImageContent).Data)
		must(t, err)
		return picture.NRGBAAt(x*1280/960, 360) == draw.Color{R: 255, A: 255}
	}
	if !redAt(240) {
		t.Fatal("the hero is not where it was placed")
	}
	call("play", `{}`, false)
	call("press", `{"switch":"p1.right"}`, false)
	if text, _ := call("tick", `{"n":60}`, false); redAt(240) || !redAt(480) || strings.Contains(text, `"won"`) {
		t.Fatal("the hero is not half way: ", text)
	}
	if text, _ := call("tick", `{"n":400}`, false); !strings.Contains(text, `{"event":"won"}`) {
		t.Fatal(text)
	}
	call("write", `{"file":"../escape.txt","text":""}`, true)
	call("read", `{"file":"../books/settings.yaml"}`, true)
	call("frame", `{"path":"a.png"}`, true)
	c.output("games", "check", "chase")
}

func TestTheEditorAnswersEachLineOfStandardInput(t *testing.T) {
	c := newCabinet(t)
	cmd := c.command("edit", "lines", "--headless")
	cmd.Stdin = strings.NewReader("\ufeff" + `{"cmd":"set","path":"vars/coins","value":5}` + "\r\n\n" + `nonsense
		{"cmd":"sett"}
		{"cmd":"set","path":"title","valeu":1}
		{"cmd":"tap","switch":"p9.up"}
		{"cmd":"get","path":"vars"}
		{"cmd":"undo"}
		{"cmd":"play"}
		{"cmd":"frame","path":"a.png"}`)
	out, err := cmd.Output()
	must(t, err)
	lines := strings.Split(strings.TrimSpace(string(out)), "\n")
	want := []string{`"done"`, "not a command", `did you mean \"set\"`, "valeu", `"error"`, `{"score":0,"lives":3,"coins":5}`, "Undid set", `"screen":"game"`, `"done"`, `{"event":"done"}`}
	for i := range max(len(lines), len(want)) {
		if len(lines) != len(want) || !strings.Contains(lines[i], want[i]) {
			t.Fatalf("line %d of\n%s", i+1, out)
		}
	}
	_, err = os.Stat(filepath.Join(c.data, "a.png"))
	must(t, err)
}

func TestTheEditorsPortIsLoopbackAndRefusesWebPages(t *testing.T) {
	e := newCabinet(t).editor(false, "served")
	address, err := url.Parse(e.url)
	if must(t, err); address.Hostname() != "127.0.0.1" {
		t.Fatal(address)
	}
	for name, spoil := range map[string]func(*http.Request){
		"a page":            func(r *http.Request) { r.Header.Set("Origin", "null") },
		"a browser":         func(r *http.Request) { r.Header.Set("Sec-Fetch-Site", "cross-site") },
		"another host name": func(r *http.Request) { r.Host = "page.test:" + address.Port() },
		"no secret":         func(r *http.Request) { r.URL.Path = "/" },
		"a GET":             func(r *http.Request) { r.Method = http.MethodGet },
	} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, e.url, strings.NewReader(`{"cmd":"set","path":"title","value":"Changed"}`))
		must(t, err)
		spoil(request)
		response, err := http.DefaultClient.Do(request)
		must(t, err)
		if must(t, response.Body.Close()); response.StatusCode < 400 || e.ask(`{"cmd":"get","path":"title"}`).Value.Text != "served" {
			t.Errorf("%s was obeyed", name)
		}
	}
}

// A rename here changes three files, so a kill can fall between them.
func TestAKillLosesNoAnsweredChangeAndLeavesAWholeGame(t *testing.T) {
	c := newCabinet(t)
	must(t, storage.WriteTree(filepath.Join(c.data, "game"), map[string][]byte{
		"game.yaml":  []byte("format: 1\ntitle: Killed\ninclude: [types.yaml, rooms.yaml]\nrules: {on: frame, each: t0, do: flash}\n"),
		"types.yaml": []byte("types: {t0: {}}\n"), "rooms.yaml": []byte("rooms: [{name: a, entities: [t0]}]\n"),
	}))
	for round, at := 0, 0; round < 12; round++ {
		cmd := c.command("edit", "game", "--headless")
		in, inErr := cmd.StdinPipe()
		out, outErr := cmd.StdoutPipe()
		must(t, errors.Join(inErr, outErr, cmd.Start()))
		fmt.Fprintln(in, `{"cmd":"check"}`+"\n"+`{"cmd":"get","path":"rooms/a/entities/0"}`)
		answers, landed := bufio.NewScanner(out), -1
		if answers.Scan(); !strings.Contains(answers.Text(), "no problems") {
			t.Fatal(answers.Text())
		}
		answers.Scan()
		_, name, _ := strings.Cut(answers.Text(), `"value":"t`)
		if _, err := fmt.Sscanf(name, "%d", &landed); err != nil || landed < at {
			t.Fatalf("t%d was answered, and the game has %s", at, answers.Text())
		}
		for i := landed; i < landed+200; i++ {
			fmt.Fprintf(in, `{"cmd":"rename","noun":"type","from":"t%d","to":"t%d"}`+"\n", i, i+1)
		}
		answers.Scan()
		time.Sleep(time.Duration(round) * 700 * time.Microsecond)
		must(t, cmd.Process.Kill())
		for at = landed + 1; answers.Scan(); {
			at++
		}
		_ = cmd.Wait()
	}
}

func TestInAWindowTheTimelineShowsTheVeryFrame(t *testing.T) {
	c := newCabinet(t)
	video, err := os.ReadFile(filepath.Join(scratch, "disc.m2v"))
	must(t, errors.Join(err, storage.WriteTree(filepath.Join(c.data, "game"), map[string][]byte{"disc.m2v": video, "game.yaml": []byte("format: 1\ntitle: Bars\ndisc: disc.m2v\n")})))
	e := c.editor(true, "game")
	shows := func(want int) {
		t.Helper()
		picture, err := draw.Decode(e.ask(`{"cmd":"frame"}`).Picture)
		if must(t, err); barcode.Read(picture, picture.Rect) != want || *e.state().Frame != want {
			t.Fatalf("at %d it shows %d, and should show %d", *e.state().Frame, barcode.Read(picture, picture.Rect), want)
		}
	}
	e.press("G")
	e.enter("137")
	shows(137)
	for _, step := range []struct {
		key   string
		frame int
	}{{",", 136}, {",", 135}, {"Shift+.", 145}, {".", 146}, {"Home", 0}} {
		e.press(step.key)
		shows(step.frame)
	}
	e.press("space")
	eventually(t, "the disc rolls", func() bool { return *e.state().Frame > 5 })
	e.press("G")
	e.enter("20")
	shows(20)
}

func TestAScriptBringsInFootageAndFiles(t *testing.T) {
	e := newCabinet(t).editor(false, "film")
	video, err := os.ReadFile(filepath.Join(scratch, "disc.m2v"))
	must(t, err)
	e.ask(`{"cmd":"upload","file":"takes/Bars.m2v","data":%q}`, base64.StdEncoding.EncodeToString(video))
	e.ask(`{"cmd":"footage","file":"takes/Bars.m2v"}`)
	e.ask(`{"cmd":"box","track":"rooms/main/tracks/bar","at":40,"x":100,"y":100,"w":60,"h":60}`)
	if clip := e.ask(`{"cmd":"get","path":"clips/bars"}`).Value; clip.Get("from").Number != 0 || clip.Get("to").Number < 299 {
		t.Fatal(clip)
	}
	if params := e.ask(`{"cmd":"options","path":"rooms/main/tracks/bar"}`).Params; len(params) < 8 || params[0].Name != "by" {
		t.Fatal(params)
	}
	for _, wrong := range []string{`{"cmd":"footage","file":"../film/takes/Bars.m2v"}`, `{"cmd":"track","track":"bar","at":41}`, `{"cmd":"box","track":"bar","at":9000,"w":1,"h":1}`} {
		if e.try("%s", wrong).Event != bus.ErrorTopic {
			t.Errorf("%s was obeyed", wrong)
		}
	}
}
