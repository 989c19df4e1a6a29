package lsp_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/require"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// A client drives the command as an editor does, with one document.
type client struct {
	testing.TB
	in     io.Writer
	out    chan message
	exit   chan int
	serial int

	uri, text string
}

type message struct {
	ID     *int
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *jsonrpc2.Error
}

type object = map[string]any

// start returns a client that has not yet asked to initialize.
func start(t testing.TB, plugins ...mlir.Plugin) *client {
	stdin, in := io.Pipe()
	out, stdout := io.Pipe()
	c := &client{TB: t, in: in, out: make(chan message, 1<<12), exit: make(chan int, 1)}
	commands := standard.New("test", plugins...)
	go func() {
		c.exit <- commands.Run(t.Context(), tool.Streams{Stdin: stdin, Stdout: stdout}, "lsp", "--solver=none")
		_ = stdout.Close()
	}()
	go func() {
		defer close(c.out)
		for r := bufio.NewReader(out); ; {
			var m message
			if (jsonrpc2.VSCodeObjectCodec{}).ReadObject(r, &m) != nil {
				return
			}
			c.out <- m
		}
	}()
	t.Cleanup(func() { _ = in.Close() })
	return c
}

func open(t testing.TB, name, text string, plugins ...mlir.Plugin) *client {
	c := start(t, plugins...)
	require.Nil(t, c.request("initialize", object{"capabilities": object{}}).Error)
	c.uri, c.text = "file:///"+name, text
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri, "version": c.serial, "text": text}})
	return c
}

func (c *client) sendRaw(body string) {
	_, err := fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	require.NoError(c, err)
}

func (c *client) send(m object) {
	m["jsonrpc"] = "2.0"
	require.NoError(c, jsonrpc2.VSCodeObjectCodec{}.WriteObject(c.in, m))
}

func (c *client) notify(method string, params object) {
	c.send(object{"method": method, "params": params})
}

func (c *client) await(wanted func(message) bool) message {
	for m := range c.out {
		if wanted(m) {
			return m
		}
	}
	c.Fatal("the server ended")
	return message{}
}

func (c *client) reply(id int) message {
	return c.await(func(m message) bool { return m.ID != nil && *m.ID == id })
}

func (c *client) request(method string, params object) message {
	c.serial++
	c.send(object{"id": c.serial, "method": method, "params": params})
	return c.reply(c.serial)
}

// at returns the parameters of a question about a position.
func (c *client) at(p protocol.Position) object {
	return object{"textDocument": object{"uri": c.uri}, "position": p, "range": protocol.Range{Start: p, End: p}}
}

// about asks of the place that "|" marks in a piece of the text.
func (c *client) about(method, place string, more object) message {
	params := c.at(c.place(place))
	for key, value := range more {
		params[key] = value
	}
	return c.request("textDocument/"+method, params)
}

func ask[R any](c *client, method, place string, more object) (result R) {
	c.Helper()
	m := c.about(method, place, more)
	require.Nil(c, m.Error)
	require.NoError(c, json.Unmarshal(m.Result, &result))
	return result
}

func (c *client) place(marked string) protocol.Position {
	at := strings.Index(c.text, strings.Replace(marked, "|", "", 1))
	require.GreaterOrEqual(c, at, 0, marked)
	return c.position(at + max(strings.Index(marked, "|"), 0))
}

func (c *client) position(offset int) protocol.Position {
	line := c.text[strings.LastIndexByte(c.text[:offset], '\n')+1 : offset]
	return protocol.Position{Line: uint32(strings.Count(c.text[:offset], "\n")), Character: uint32(len(utf16.Encode([]rune(line))))}
}

func (c *client) offset(p protocol.Position) int {
	lines := strings.SplitAfter(c.text, "\n")
	return len(strings.Join(lines[:p.Line], "")) + len(string(utf16.Decode(utf16.Encode([]rune(lines[p.Line]))[:p.Character])))
}

// show gives a range as "line text".
func (c *client) show(r protocol.Range) string {
	return fmt.Sprint(r.Start.Line+1, " ", c.text[c.offset(r.Start):c.offset(r.End)])
}

func (c *client) change(start, end int, text string) {
	c.serial++
	event := object{"range": protocol.Range{Start: c.position(start), End: c.position(end)}, "text": text}
	c.text = c.text[:start] + text + c.text[end:]
	c.notify("textDocument/didChange", object{"textDocument": object{"uri": c.uri, "version": c.serial}, "contentChanges": []object{event}})
}

func (c *client) replace(old, text string) {
	at := strings.Index(c.text, old)
	require.GreaterOrEqual(c, at, 0, old)
	c.change(at, at+len(old), text)
}

// diagnostics waits for the next ones of the latest version, which no request may follow, and gives each as "line text: message".
func (c *client) diagnostics() (list []string) {
	var p protocol.PublishDiagnosticsParams
	c.await(func(m message) bool {
		p = protocol.PublishDiagnosticsParams{}
		return json.Unmarshal(m.Params, &p) == nil && p.Version != nil && int(*p.Version) == c.serial
	})
	for _, d := range p.Diagnostics {
		list = append(list, c.show(d.Range)+": "+d.Message)
	}
	return list
}

// applied returns the text with edits, which are in order.
func (c *client) applied(edits []protocol.TextEdit) string {
	text := c.text
	for _, e := range slices.Backward(edits) {
		text = text[:c.offset(e.Range.Start)] + e.NewText + text[c.offset(e.Range.End):]
	}
	return text
}

func (c *client) places(method, place string) (list []string) {
	c.Helper()
	for _, l := range ask[[]protocol.Location](c, method, place, object{"context": object{"includeDeclaration": true}}) {
		list = append(list, c.show(l.Range))
	}
	return list
}

func (c *client) hover(place string) string {
	c.Helper()
	return ask[struct{ Contents protocol.MarkupContent }](c, "hover", place, nil).Contents.Value
}

func (c *client) completions(place string) (labels []string) {
	c.Helper()
	for _, item := range ask[[]struct{ Label string }](c, "completion", place, nil) {
		labels = append(labels, item.Label)
	}
	return labels
}
