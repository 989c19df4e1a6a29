package asm_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// manyAliases is a long run of definitions that use others from near and far. Extra has text to put before some.
func manyAliases(extra map[int]string) string {
	const n = 6000
	var text strings.Builder
	text.WriteString("#loc0 = loc(unknown)\n#a0 = 0\n")
	for i := 1; i < n; i++ {
		fmt.Fprintf(&text, "%s#loc%d = loc(callsite(\"f.c\":%[2]d:1 at #loc%d))\n#a%[2]d = [%[2]d, #a%[4]d]\n", extra[i], i, i/2, i-1-(i-1)%7*(i/9))
	}
	fmt.Fprintf(&text, "\"d.op\"() {a = #a40, b = #last} : () -> () loc(#loc%d)\n", n-1)
	return text.String()
}

func TestThreadsDoNotChangeAliases(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for name, c := range map[string]struct {
		extra map[int]string
		want  string
	}{
		"plain":            {map[int]string{4000: "#last = \"#a1 distinct[\"\n"}, `loc("f.c":5999:1)`},
		"on several lines": {map[int]string{3000: "#last = [\n#a1,\n#a2\n] // ]\n\n!t = i8 #u = !t\n"}, "b = [[1, 0], [2, [1, 0]]]"},
		"distinct": {
			map[int]string{900: "#p = distinct[7]<>\n", 2000: "#q = distinct [3]<>\n", 5000: "#last = [#q, #p, distinct[7]<>]\n"},
			"[distinct[0]<>, distinct[1]<>, distinct[1]<>]",
		},
		"an op between":    {map[int]string{3000: "\"d.op\"() {a = #a9} : () -> ()\n#last = 1\n"}, "b = 1"},
		"used too early":   {map[int]string{3000: "#last = #a3001\n"}, "in.mlir:6001:9: error: the alias '#a3001' is not defined"},
		"op uses it early": {map[int]string{3000: "\"d.op\"() {a = #a3001} : () -> ()\n#last = 1\n"}, "'#a3001' is not defined"},
		"defined twice":    {map[int]string{3000: "#last = 1\n#a3000 = 1\n"}, "in.mlir:6004:1: error: the alias '#a3000' is already defined"},
		"faults":           {map[int]string{2000: "#x = [1,\n", 3000: "#last = \"open\n", 4000: "#y = é\n"}, "no closing quote"},
	} {
		text := manyAliases(c.extra)
		read := func(ctx *mlir.Context) string {
			module, err := asm.ParseOptions{MaxErrors: 9}.Parse(ctx, "in.mlir", text)
			if err != nil {
				return err.Error()
			}
			return asm.PrintOptions{Locations: true}.String(module)
		}
		want := read(testContext(mlir.SingleThreaded))
		assert.Contains(t, want, c.want, name)
		assert.Equal(t, want, read(testContext()), name)
	}
}
