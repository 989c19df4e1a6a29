package affinemap_test

import (
	"flag"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/mlir/affinemap"
)

var cases = flag.Int("cases", 1500, "random cases in each comparison with mlir-opt")

// mlirOpt returns what mlir-opt prints, whether or not it reports errors.
func mlirOpt(t *testing.T, src string, flags ...string) string {
	t.Helper()
	tool, err := exec.LookPath("mlir-opt-22")
	if err != nil {
		t.Skip("mlir-opt-22 is not installed")
	}
	cmd := exec.CommandContext(t.Context(), tool, append(flags, "--allow-unregistered-dialect", "--mlir-print-local-scope")...)
	cmd.Stdin = strings.NewReader(src)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NotEmpty(t, out, "%v: %s", err, &stderr)
	return string(out)
}

var attribute = regexp.MustCompile(`\{a = affine_(?:map|set)<(.*)>\}`)

// throughUpstream returns how mlir-opt prints each map or set.
func throughUpstream(t *testing.T, keyword string, texts []string, flags ...string) []string {
	t.Helper()
	var src strings.Builder
	for _, text := range texts {
		fmt.Fprintf(&src, "\"t.op\"() {a = %s<%s>} : () -> ()\n", keyword, text)
	}
	var printed []string
	for _, match := range attribute.FindAllStringSubmatch(mlirOpt(t, "func.func @f() {\n"+src.String()+"return\n}", flags...), -1) {
		printed = append(printed, match[1])
	}
	require.Len(t, printed, len(texts))
	return printed
}

func randomMaps(g *generator) []string {
	texts := make([]string, *cases)
	for i := range texts {
		texts[i] = header + " -> (" + g.result() + ")"
	}
	return texts
}

func TestMapsPrintAsUpstream(t *testing.T) {
	g := newGenerator(1)
	texts := randomMaps(g)
	g.constants = append(g.constants, "0", "-1", "-2", "-4")
	texts = append(texts, randomMaps(g)...)
	for _, e := range []string{
		"9223372036854775807 + 1", "9223372036854775807 * 2", "d0 * 4611686018427387904 * 4",
		"d0 + d1 * 4611686018427387904 * 2", "(-9223372036854775807 - 1) floordiv -1", "(-9223372036854775807 - 1) ceildiv -1",
		"(-9223372036854775807 - 1) mod 7", "-(-9223372036854775807 - 1)", "(-9223372036854775807 - 1) ceildiv 2",
	} {
		texts = append(texts, header+" -> ("+e+")")
	}
	for i, want := range throughUpstream(t, "affine_map", texts) {
		assert.Equal(t, want, mustMap(t, texts[i]).String(), texts[i])
	}
}

func TestSetsPrintAsUpstream(t *testing.T) {
	g := newGenerator(2)
	texts := make([]string, *cases/3)
	for i := range texts {
		texts[i] = fmt.Sprintf("%s : (%s %s %s, d0 >= 0)", header, g.result(), g.pick(">=", "<=", "=="), g.expr(g.IntN(2), false))
	}
	for i, want := range throughUpstream(t, "affine_set", texts) {
		s, _, err := affinemap.ParseSet(texts[i])
		require.NoError(t, err)
		assert.Equal(t, want, s.String(), texts[i])
	}
}

func TestSimplifyAsUpstream(t *testing.T) {
	for _, pure := range []bool{true, false} {
		g := newGenerator(3)
		g.pure = pure
		texts := randomMaps(g)
		wrong := 0
		for i, want := range throughUpstream(t, "affine_map", texts, "--affine-simplify-structures") {
			m := mustMap(t, texts[i])
			got := m.Simplify().String()
			if got != want && !pure && !agree(m, mustMap(t, want)) {
				wrong++ // see docs/compatibility.md
				continue
			}
			assert.Equal(t, want, got, m.String())
		}
		t.Logf("mlir-opt changed the value of %d of %d maps", wrong, len(texts))
		assert.Less(t, wrong, len(texts)/50)
	}
}

// TestRefusesAsUpstream damages valid text, and compares the verdicts.
func TestRefusesAsUpstream(t *testing.T) {
	g := newGenerator(4)
	tokens := strings.Fields("( ) [ ] , + - * mod floordiv ceildiv symbol i32 d0 d1 s0 x.y$ %0 1 0x1F 0x 1.5 " +
		"1e3 9223372036854775808 > < = -> : /")
	texts := make([]string, *cases)
	var src strings.Builder
	for i := range texts {
		text := strings.Fields(g.pick(
			"affine_map< ( d0 , d1 ) [ s0 ] -> ( d0 * s0 + 2 , - d1 mod 3 )", "affine_map< ( mod ) [ ] -> ( mod mod 2 )",
			"affine_map< ( d0 ) -> ( )",
			"affine_set< ( d0 ) [ s0 ] : ( d0 > = s0 , 1 = = d0 )", "affine_set< ( d0 ) : ( d0 < = 4 )", "affine_set< ( ) : ( )"))
		at := 1 + g.IntN(len(text)-1)
		text[at] = g.pick("", g.pick(tokens...), g.pick(tokens...)+g.pick("", " ")+text[at])
		texts[i] = strings.Join(text, " ") + ">"
		fmt.Fprintf(&src, "\"t.op\"() {a = %s} : () -> ()\n// -----\n", texts[i])
	}
	chunks := strings.Split(mlirOpt(t, src.String(), "--split-input-file"), "// -----")
	require.Len(t, chunks, len(texts)+1)
	for i, text := range texts {
		want := ""
		if match := attribute.FindStringSubmatch(chunks[i]); match != nil {
			want = match[1]
		}
		assert.Equal(t, want, reprint(text), text)
	}
}

// reprint returns the inside of a whole attribute, or "" if it is refused.
func reprint(attr string) string {
	keyword, src, _ := strings.Cut(attr, "<")
	if m, n, err := affinemap.ParseMap(src); keyword == "affine_map" && err == nil && strings.TrimSpace(src[n:]) == ">" {
		return m.String()
	}
	if s, n, err := affinemap.ParseSet(src); keyword == "affine_set" && err == nil && strings.TrimSpace(src[n:]) == ">" {
		return s.String()
	}
	return ""
}

// TestStridesAsUpstream reads the strides off the constants that mlir-opt folds
// the metadata of a memref to.
func TestStridesAsUpstream(t *testing.T) {
	g := newGenerator(5)
	var src strings.Builder
	var want []string
	for i := range *cases / 3 {
		g.divides = i%4 == 0
		layout := header + " -> (" + g.result() + ")"
		if i%10 == 0 {
			layout = "(d0, d1, d2) -> (d0, d1, d2)"
		}
		var shape []int64
		sizes := ""
		for range 3 {
			size := g.pick("?", "0", "1", "4", "7")
			n, err := strconv.ParseInt(size, 10, 64)
			if err != nil {
				n = affinemap.Dynamic
			}
			shape, sizes = append(shape, n), sizes+size+"x"
		}
		fmt.Fprintf(&src, `func.func @f(%%m: memref<%[1]sf32, affine_map<%[2]s>>) -> (index, index, index, index) {
			%%r:8 = memref.extract_strided_metadata %%m : memref<%[1]sf32, affine_map<%[2]s>> -> memref<f32>, index, index, index, index, index, index, index
			return %%r#5, %%r#6, %%r#7, %%r#1 : index, index, index, index
		}`+"\n// -----\n", sizes, layout)
		strides, offset, ok := mustMap(t, layout).Strides(shape)
		if !ok {
			want = append(want, "")
			continue
		}
		want = append(want, fmt.Sprint(append(strides, offset)))
	}
	inputs := strings.Split(src.String(), "// -----")
	chunks := strings.Split(mlirOpt(t, src.String(), "--split-input-file", "--canonicalize"), "// -----")
	require.Len(t, chunks, len(inputs))
	for i := range want {
		assert.Equal(t, returnedConstants(chunks[i]), want[i], inputs[i])
	}
}

var (
	returned = regexp.MustCompile(`return (.*) :`)
	constant = regexp.MustCompile(`^%c(-?\d+)`)
)

func returnedConstants(function string) string {
	match := returned.FindStringSubmatch(function)
	if match == nil {
		return ""
	}
	var values []string
	for name := range strings.SplitSeq(match[1], ", ") {
		value := strconv.FormatInt(affinemap.Dynamic, 10)
		if digits := constant.FindStringSubmatch(name); digits != nil {
			value = digits[1]
		}
		values = append(values, value)
	}
	return fmt.Sprint(values)
}
