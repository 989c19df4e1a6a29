package structured

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/internal/test/property"
	"github.com/gomlir/gomlir/interp"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

func TestMain(m *testing.M) { property.Main(m, 300) }

var (
	ir  = mlir.NewContext(standard.Plugins())
	opt = standard.Opt("opt")
)

func parse(t require.TestingT, text string) *mlir.Op {
	module, err := asm.Parse(ir, "in.mlir", text)
	require.NoError(t, err, text)
	return module
}

// optimize returns what opt prints for the text.
func optimize(ctx context.Context, t require.TestingT, text string, flags []string) string {
	var out, log strings.Builder
	code := opt.Run(ctx, tool.Streams{Stdin: strings.NewReader(text), Stdout: &out, Stderr: &log}, flags...)
	require.Zero(t, code, "%s\nfrom %s of\n%s", &log, flags, text)
	return out.String()
}

// An outcome is how a run of @main ended.
type outcome struct {
	results []interp.Typed
	leaks   int
	stop    *interp.Error
}

// limits are small, so that an endless loop or a growing stack stops a run at once.
var limits = interp.Limits{Steps: 200_000, Depth: 100, Memory: 1 << 16}

func run(module *mlir.Op, limits interp.Limits, args []any) (o outcome) {
	m := interp.New(module)
	m.Limits = limits
	results, err := m.Call("main", args...)
	o.stop, _ = errors.AsType[*interp.Error](err)
	if err == nil {
		o.results, o.leaks = results, len(m.Leaks(results...))
	}
	return o
}

func (o outcome) String() string {
	if o.stop != nil {
		return "stops: " + o.stop.Diagnostic.Message
	}
	texts := make([]string, len(o.results))
	for i, result := range o.results {
		texts[i] = result.String()
	}
	if o.leaks > 0 {
		texts = append(texts, fmt.Sprintf("and leaks %d", o.leaks))
	}
	return strings.Join(texts, ", ")
}
