package gputorocdl_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/dialects/amdgpu/chipset"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/lower"
	"github.com/gomlir/gomlir/lower/gputorocdl"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool/standard"
)

var allVariants = flag.Bool("all-variants", false, "have TestSweep compile every variant on every chipset, which is slow")

// neverLowered matches the ops and templates that no chipset accepts.
var neverLowered = regexp.MustCompile(`gpu\.cluster_|rocdl\.exp |vector\.(vscale|print)|gpu\.kernel|mfma\S* %a :`)

// TestSweep checks that llc compiles whatever is not refused. Each chipset gets every op of its own dialects and a share of
// the others, each in a variant that it accepts. Which one is a seeded choice that differs between chipsets.
func TestSweep(t *testing.T) {
	oracle.Path(t, "llc")
	ctx := mlir.NewContext(standard.Plugins())
	var groups [][]variant
	for _, template := range sweepTemplates(t) {
		groups = append(groups, variantsOf(t, ctx, template)...)
	}
	accepted := make([]atomic.Bool, len(groups))
	t.Run("on", func(t *testing.T) {
		for c, chip := range chipset.All() {
			t.Run(chip.String(), func(t *testing.T) {
				t.Parallel()
				var batch []string
				random := rand.New(rand.NewPCG(uint64(c), 0))
				for g, group := range groups {
					if chosen := choose(t, ctx, chip, group, random, c+g); len(chosen) > 0 {
						batch = append(batch, chosen...)
						accepted[g].Store(true)
					}
				}
				compile(t, ctx, chip, batch)
			})
		}
	})
	for g, group := range groups {
		assert.True(t, accepted[g].Load() || neverLowered.MatchString(group[0].source), "no chipset accepts %s", group[0].source)
	}
}

// choose returns the device code by which a chip tests a group. Turn decides which chips get the ops that any target has.
func choose(t *testing.T, ctx *mlir.Context, chip chipset.Version, group []variant, random *rand.Rand, turn int) (chosen []string) {
	const shares = 3
	if !*allVariants && turn%shares != 0 && !ownOp.MatchString(group[0].source) {
		return nil
	}
	for _, i := range random.Perm(len(group)) {
		forms := group[i].forms
		if !*allVariants {
			forms = forms[random.IntN(len(forms)):][:1]
		}
		for _, code := range forms {
			if accepts(t, ctx, chip, code) {
				chosen = append(chosen, code)
			}
		}
		if !*allVariants && len(chosen) > 0 {
			break
		}
	}
	return chosen
}

// verdicts remembers whether code is accepted, for all the chips that have the same features.
var verdicts sync.Map

func accepts(t *testing.T, ctx *mlir.Context, chip chipset.Version, code string) bool {
	key := struct {
		features chipset.Feature
		code     string
	}{chip.Features(), code}
	if verdict, known := verdicts.Load(key); known {
		return verdict.(bool)
	}
	_, err := lowerDevice(ctx, chip, code)
	if err != nil {
		require.Regexp(t, located, err.Error(), code)
	}
	verdicts.Store(key, err == nil)
	return err == nil
}

var (
	ownOp   = regexp.MustCompile(`(gpu|rocdl)\.`)
	located = regexp.MustCompile(`^device\.mlir:\d+:\d+: error: `)
	culprit = regexp.MustCompile(`(?:on function '@|In function: )f(\d+)_`)
)

func lowerDevice(ctx *mlir.Context, chip chipset.Version, code string) (*mlir.Op, error) {
	module, err := parseDevice(ctx, code)
	if err != nil {
		return nil, err
	}
	return module, pass.Apply(module, lower.ToAMDGPU.With(chipset.Option.Is(chip.String()), gputorocdl.RuntimeOption.Is(gputorocdl.HIP)))
}

func exportDevice(t *testing.T, ctx *mlir.Context, chip chipset.Version, code string) string {
	t.Helper()
	module, err := lowerDevice(ctx, chip, code)
	require.NoError(t, err)
	var ir strings.Builder
	require.NoError(t, llvmir.Export(&ir, module))
	return ir.String()
}

// compile gives all the pieces of device code to one run of llc.
func compile(t *testing.T, ctx *mlir.Context, chip chipset.Version, batch []string) {
	var code strings.Builder
	for i, piece := range batch {
		fmt.Fprintln(&code, strings.ReplaceAll(piece, "@f", fmt.Sprintf("@f%d_", i)))
	}
	_, messages, err := oracle.Try(t, "llc", exportDevice(t, ctx, chip, code.String()), "-mcpu="+chip.String(), "-filetype=obj")
	if err == nil {
		return
	}
	if match := culprit.FindStringSubmatch(messages); match != nil {
		i, _ := strconv.Atoi(match[1])
		messages += batch[i]
	}
	t.Errorf("llc: %v\n%s", err, messages)
}
