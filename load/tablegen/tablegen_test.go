package tablegen_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/load/tablegen"
	"github.com/gomlir/gomlir/mlir"
)

func read(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(data)
}

func TestLoad(t *testing.T) {
	set, ctx := load(t, read(t, "pen.td"))
	program := read(t, "pen.mlir")
	module, err := asm.Parse(ctx, "pen.mlir", program)
	require.NoError(t, err)
	assert.Equal(t, program, asm.PrintOptions{}.String(module))
	assert.Equal(t, []tablegen.Gap{
		{"!pen.path", "its syntax and parameters"},
		{"pen.fill", "the condition isClosed($_self)"},
		{"pen.fill", "its syntax, for custom<Path>"},
		{"pen.line", "its verifier"},
	}, set.Gaps)

	var removable []string
	for op := range module.Walk() {
		if mlir.IsRemovable(op) {
			removable = append(removable, op.Name())
		}
	}
	assert.Equal(t, []string{"pen.pick"}, removable)

	for _, c := range [][3]string{
		{"width 2", "width 0", "positive"},
		{"tensor<2xf32>", "tensor<2xf64>", "1D tensor of 32-bit float or 32-bit signless integer values"},
		{"tensor<2xf32>", "tensor<2x2xf32>", "1D tensor"},
		{"<round>", "<square>", "flat"},
	} {
		_, err := asm.Parse(ctx, "pen.mlir", strings.ReplaceAll(program, c[0], c[1]))
		assert.ErrorContains(t, err, c[2])
	}
}

func TestFilesMayOverlapAndBuildOnKnownDialects(t *testing.T) {
	first := oracle.TableGen(t, read(t, "pen.td"))
	second := oracle.TableGen(t, read(t, "pen.td")+`
		def Ink_Dialect : Dialect { let name = "ink"; }
		def Ink_DryOp : Op<Ink_Dialect, "dry"> { let arguments = (ins Pen_Canvas:$canvas); }`)
	both, err := tablegen.Load(mlir.NewContext(), tablegen.File{JSON: second}, tablegen.File{JSON: first})
	require.NoError(t, err)
	require.Len(t, both.Dialects, 2)
	pen := both.Dialects[1]
	ink, err := tablegen.Load(mlir.NewContext(pen), tablegen.File{JSON: second})
	require.NoError(t, err)
	require.Len(t, ink.Dialects, 1)
	assert.Same(t, pen.Defs.Types[0].Def, ink.Dialects[0].Defs.Ops[0].Def.Operands[0].Is)
}

func TestBadFiles(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"a\": ]":       "bad.json:2:8: error: this is not the output of llvm-tblgen --dump-json",
		`{"a": 1}`:            "bad.json:1:1: error: this is not",
		`{"!instanceof": {}}`: "defines nothing",
		`{"!instanceof": {"Op": ["A"]}, "D": {"name": "d"}, "T": {"traits": [{"def": "T"}, {"def": "T"}]},
		  "A": {"!locs": ["a.td:3"], "opDialect": {"def": "D"}, "opName": "a",
		    "traits": [{"def": "T"}]}}`: "a.td:3:1: error: d.a: its records refer to each other",
	} {
		_, err := tablegen.Load(mlir.NewContext(), tablegen.File{Name: "bad.json", JSON: []byte(text)})
		assert.ErrorContains(t, err, want)
	}
}

// TestDamagedFiles points references at other records. Loading may fail, but never panics or hangs.
func TestDamagedFiles(t *testing.T) {
	dump := oracle.TableGen(t, read(t, "pen.td"))
	refs := regexp.MustCompile(`"def":"\w+"`).FindAll(dump, -1)
	random, loaded := rand.New(rand.NewPCG(1, 1)), 0
	for range 8 {
		damaged := regexp.MustCompile(`"def":"\w+"`).ReplaceAllFunc(slices.Clone(dump), func(ref []byte) []byte {
			if random.IntN(8) == 0 {
				return refs[random.IntN(len(refs))]
			}
			return ref
		})
		if _, err := tablegen.Load(mlir.NewContext(), tablegen.File{JSON: damaged}); err == nil {
			loaded++
		}
	}
	assert.Positive(t, loaded)
}

func ExampleLoad() {
	// This is as much as Load needs of what llvm-tblgen --dump-json writes.
	const dump = `{
		"!instanceof": {"Op": ["Bell_RingOp"]},
		"Bell_Dialect": {"name": "bell"},
		"Bell_RingOp": {"opDialect": {"def": "Bell_Dialect"}, "opName": "ring", "assemblyFormat": "attr-dict", "hasFolder": 1}
	}`
	set, err := tablegen.Load(mlir.NewContext(), tablegen.File{Name: "bell.json", JSON: []byte(dump)})
	if err != nil {
		panic(err)
	}
	module, _ := asm.Parse(mlir.NewContext(set.Dialects[0]), "song.mlir", `"bell.ring"() : () -> ()`)
	fmt.Println(module, set.Gaps)
	// Output:
	// module {
	//   bell.ring
	// } [{bell.ring its folder}]
}
