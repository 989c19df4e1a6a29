package tablegen_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/load/tablegen"
	"github.com/gomlir/gomlir/mlir"
)

func load(t *testing.T, td string) (*tablegen.Set, *mlir.Context) {
	set, err := tablegen.Load(mlir.NewContext(funcs.Dialect), tablegen.File{Name: "test.json", JSON: oracle.TableGen(t, td)})
	require.NoError(t, err)
	plugins := mlir.Plugins{funcs.Dialect, mlir.AllowUnregistered}
	for _, d := range set.Dialects {
		plugins = append(plugins, d)
	}
	return set, mlir.NewContext(plugins)
}

// The figures are those of docs/loading.md.
var upstreamDialects = []struct {
	name, file  string
	ops, custom int
	types       string
}{
	{"shape", "Shape/IR/ShapeOps", 40, 33, "!shape.shape !shape.size !shape.witness !shape.value_shape tensor<?xindex>"},
	{"tosa", "Tosa/IR/TosaOps", 94, 77, "!tosa.shape<2> !tosa.shape<4>"},
	{"emitc", "EmitC/IR/EmitC", 49, 39, "!emitc.lvalue<i32> !emitc.ptr<i32> !emitc.array<4xi32> !emitc.lvalue<!emitc.ptr<i32>> !emitc.size_t"},
	{"async", "Async/IR/AsyncOps", 29, 24, "!async.token !async.value<f32> !async.group !async.coro.id !async.coro.handle !async.coro.state"},
}

const (
	commonTypes = `i32 f32 i1 i64 index tensor<2xf32> tensor<2xi32> tensor<2xi1> tensor<1xf32> tensor<1xi32> tensor<1xi8>
		tensor<2xi8> tensor<2x2xi32>
		tensor<2x2xf32> tensor<2x2x2xf32> tensor<2x2x2x2xf32> tensor<2x2x2x2x2xf32> tensor<2x2x2xf8E8M0FNU> tensor<2x2x2xf4E2M1FN>`
	commonAttrs = `unit|true|"text"|@f|f32|() -> ()|1 : i32|1 : i64|1 : index|1.0 : f32|[]|{}|dense<1> : tensor<2xindex>|` +
		`array<i32: 1>|array<i64: 1, 1>|array<i64: 1, 1, 1>|array<i64: 1, 1, 1, 1>|array<i64: 1, 1, 1, 1, 1, 1>`
)

// TestEveryUpstreamOp makes up instances of every op, and has mlir-opt read and print them without verifying.
// Both must print the same generic form, and where the op has a format here, the same custom form.
func TestEveryUpstreamOp(t *testing.T) {
	for _, d := range upstreamDialects {
		t.Run(d.name, func(t *testing.T) {
			t.Parallel()
			_, ctx := load(t, `include "mlir/Dialect/`+d.file+`.td"`)
			m := newMaker(t, ctx, d.types)
			var names, custom, generic []string
			formats := map[string]bool{}
			for info := range ctx.Dialect(d.name).Ops() {
				formats[info.Name()] = info.Def().Format != ""
				for _, full := range []bool{false, true} {
					module := m.instance(info, full)
					require.NotNil(t, module, "no instance of %s reads back", info.Name())
					names = append(names, info.Name())
					custom, generic = append(custom, unverified.String(module)), append(generic, genericForm.String(module))
				}
			}
			flags := []string{
				"--allow-unregistered-dialect", "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=false", "--mlir-print-assume-verified",
			}
			got, messages := oracle.OptEach(t, custom, append(flags, "--mlir-print-op-generic")...)
			assert.Empty(t, messages)
			var formatted, want []string
			for i, name := range names {
				assert.Equal(t, generic[i], strings.TrimSpace(got[i])+"\n", name)
				if formats[name] {
					formatted, want = append(formatted, generic[i]), append(want, custom[i])
				}
			}
			got, _ = oracle.OptEach(t, formatted, flags...)
			for i := range want {
				assert.Equal(t, unnamed(want[i]), unnamed(got[i]))
			}
			assert.Equal(t, [2]int{d.ops, d.custom}, [2]int{len(formats), len(want) / 2}, "ops, and those in custom syntax")

			program, err := os.ReadFile("testdata/" + d.name + ".mlir")
			require.NoError(t, err)
			module, err := asm.Parse(ctx, d.name+".mlir", string(program))
			require.NoError(t, err)
			assert.Equal(t, oracle.Run(t, "mlir-opt", string(program), "--mlir-print-op-generic"), genericForm.String(module)+"\n")
		})
	}
}

// unnamed drops the names of values, which C++ may choose.
func unnamed(text string) string { return valueName.ReplaceAllString(strings.TrimSpace(text), "%") }

var valueName = regexp.MustCompile(`%\w+`)

var unverified, genericForm = asm.PrintOptions{AssumeValid: true}, asm.PrintOptions{Generic: true}

// A maker makes ops from whichever of its types and attributes their definitions accept.
type maker struct {
	ctx   *mlir.Context
	types []mlir.Type
	attrs []mlir.Attribute
}

func newMaker(t *testing.T, ctx *mlir.Context, types string) *maker {
	m := &maker{ctx: ctx}
	for text := range strings.FieldsSeq(commonTypes + " " + types) {
		parsed, err := asm.ParseType(ctx, text)
		require.NoError(t, err)
		m.types = append(m.types, parsed)
	}
	for text := range strings.SplitSeq(commonAttrs, "|") {
		parsed, err := asm.ParseAttr(ctx, text)
		require.NoError(t, err)
		m.attrs = append(m.attrs, parsed)
	}
	return m
}

// instance returns a module with the op, which has all its optional parts or none. It tries each type as the
// preferred one until the op reads back the same, since formats leave out types that must agree.
func (m *maker) instance(info *mlir.OpInfo, full bool) *mlir.Op {
	for _, preferred := range m.types {
		b := mlir.NewBuilder(m.ctx)
		module := mlir.NewModule(b)
		b.Point = mlir.AtEnd(module.Body())
		host := b.Build(m.ctx.OpNamed("test.host"), &mlir.Parts{NumRegions: 1})
		b.Point = mlir.AtEnd(b.AddBlock(host.Region(0)))
		m.build(b, info, preferred, full)
		back, err := asm.ParseOptions{NoVerify: true}.Parse(m.ctx, "instance", unverified.String(module))
		if err == nil && (mlir.Equivalence{IgnoreLocations: true}).Equal(module.Op(), back) {
			return module.Op()
		}
	}
	return nil
}

func (m *maker) build(b *mlir.Builder, info *mlir.OpInfo, preferred mlir.Type, full bool) {
	def, block := info.Def(), b.Point.Block
	typesOf := func(f mlir.Field) []mlir.Type {
		choices := append([]mlir.Type{preferred}, m.types...)
		i := slices.IndexFunc(choices, func(t mlir.Type) bool { return f.Is == nil || f.Is.Accepts(t) })
		// Upstream cannot read the empty lists that it prints, unless they are in a group or in parentheses.
		if f.Variable() && !full &&
			(def.Format == "" || strings.ContainsAny(def.Format, "^[") || strings.Contains(def.Format, "functional-type")) {
			return nil
		}
		return choices[max(i, 0):][:1]
	}
	var parts mlir.Parts
	for _, f := range def.Operands {
		var group []*mlir.Value
		for _, t := range typesOf(f) {
			group = append(group, block.AddArg(t, mlir.Location{}))
		}
		parts.OperandGroups = append(parts.OperandGroups, group)
	}
	for _, f := range def.Results {
		parts.ResultGroups = append(parts.ResultGroups, typesOf(f))
	}
	for _, p := range def.Props {
		var value mlir.Attribute
		if enum := p.Kind().Enum; enum != nil && (full || p.Required()) {
			value = m.ctx.EnumAttr(p.Is, enum.Cases[len(enum.Cases)-1].Value)
		} else if i := slices.IndexFunc(m.attrs[1:], func(a mlir.Attribute) bool { return p.Check(a) == nil }); full || p.Required() {
			value = m.attrs[i+1]
		}
		parts.Props = append(parts.Props, value)
	}
	if slices.ContainsFunc(def.Regions, func(r mlir.RegionField) bool { return r.Variadic }) {
		parts.NumRegions = len(def.Regions) + 1 // a switch gets two cases
	}
	for range def.Successors {
		parts.Successors = append(parts.Successors, b.AddBlock(block.Region()))
	}
	for _, region := range b.Build(info, &parts).Regions() {
		inner := b.At(mlir.AtEnd(b.AddBlock(region)))
		if implicit, ok := mlir.TraitOf[mlir.ImplicitTerminator](region.Parent()); ok {
			m.build(inner, m.ctx.OpInfo(implicit.Def), preferred, false)
		} else {
			inner.Build(m.ctx.OpNamed("test.end"), new(mlir.Parts))
		}
	}
}
