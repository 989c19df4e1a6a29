package patterns_test

import (
	"fmt"
	"log"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/arith/eval"
	"github.com/gomlir/gomlir/dialects/funcs"
	"github.com/gomlir/gomlir/dialects/pdl/patterns"
	"github.com/gomlir/gomlir/internal/test/irtest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/mlirtest"
	"github.com/gomlir/gomlir/rewrite"
	"github.com/gomlir/gomlir/rewrite/rules"
	"github.com/gomlir/gomlir/tool"
)

func Example() {
	isWide := patterns.NativeConstraint("is_wide", func(args []patterns.Entity) ([]patterns.Entity, bool) {
		return nil, mlir.BitWidth(args[0].Values[0].Type()) > 32
	})
	ctx := mlir.NewContext(patterns.Plugin, isWide, funcs.Dialect, mlir.AllowUnregistered)
	file, err := rules.Parse(ctx, "widen.mlir", `
		pdl.pattern @needless : benefit(1) {
		  %x = operand
		  %types = types
		  apply_native_constraint "is_wide"(%x : !pdl.value)
		  %op = operation "my.widen"(%x : !pdl.value) -> (%types : !pdl.range<type>)
		  rewrite %op { replace %op with(%x : !pdl.value) }
		}`)
	if err != nil {
		log.Fatal(err)
	}
	module, _ := asm.Parse(ctx, "in.mlir", `
		func.func @f(%x: i64) -> i64 {
		  %y = "my.widen"(%x) : (i64) -> i64
		  return %y : i64
		}`)
	fmt.Println(rewrite.Apply(module, file.Patterns(nil)...), module)
	// Output:
	// <nil> module {
	//   func.func @f(%arg0: i64) -> i64 {
	//     return %arg0 : i64
	//   }
	// }
}

func TestFiles(t *testing.T) {
	mlirtest.RunFiles(t, tool.New("gomlir", patterns.Plugin, eval.Plugin, funcs.Dialect), "testdata/use.mlir")
}

var natives = mlir.Plugins{
	patterns.Plugin,
	patterns.NativeConstraint("half", func(args []patterns.Entity) ([]patterns.Entity, bool) {
		n := mlir.IntValue(args[1].Attr)
		return []patterns.Entity{{Attr: args[0].Op.Context().IntAttr(mlir.I64, n/2)}}, n%2 == 0
	}),
	patterns.NativeRewrite("forward", func(r *rewrite.Rewriter, args []patterns.Entity) []patterns.Entity {
		r.Replace(args[0].Op, args[1].Values...)
		return nil
	}),
}

var shorthand = strings.NewReplacer(";", "\n", "!v", "!pdl.value", "!V", "!pdl.range<value>", "!T", "!pdl.range<type>", "!t", "!pdl.type")

func pattern(body string) string {
	return shorthand.Replace("pdl.pattern @p : benefit(1) { %ts = types; %x = operand;" + body + "}")
}

func function(body string) string {
	return "func.func @f(%x: i8, %y: i8) -> i8 {\n" + shorthand.Replace(body) + "\nreturn %r : i8\n}"
}

func TestPatterns(t *testing.T) {
	const root = `%op = operation "d.a"(%x : !v) -> (%ts : !T);`
	const unary = `%r = "d.a"(%x) {n = 6} : (i8) -> i8`
	for name, c := range map[string]struct{ pattern, before, after, reason string }{
		"a range in the middle": {
			pattern: `%xs = operands; %z = operand; %op = operation "d.a"(%x, %xs, %z : !v, !V, !v) -> (%ts : !T);` +
				`rewrite %op { %all = range %z, %xs : !v, !V; %new = operation "d.b"(%all : !V); replace %op with %new }`,
			before: `%r = "d.a"(%x, %x, %x, %y) : (i8, i8, i8, i8) -> i8`, after: `%r = "d.b"(%y, %x, %x) : (i8, i8, i8) -> i8`,
		},
		"a constraint with a result": {
			pattern: `%n = attribute; %op = operation "d.a"(%x : !v) {"n" = %n} -> (%ts : !T);` +
				`%h = apply_native_constraint "half"(%op, %n : !pdl.operation, !pdl.attribute) : !pdl.attribute;` +
				`rewrite %op { %new = operation "d.a"(%x : !v) {"n" = %h} -> (%ts : !T); replace %op with %new }`,
			before: unary, after: `%r = "d.a"(%x) {n = 3} : (i8) -> i8`, reason: "does not hold",
		},
		"a native rewrite": {
			pattern: root + `rewrite %op with "forward"(%x : !v)`,
			before:  `%t = "d.a"(%x) : (i8) -> i8; %r = arith.addi %t, %y : i8`, after: `%r = arith.addi %x, %y : i8`,
		},
		"a second root": {
			pattern: root + `%other = operation "d.b"(%x : !v) -> (%ts : !T); rewrite %op { replace %op with %other }`,
			before:  `%b = "d.b"(%x) : (i8) -> i8; %c = "d.b"(%y) : (i8) -> i8;` + unary,
			after:   `%r = "d.b"(%x) : (i8) -> i8; %c = "d.b"(%y) : (i8) -> i8`,
		},
		"a second root that comes too late": {
			pattern: root + `%other = operation "d.b"(%x : !v) -> (%ts : !T); rewrite %op { replace %op with %other }`,
			before:  unary + `; "d.use"(%r) : (i8) -> (); %b = "d.b"(%x) : (i8) -> i8`, reason: "would leave 'd.use' without an operand",
		},
		"a new terminator": {
			pattern: root + `%v = result 0 of %op; %end = operation "d.yield"(%v : !v);` +
				`rewrite %end { %new = operation "scf.yield"(%x : !v); replace %end with %new }`,
			before: `%r = scf.execute_region -> i8 {; %a = "d.a"(%x) : (i8) -> i8; "d.yield"(%a) : (i8) -> ();}`,
			after:  `%r = scf.execute_region -> i8 {; %a = "d.a"(%x) : (i8) -> i8; scf.yield %x : i8;}`,
		},
		"erasing a terminator": {
			pattern: `%end = operation "func.return"(%x : !v) -> (%ts : !T); rewrite %end { erase %end }`,
			before:  `%r = arith.addi %x, %y : i8`, reason: "would leave a block without a terminator",
		},
		"a second terminator": {
			pattern: root + `rewrite %op { %new = operation "func.return"(%x : !v); replace %op with(%x : !v) }`,
			before:  unary, reason: "would make a terminator without removing one",
		},
		"a terminator of other types": {
			pattern: `%end = operation "scf.yield"(%x : !v) -> (%ts : !T);` +
				`rewrite %end { %new = operation "scf.yield"(%x, %x : !v, !v); replace %end with %new }`,
			before: `%r = scf.execute_region -> i8 {; scf.yield %x : i8;}`, reason: "would pass on other types",
		},
		"erasing what is used": {pattern: root + `rewrite %op { erase %op }`, before: unary, reason: "without an operand"},
		"an invalid op": {
			pattern: root + `rewrite %op { %new = operation "arith.addi"(%x : !v); replace %op with %new }`,
			before:  unary, reason: "would be invalid",
		},
		"too many values": {
			pattern: root + `rewrite %op { replace %op with(%x, %x : !v, !v) }`, before: unary, reason: "gives (i8, i8), but the op gives (i8)",
		},
	} {
		t.Run(name, func(t *testing.T) {
			module := irtest.ParseValid(t, function(c.before), natives)
			file, err := rules.Parse(module.Context(), "p.mlir", pattern(c.pattern))
			require.NoError(t, err)
			var reasons string
			driver := rewrite.Driver{Patterns: file.Patterns(nil), Watcher: rewrite.Listener(func(e rewrite.Event) { reasons += e.Reason })}
			_, err = driver.Run(t.Context(), module)
			require.NoError(t, err)
			if c.after == "" {
				c.after = c.before
			}
			irtest.Expect(t, module, function(c.after))
			assert.Contains(t, reasons, c.reason)
		})
	}
}

func TestRangesThatDoubleAreRefused(t *testing.T) {
	steps := `%op = operation "d.a"(%x : !v) -> (%ts : !T); rewrite %op { %r0 = range %x : !v;`
	for i := range 60 {
		steps += fmt.Sprintf("%%r%d = range %%r%d, %%r%[2]d : !V, !V;", i+1, i)
	}
	_, err := rules.Parse(irtest.Context(natives), "p.mlir", pattern(steps+"replace %op with(%r60 : !V) }"))
	assert.ErrorContains(t, err, "error: 'pdl.range' op exceeds the limit of 4096 parts")
}

func TestTheSearchAmongUsersEnds(t *testing.T) {
	var users, erasures, program string
	for i := range 20 {
		users += fmt.Sprintf(`%%u%d = operation "d.use"(%%x : !v);`, i)
		erasures += fmt.Sprintf("erase %%u%d;", i)
		program += `"d.use"(%x) : (i8) -> ();`
	}
	module := irtest.ParseValid(t, function(program+`%r = "d.a"(%x) : (i8) -> i8`))
	file, err := rules.Parse(irtest.Context(natives), "p.mlir", pattern(users+
		`%op = operation "d.a"(%x : !v) -> (%ts : !T); %no = operation "d.absent"(%x : !v); rewrite %op {`+erasures+"erase %no }"))
	require.NoError(t, err)
	before := module.String()
	require.NoError(t, rewrite.Apply(module, file.Patterns(nil)...))
	assert.Equal(t, before, module.String())
}

func TestWhatNoRuleCanSayIsOpaque(t *testing.T) {
	const root = `%op = operation "d.a"(%x : !v) -> (%ts : !T);`
	file, err := rules.Parse(irtest.Context(natives), "p.mlir", pattern(root+`rewrite %op with "forward"(%x : !v)`))
	require.NoError(t, err)
	assert.Empty(t, file.Rules())
	assert.EqualError(t, file.Opaque()[0].Reason, "it calls a native function")

	_, err = rules.Parse(irtest.Context(natives), "p.mlir", pattern(root+`rewrite %op with "forwards"`))
	assert.EqualError(t, err, "p.mlir:4:1: error: there is no native rewrite named 'forwards'; did you mean forward?")
}

func TestRulesStateWhatPDLLWrites(t *testing.T) {
	const end = `%us = types; %op = operation "arith.addi"(%x, %v : !v, !v) -> (%us : !T); rewrite %op { replace %op with(%x : !v) }`
	for name, inner := range map[string]string{
		"a constant with open operands": `%xs = operands; %zero = attribute = 0 : i8;` +
			`%c = operation "arith.constant"(%xs : !V) {"value" = %zero} -> (%ts : !T); %v = result 0 of %c;`,
		"the first of two results": `%xs = operands;` +
			`%c = operation "arith.mului_extended"(%xs : !V) -> (%ts : !T); %v = results 0 of %c -> !v;`,
	} {
		file, err := rules.Parse(irtest.Context(natives), "p.mlir", pattern(inner+end))
		require.NoError(t, err, name)
		require.Empty(t, file.Opaque(), name)
		samples, err := file.Rules()[0].Samples([]mlir.Type{mlir.I8}, 100)
		require.NoError(t, err, name)
		assert.NotEmpty(t, samples, name)
	}
}
