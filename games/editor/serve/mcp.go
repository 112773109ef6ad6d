package serve

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"upright/games/editor/session"
	"upright/games/editor/tree"
)

const instructions = `These tools edit one arcade game, which is written as data in game.yaml.
Start with get, to see the description, and kit, for ready-made parts. words lists the language; give it a name for that word's parameters.
A type has a look and behaviours. A room places entities of types. A rule has on (an event), and then each, when and do.
A path is keys, word names and places in lists with slashes between, such as types/hero/look/box/color or rules/0/do.
Each edit is checked, and then saved. One that would add a problem is refused and changes nothing; use batch for edits that need one another.
To try the game, call play, then press, tap, aim and tick, and frame to see it. The action endLevel in the last level wins, and announces won.`

var schemas = &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[tree.Node]():       {Types: []string{"object", "array", "string", "number", "boolean"}, Description: "any value of a description"},
	reflect.TypeFor[json.RawMessage](): {Type: "object"},
	reflect.TypeFor[[]byte]():          {Type: "string"},
}}

// MCP serves one assistant, until it hangs up.
func MCP(ctx context.Context, e Editor, version string, in io.ReadCloser, out io.WriteCloser) error {
	server := mcp.NewServer(&mcp.Implementation{Name: "upright", Title: "Upright's game editor", Version: version}, &mcp.ServerOptions{Instructions: instructions})
	for _, c := range table {
		schema, err := jsonschema.ForType(c.arguments, schemas)
		if err != nil {
			return err
		}
		if c.order == nil {
			schema.Properties["force"] = &jsonschema.Schema{Type: "boolean", Description: "make the change even if it adds problems"}
		}
		if !c.screen {
			server.AddTool(&mcp.Tool{Name: c.name, Description: c.help, InputSchema: schema, Annotations: &mcp.ToolAnnotations{ReadOnlyHint: c.reads, OpenWorldHint: new(false)}}, e.tool)
		}
	}
	if err := server.Run(ctx, &mcp.IOTransport{Reader: in, Writer: out}); !errors.Is(err, io.EOF) && ctx.Err() == nil {
		return err
	}
	return nil
}

// tool gives a failure as a result, so that the assistant reads it and can put it right.
func (e Editor) tool(ctx context.Context, call *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	reply, err := e.call(ctx, call.Params.Name, call.Params.Arguments)
	if err != nil {
		return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: err.Error()}}}, nil //nolint:nilerr // as above
	}
	picture := reply.Picture
	reply.Picture = nil
	text, err := json.Marshal(reply)
	result := &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: string(text)}}}
	if picture != nil {
		result.Content = append(result.Content, &mcp.ImageContent{Data: picture, MIMEType: "image/png"})
	}
	return result, err
}

func (e Editor) call(ctx context.Context, name string, arguments []byte) (reply session.Reply, err error) {
	r := request{}
	if len(arguments) > 0 && string(arguments) != "null" {
		if r, err = readRequest(arguments); err != nil {
			return reply, err
		}
	}
	order, err := parse(name, r)
	if err != nil {
		return reply, err
	}
	return e(ctx, order)
}
