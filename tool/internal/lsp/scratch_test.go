package lsp_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
	"os"
	"runtime/debug"
	"testing"
)

func BenchmarkScratch(b *testing.B) {
	debug.SetGCPercent(-1)
	t, _ := os.ReadFile("/root/.cache/gomlir-check/sqlite-O1.mlir")
	s, _ := json.Marshal(string(t))
	in := ""
	for _, m := range []string{`{"id":1,"method":"initialize"}`, `{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"a","text":` + string(s) + `}}}`} {
		in += fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(m), m)
	}
	d := []byte(in)
	for b.Loop() {
		standard.New("x").Run(b.Context(), tool.Streams{Stdin: bytes.NewReader(d)}, "lsp")
	}
}
