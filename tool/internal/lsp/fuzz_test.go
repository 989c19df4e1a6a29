package lsp_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

var questions = strings.Fields(`definition references documentHighlight prepareRename rename hover completion documentSymbol foldingRange
	semanticTokens/full semanticTokens/range formatting codeAction`)

const sampleOfLoops = `#map = affine_map<(d0) -> (d0)>
func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  affine.for %i = 0 to 4 { %v = affine.load %m[%i] : memref<4xf32> } loc(#place)
  %r = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel"]} outs(%t : tensor<4xf32>) {
  ^bb0(%x: f32):
    %k = arith.constant 1.0 : f32
    %y = arith.mulf %x, %k : f32
    linalg.yield %y : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}
#place = loc("a.c":1:2)
// -----
llvm.mlir.global @g(dense_resource<blob> : tensor<1xi8>) : !llvm.array<1 x i8>
llvm.func @h(%s: !llvm.struct<"s", (i32)>) { %p = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return }
{-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}
`

// FuzzSession opens a text, types into it and asks about it, and then sends any message. Nothing may panic.
func FuzzSession(f *testing.F) {
	const message = `{"id":"a","method":"textDocument/rename","params":{"textDocument":{"uri":"file:///a.mlir"},` +
		`"position":{"line":2,"character":14},"newName":"x"}}`
	const change = `{"method":"textDocument/didChange","params":{"textDocument":{"uri":"file:///a.mlir","version":0},` +
		`"contentChanges":[{"range":{"start":{"line":1,"character":2},"end":{"line":3,"character":0}},"text":"}\r\n"}]}}`
	for i, text := range []string{sample, sampleOfLoops, sampleRules} {
		for question := range byte(len(questions)) {
			f.Add(text, text == sampleRules, "%x {\n\"@😀^b:", []byte{byte(i), 20 * question, question % 3, 2, question, 1, 9, 0, 0, 12},
				[]string{message, change}[question%2])
		}
	}
	f.Fuzz(func(t *testing.T, text string, isRules bool, typed string, steps []byte, body string) {
		session(t, text, isRules, typed, steps, body)
	})
}

// session takes five bytes for a step: two for a place, how much to delete there, how much to type, and which question to ask.
func session(t testing.TB, text string, isRules bool, typed string, steps []byte, body string) {
	clean := func(s string) string { return strings.ReplaceAll(strings.ToValidUTF8(s, "?"), "\r", " ") }
	text, typed = clean(text), clean(typed)
	boundary := func(s string, at int) int {
		for at < len(s) && !utf8.RuneStart(s[at]) {
			at++
		}
		return min(at, len(s))
	}
	name := "a.mlir"
	if isRules {
		name = "a.rules"
	}
	c := &client{TB: t, uri: "file:///" + name, text: text}
	var input strings.Builder
	c.in = &input
	c.send(object{"id": 0, "method": "initialize"})
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri, "text": text}})
	for steps = steps[:min(len(steps), 40)]; len(steps) >= 5; steps = steps[5:] {
		at := boundary(c.text, (int(steps[0])<<8|int(steps[1]))%(len(c.text)+1))
		n := boundary(typed, int(steps[3]))
		c.change(at, boundary(c.text, at+int(steps[2])), typed[:n])
		typed = typed[n:]
		params := c.at(c.position(at))
		params["newName"] = "renamed"
		c.send(object{"id": c.serial, "method": "textDocument/" + questions[int(steps[4])%len(questions)], "params": params})
	}
	if strings.Contains(c.text+text+body, "include") {
		return // which would read any file
	}
	c.sendRaw(body)
	var output, stderr strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(input.String()), Stdout: &output, Stderr: &stderr}
	if standard.New("test").Run(t.Context(), streams, "lsp", "--solver=none") != 0 {
		require.Contains(t, stderr.String(), "said to exit")
	}
	for _, sign := range []string{"internal error", "runtime error", "cannot read this"} {
		if at := strings.Index(output.String(), sign); at >= 0 {
			t.Fatalf("%.200s\nin\n%s", output.String()[at:], c.text)
		}
	}
	for id := range c.serial + 1 {
		require.Contains(t, output.String(), fmt.Sprintf(`{"id":%d,`, id))
	}

	// Going on after errors finds some just if stopping at the first does.
	parse := func(maxErrors int) error {
		ctx := mlir.NewContext(standard.Plugins(), mlir.AllowUnregistered)
		_, err := asm.ParseOptions{MaxErrors: maxErrors}.Parse(ctx, name, c.text)
		return err
	}
	require.Equal(t, parse(0) == nil, parse(100) == nil, c.text)
}
