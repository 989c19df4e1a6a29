package lsp_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/sourcegraph/jsonrpc2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/tool"
)

func (c *client) refusal() int64 {
	return c.await(func(m message) bool { return m.Error != nil }).Error.Code
}

func TestTheLifeOfAServer(t *testing.T) {
	c := start(t)
	assert.EqualValues(t, -32002, c.request("textDocument/hover", nil).Error.Code)
	assert.Nil(t, c.request("initialize", nil).Error)
	assert.EqualValues(t, jsonrpc2.CodeMethodNotFound, c.request("other", nil).Error.Code)
	assert.Nil(t, c.request("shutdown", nil).Error)
	assert.EqualValues(t, jsonrpc2.CodeInvalidRequest, c.request("textDocument/hover", nil).Error.Code)
	c.notify("exit", nil)
	assert.Zero(t, <-c.exit)

	c = start(t)
	c.notify("exit", nil)
	assert.Equal(t, 1, <-c.exit)
}

func TestNoMessageEndsIt(t *testing.T) {
	c := open(t, "a.mlir", sample)
	for _, bad := range []struct {
		body string
		code int64
	}{
		{"", jsonrpc2.CodeParseError}, {"{", jsonrpc2.CodeParseError}, {strings.Repeat("[", 1<<20), jsonrpc2.CodeParseError},
		{"[]", jsonrpc2.CodeInvalidRequest}, {"null", jsonrpc2.CodeInvalidRequest}, {`{"id":{},"method":"x"}`, jsonrpc2.CodeInvalidRequest},
		{`{"id":9,"method":"textDocument/hover"}`, jsonrpc2.CodeInvalidParams},
		{`{"id":9,"method":"textDocument/hover","params":{"position":{"line":-1}}}`, jsonrpc2.CodeInvalidParams},
	} {
		c.sendRaw(bad.body)
		assert.Equal(t, bad.code, c.refusal(), "%.60s", bad.body)
	}
	c.sendRaw(`{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"b","text":"\ud800 \u0000"}}}`)
	c.sendRaw(`{"method":"textDocument/didChange","params":{"textDocument":{"uri":"b"},"contentChanges":[` +
		`{"range":{"start":{"line":9,"character":9},"end":{"line":0,"character":4294967295}},"text":"}"}]}}`)
	c.sendRaw(`{"method":"textDocument/didChange","params":{"textDocument":{"uri":"never opened"},"contentChanges":[{}]}}`)
	c.sendRaw(`{"method":"$/cancelRequest","params":7}`)
	assert.Equal(t, []string{"12 %r"}, c.places("definition", "return %|r"))
}

type blanks struct{}

func (blanks) Read(p []byte) (int, error) { return len(p), nil }

func TestAMessageOverTheLimitIsPassedOver(t *testing.T) {
	const length = 256<<20 + 1
	c := open(t, "a.mlir", sample)
	fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n", length)
	assert.Contains(t, string(c.await(func(m message) bool { return m.Method == "window/showMessage" }).Params), "the limit is 256 MiB")
	_, err := io.CopyN(c.in, blanks{}, length)
	require.NoError(t, err)
	assert.Equal(t, []string{"12 %r"}, c.places("definition", "return %|r"))
}

func TestDiagnosticsAreCapped(t *testing.T) {
	function := "func.func @f() {\n" + strings.Repeat("  arith.addi )\n", 150) + "  return\n}\n"
	assert.Len(t, open(t, "a.mlir", function).diagnostics(), 100)
	assert.Len(t, open(t, "a.mlir", strings.Repeat(function+"// -----\n", 11)).diagnostics(), 1000)
}

func TestTextThatIsNoMessage(t *testing.T) {
	var stderr strings.Builder
	assert.Equal(t, 1, tool.New("t").Run(t.Context(), tool.Streams{Stdin: strings.NewReader("hello\n\n"), Stderr: &stderr}, "lsp"))
	assert.Contains(t, stderr.String(), "lacks its Content-Length")
}

// ownDialect has one op, whose canonical pattern calls a function.
func ownDialect(pattern func()) *mlir.Dialect {
	def := &mlir.OpDef{Name: "own.op", Doc: "is a user's op.", Format: "attr-dict"}
	return &mlir.Dialect{Name: "own", Defs: &mlir.Definitions{Ops: []mlir.OpEntry{{Def: def}}}, Attach: func(r *mlir.Registry) {
		rewrite.DefineCanonical(r, rewrite.On("own", func(*rewrite.Rewriter, *mlir.Op) { pattern() }))
	}}
}

const ownText = "func.func @f() {\n  own.op\n  return\n}"

func TestAUsersDialectAndItsPanic(t *testing.T) {
	c := open(t, "a.mlir", ownText, ownDialect(func() { panic("oops") }))
	assert.ErrorContains(t, c.about("codeAction", "|own.op", nil).Error, "oops")
	assert.Contains(t, c.hover("|own.op"), "own.op is a user's op.")
}

func TestCancelling(t *testing.T) {
	started, release := make(chan bool), make(chan bool)
	c := open(t, "a.mlir", ownText, ownDialect(func() {
		started <- true
		<-release
	}))
	at := c.place("|own.op")
	params := object{"textDocument": object{"uri": c.uri}, "range": object{"start": at, "end": at}}
	for _, id := range []int{100, 101} { // The second would wait for ever if it were started.
		c.send(object{"id": id, "method": "textDocument/codeAction", "params": params})
	}
	<-started
	c.notify("$/cancelRequest", object{"id": 100})
	c.notify("$/cancelRequest", object{"id": 101})
	c.notify("other", nil) // which is read only once those are handled
	close(release)
	assert.EqualValues(t, -32800, c.reply(100).Error.Code)
	assert.EqualValues(t, -32800, c.reply(101).Error.Code)
	assert.Contains(t, c.hover("|own.op"), "own.op")
}
