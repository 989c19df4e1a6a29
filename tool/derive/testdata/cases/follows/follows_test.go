package follows

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

func numbers(source *rand.Rand) []float64 {
	x := make([]float64, 6)
	for i := range x {
		x[i] = 2*source.Float64() - 1
	}
	return x
}

// slope is the derivative of f in the direction v, by central differences.
func slope(f func([]float64) float64, x, v []float64) float64 {
	const step = 1e-6
	at := func(t float64) float64 {
		moved := slices.Clone(x)
		for i := range moved {
			moved[i] += t * v[i]
		}
		return f(moved)
	}
	return (at(step) - at(-step)) / (2 * step)
}

func check(
	t *testing.T, name string, f func(x []float64) float64, grad func(x, dx []float64) float64,
	tangent func(x, dx []float64) (float64, float64), hvp func(x, v, hx []float64) float64,
) {
	near := func(what string, got, want float64) {
		if !(math.Abs(got-want) <= 1e-6*(1+math.Abs(want))) {
			t.Errorf("%s: %s is %v, not %v", name, what, got, want)
		}
	}
	source := rand.New(rand.NewPCG(3, 4))
	for range 5 {
		x, v, start := numbers(source), numbers(source), numbers(source)
		wantAfter, after, dx, hx := slices.Clone(x), slices.Clone(x), slices.Clone(start), slices.Clone(start)
		want := f(wantAfter)
		near("the gradient's value", grad(after, dx), want)
		near("the product's value", hvp(slices.Clone(x), slices.Clone(v), hx), want)
		value, along := tangent(slices.Clone(x), slices.Clone(v))
		near("the tangent's value", value, want)
		near("the tangent", along, slope(f, x, v))
		for i := range x {
			axis := make([]float64, len(x))
			axis[i] = 1
			near("an input afterwards", after[i], wantAfter[i])
			near("the gradient", dx[i]-start[i], slope(f, x, axis))
			near("the product", hx[i]-start[i], slope(func(x []float64) float64 {
				dx := make([]float64, len(x))
				grad(x, dx)
				return dx[i]
			}, x, v))
		}
	}
}

func TestAgainstDifferences(t *testing.T) {
	check(t, "Closures", Closures, ClosuresGrad, ClosuresTangent, ClosuresHVP)
	check(t, "Iterators", Iterators, IteratorsGrad, IteratorsTangent, IteratorsHVP)
	check(t, "Defers", Defers, DefersGrad, DefersTangent, DefersHVP)
	check(t, "Heap", Heap, HeapGrad, HeapTangent, HeapHVP)
	check(t, "Sorts", Sorts, SortsGrad, SortsTangent, SortsHVP)
	check(t, "Foreign", Foreign, ForeignGrad, ForeignTangent, ForeignHVP)
	check(t, "Tables", Tables, TablesGrad, TablesTangent, TablesHVP)
	check(t, "TypeSwitch", TypeSwitch, TypeSwitchGrad, TypeSwitchTangent, TypeSwitchHVP)
	check(t, "Prints", Prints, PrintsGrad, PrintsTangent, PrintsHVP)
	check(t, "Rules", Rules, RulesGrad, RulesTangent, RulesHVP)
	check(t, "Overwrites", Overwrites, OverwritesGrad, OverwritesTangent, OverwritesHVP)
	check(t, "Appends", Appends, AppendsGrad, AppendsTangent, AppendsHVP)
	check(t, "Arrays", Arrays, ArraysGrad, ArraysTangent, ArraysHVP)
	check(t, "Tree", Tree, TreeGrad, TreeTangent, TreeHVP)
	check(t, "Maps", Maps, MapsGrad, MapsTangent, MapsHVP)
	check(t, "Workspace", Workspace, WorkspaceGrad, WorkspaceTangent, WorkspaceHVP)
	check(t, "Pooled", Pooled, PooledGrad, PooledTangent, PooledHVP)
	check(t, "MaybeConstant", MaybeConstant, MaybeConstantGrad, MaybeConstantTangent, MaybeConstantHVP)
	check(t, "Special", Special, SpecialGrad, SpecialTangent, SpecialHVP)
	check(t, "Complex", Complex, ComplexGrad, ComplexTangent, ComplexHVP)
	check(t, "Integers", Integers, IntegersGrad, IntegersTangent, IntegersHVP)
	check(t, "LateReads", LateReads, LateReadsGrad, LateReadsTangent, LateReadsHVP)
	check(t, "Gotos", Gotos, GotosGrad, GotosTangent, GotosHVP)
}

func equal(t *testing.T, got, want []any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestInactive(t *testing.T) {
	value, da, db := FrozenGrad(2, 3)
	equal(t, []any{value, da, db}, []any{8.0, 4.0, 0.0})
}

func TestReceiver(t *testing.T) {
	m := &model{[][]float64{{2}, {3}}, 5, []int{0}, map[string]float64{"gain": 7}}
	dm := &model{weights: [][]float64{{1}, {1}}, bias: 1, extra: map[string]float64{}}
	value, dat, err := m.lossGrad(dm, point{1, 2}, []float64{1})
	equal(t, []any{value, dat, err, m.bias}, []any{210.0, point{210, 105}, nil, 15.0})
	equal(t, []any{*dm}, []any{model{weights: [][]float64{{1}, {71}}, bias: 43, extra: map[string]float64{"gain": 30}}})
}

func TestIntegersThatChangeUnderAnotherName(t *testing.T) {
	dm := &model{weights: [][]float64{{0, 0, 0}}}
	relabelGrad(&model{weights: [][]float64{{2, 3, 4}}, bias: 5, labels: []int{0}}, dm)
	equal(t, []any{dm.weights, dm.bias}, []any{[][]float64{{5, 5, 0}}, 5.0})
}

func TestTangentsOfMemory(t *testing.T) {
	dstate := []float64{1, 0}
	value, dvalue := stepTangent([]float64{2, 3}, dstate, 5, 1)
	equal(t, []any{value, dvalue, dstate}, []any{[]float64{30}, []float64{21}, []float64{7, 0}})
}

func TestNoAllocations(t *testing.T) {
	x, dx := make([]float64, 100), make([]float64, 100)
	if n := testing.AllocsPerRun(100, func() { TemporariesGrad(x, dx, 20) }); n > 0 {
		t.Errorf("a gradient allocates %v times", n)
	}
}

func TestShadowThatIsTheValue(t *testing.T) {
	m := &model{[][]float64{{2}, {3}}, 5, []int{0}, nil}
	for _, call := range []func(){
		func() { TemporariesGrad(m.weights[0], m.weights[0], 1) },
		func() { m.lossGrad(&model{weights: m.weights}, point{}, []float64{1}) },
	} {
		func() {
			defer func() { equal(t, []any{recover() != nil}, []any{true}) }()
			call()
		}()
	}
}
