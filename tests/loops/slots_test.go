package loops

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// slotProgram returns a @main that reads and writes three slots in nested ops of scf, before and after a branch.
func slotProgram(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 2)), refs: []string{"%a", "%b", "%c"}}
	g.line("func.func @main(%%n: index, %%m: index) -> (index, index, index) {")
	g.line("%%one = arith.constant 1 : index\n%%three = arith.constant 3 : index")
	for _, ref := range g.refs {
		g.line("%s = memref.alloca() : memref<index>\nmemref.store %%n, %[1]s[] : memref<index>", ref)
	}
	g.slotOps(3)
	g.line("cf.cond_br %s, ^arm, ^end\n^arm:", g.condition())
	g.slotOps(2)
	g.line("cf.br ^end\n^end:")
	g.slotOps(2)
	g.line("return %s, %s, %s : index, index, index\n}", g.read("%a"), g.read("%b"), g.read("%c"))
	return g.text.String()
}

func (g *generator) read(ref string) string { return g.define("memref.load %s[] : memref<index>", ref) }

func (g *generator) write(value string) {
	g.line("memref.store %s, %s[] : memref<index>", value, g.pick(g.refs...))
}

func (g *generator) choice() string {
	return g.define("arith.remui %s, %%three : index", g.read(g.pick(g.refs...)))
}

func (g *generator) condition() string {
	return g.define("arith.cmpi ne, %s, %%one : index", g.choice())
}

func (g *generator) slotOps(depth int) {
	for range g.IntN(3) + min(depth, 1) {
		if depth > 0 && g.IntN(3) > 0 {
			g.slotRegions(depth - 1)
		} else if value := g.read(g.pick(g.refs...)); g.IntN(4) == 0 {
			g.write(value)
		} else {
			scaled := g.define("arith.muli %s, %%three : index", value)
			g.write(g.define("arith.addi %s, %s : index", scaled, g.pick("%one", "%m", g.read(g.pick(g.refs...)))))
		}
	}
}

func (g *generator) slotRegions(depth int) {
	region := func(end string) {
		g.slotOps(depth)
		g.line("%s", end)
	}
	switch g.IntN(6) {
	case 0:
		g.line("scf.if %s {", g.condition())
		region("}")
	case 1:
		result := g.define("scf.if %s -> index {", g.condition())
		region("scf.yield %m : index\n} else {")
		region("scf.yield " + g.read(g.pick(g.refs...)) + " : index\n}")
		g.write(result)
	case 2:
		counter, carried := g.name(), g.name()
		result := g.define("scf.for %s = %%m to %%three step %%one iter_args(%s = %%n) -> index {", counter, carried)
		g.write(carried)
		region("scf.yield " + counter + " : index\n}")
		g.write(result)
	case 3:
		before, after := g.name(), g.name()
		g.define("scf.while (%s = %%m) : (index) -> index {", before)
		more := g.define("arith.cmpi slt, %s, %%three : index", before)
		region("scf.condition(" + more + ") " + before + " : index\n} do {\n^next(" + after + ": index):")
		region("scf.yield " + g.define("arith.addi %s, %%one : index", after) + " : index\n}")
	case 4:
		g.line("scf.index_switch %s\ncase 0 {", g.choice())
		region("scf.yield\n}\ndefault {")
		region("scf.yield\n}")
	default:
		g.line("scf.execute_region {")
		region("scf.yield\n}")
	}
}

func TestMem2RegThroughRegions(t *testing.T) {
	arguments := [][2]int64{{6, 0}, {5, 2}, {1, 3}}
	for seed := range *programs {
		text := slotProgram(seed)
		want, promoted := outcomes(t, text, arguments), optimize(t, text, "--mem2reg=through-regions")
		require.NotContains(t, want, "", text)
		require.NotContains(t, promoted, "memref")
		requireSame(t, want, text, promoted, arguments)
	}
}

func TestMem2RegKeepsWhatThreadsShare(t *testing.T) {
	require.Contains(t, optimize(t, `func.func @f(%n: index) -> index {
  %slot = memref.alloca() : memref<index>
  scf.forall (%i) in (%n) {
    memref.store %i, %slot[] : memref<index>
  }
  %last = memref.load %slot[] : memref<index>
  return %last : index
}`, "--mem2reg=through-regions"), "alloca")
}
