package schedule_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/dialects/transform"
	"github.com/gomlir/gomlir/dialects/transform/schedule"
	"github.com/gomlir/gomlir/internal/test/tooltest"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/pass"
	"github.com/gomlir/gomlir/tool"
	"github.com/gomlir/gomlir/tool/standard"
)

// layer has a product of 5x7 and 7x6, a sum and a softmax. Its numbers are whole, so the order of the sums does not show.
const layer = `
func.func @main() -> (tensor<5x6xf32>, tensor<5x6xf32>) {
  %zero = arith.constant 0.0 : f32
  %a = tensor.generate {
  ^bb0(%i: index, %j: index):
    %n = arith.subi %i, %j : index
    %m = arith.index_cast %n : index to i32
    %x = arith.sitofp %m : i32 to f32
    tensor.yield %x : f32
  } : tensor<8x8xf32>
  %x = tensor.extract_slice %a[0, 1] [5, 7] [1, 1] : tensor<8x8xf32> to tensor<5x7xf32>
  %w = tensor.extract_slice %a[1, 0] [7, 6] [1, 1] : tensor<8x8xf32> to tensor<7x6xf32>
  %space = tensor.empty() : tensor<5x6xf32>
  %init = linalg.fill ins(%zero : f32) outs(%space : tensor<5x6xf32>) -> tensor<5x6xf32>
  %y = linalg.matmul ins(%x, %w : tensor<5x7xf32>, tensor<7x6xf32>) outs(%init : tensor<5x6xf32>) -> tensor<5x6xf32>
  %twice = linalg.add ins(%y, %y : tensor<5x6xf32>, tensor<5x6xf32>) outs(%space : tensor<5x6xf32>) -> tensor<5x6xf32>
  %shares = linalg.softmax dimension(1) ins(%twice : tensor<5x6xf32>) outs(%space : tensor<5x6xf32>) -> tensor<5x6xf32>
  return %twice, %shares : tensor<5x6xf32>, tensor<5x6xf32>
}
`

var (
	stepName = regexp.MustCompile(`(?m)(^|= |\{ )([a-z][a-z_.]+ )`)
	finder   = regexp.MustCompile(`find ([\w.]+)`)
	arity    = regexp.MustCompile(`(\d)->(\d)`)
)

// spelled returns steps in full. They may leave out "transform.", and have "!op" for a type, "1->2" for a type that
// takes one handle and gives two, and "find NAME" for a match in the module.
func spelled(steps string) string {
	steps = finder.ReplaceAllString(steps, `structured.match ops{["$1"]} in %module : 1->1`)
	steps = arity.ReplaceAllStringFunc(steps, func(s string) string {
		list := func(n byte) string { return strings.TrimSuffix(strings.Repeat("!op, ", int(n-'0')), ", ") }
		return "(" + list(s[0]) + ") -> (" + list(s[3]) + ")"
	})
	steps = regexp.MustCompile(`(?m)^\t+`).ReplaceAllString(steps, "")
	return strings.NewReplacer("!op<", "!transform.op<", "!op", "!transform.any_op", "!param", "!transform.param<i64>").Replace(
		stepName.ReplaceAllString(steps, "${1}transform.$2")) + "\n"
}

func opt(t *testing.T, text string, flags ...string) (out, log string, code int) {
	var stdout, stderr strings.Builder
	streams := tool.Streams{Stdin: strings.NewReader(text), Stdout: &stdout, Stderr: &stderr}
	code = standard.Opt("opt").Run(t.Context(), streams, append(flags, "--transform-interpreter", "--transform-erase-schedule")...)
	return stdout.String(), stderr.String(), code
}

const (
	tiled      = "%mm = find linalg.matmul\n%tile, %i, %j = structured.tile_using_for %mm tile_sizes [2, 4] : 1->3\n"
	vectorized = "%f = find func.func\n%g = structured.vectorize_children_and_apply_patterns %f : 1->1\n"
	bufferized = "%m = bufferization.one_shot_bufferize %module : 1->1\n"
	packed     = "%mm = find linalg.matmul\n%p = structured.pack %mm packed_sizes = [2, 4, 3] : 1->1\n"
)

func TestARunningSumIsNotFusedInTiles(t *testing.T) {
	const program = `
		#each = affine_map<(i) -> (i)>
		func.func @main() -> tensor<4xi32> {
		  %x = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
		  %zero = arith.constant dense<0> : tensor<i32>
		  %space = tensor.empty() : tensor<4xi32>
		  %sums:2 = linalg.generic {indexing_maps = [#each, #each, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
		      ins(%x : tensor<4xi32>) outs(%space, %zero : tensor<4xi32>, tensor<i32>) {
		  ^bb0(%a: i32, %old: i32, %total: i32):
		    %next = arith.addi %a, %total : i32
		    linalg.yield %next, %next : i32, i32
		  } -> (tensor<4xi32>, tensor<i32>)
		  %r = linalg.add ins(%sums#0, %x : tensor<4xi32>, tensor<4xi32>) outs(%space : tensor<4xi32>) -> tensor<4xi32>
		  return %r : tensor<4xi32>
		}
		`
	for _, steps := range []string{
		`%t:2 = structured.fuse %add tile_sizes [2] : 1->2`,
		`%sums = find linalg.generic
		%t:2 = structured.tile_using_forall %add tile_sizes [2] : 1->2
		%f:2 = structured.fuse_into_containing_op %sums into %t#1 : 2->2`,
	} {
		out, log, code := opt(t, withSchedule(program, spelled("%add = find linalg.add\n"+steps)))
		require.Zero(t, code, log)
		got, err := tooltest.Call(tooltest.Parse(t, out), "main")
		require.NoError(t, err)
		assert.Equal(t, "[2, 5, 9, 14]", got, steps)
	}
}

func TestSumsKeepTheirBits(t *testing.T) {
	// The first sum is of negative zeros. The square of 1 + 2^-12 in the second has a bit that an f32 cannot hold.
	const program = `
		func.func @main() -> tensor<2x1xf32> {
		  %a = arith.constant dense<[[-0.0], [1.000244140625]]> : tensor<2x1xf32>
		  %b = arith.constant dense<1.000244140625> : tensor<1x1xf32>
		  %c = arith.constant dense<[[-0.0], [-1.00048828125]]> : tensor<2x1xf32>
		  %r = call @product(%a, %b, %c) : (tensor<2x1xf32>, tensor<1x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
		  return %r : tensor<2x1xf32>
		}
		func.func @product(%a: tensor<2x1xf32>, %b: tensor<1x1xf32>, %c: tensor<2x1xf32>) -> tensor<2x1xf32> {
		  %r = linalg.matmul ins(%a, %b : tensor<2x1xf32>, tensor<1x1xf32>) outs(%c : tensor<2x1xf32>) -> tensor<2x1xf32>
		  return %r : tensor<2x1xf32>
		}
		`
	const same, padded = "[[-0.0], [0.0]]", "%mm = find linalg.matmul\n%p:3 = structured.pad %mm pad_to_multiple_of [2, 2, 2] "
	const contracted = padded + ": 1->3\n" + vectorized + "apply_patterns to %g { apply_patterns.vector.lower_contraction "
	for steps, want := range map[string]string{
		padded + ": 1->3": same,
		padded + "{padding_values = [0.0 : f32, 0.0 : f32, 0.0 : f32]} : 1->3": same,
		packed:                       same,
		contracted + "{} } : !op":    same,
		contracted + "{fma} } : !op": "[[-0.0], [5.9604645e-08]]",
	} {
		out, log, code := opt(t, withSchedule(program, spelled(steps)))
		require.Zero(t, code, log)
		assert.NotContains(t, out, "arith.select", steps)
		got, err := tooltest.Call(tooltest.Parse(t, out), "main")
		require.NoError(t, err)
		assert.Equal(t, want, got, steps)
	}
}

func TestSteps(t *testing.T) {
	for name, c := range map[string]struct{ steps, has, lacks string }{
		"fuse": {steps: `%s = find linalg.softmax
			%tile, %loop = structured.fuse %s tile_sizes [2] {apply_cleanup} : 1->2`, has: `(?s)scf.for.*linalg.matmul.*linalg.softmax.*scf.yield`},
		"fuse the init": {steps: `%mm = find linalg.matmul
			%tile, %loop = structured.fuse %mm tile_sizes [2, 4] {use_forall} : 1->2`, has: `(?s)scf.forall.*linalg.fill`, lacks: `(?s)fill.*forall `},
		"fuse into": {steps: `%add = find linalg.add
			%before = structured.match ops{["linalg.fill", "linalg.matmul"]} in %module : 1->1
			%tile, %loop = structured.tile_using_forall %add num_threads [2, 2] (mapping = [#gpu.block<x>, #gpu.block<y>]) : 1->2
			%fused, %same = structured.fuse_into_containing_op %before into %loop : 2->2
			%a, %b = loop.forall_to_for %same : 1->2`, has: `(?s)scf.for .*linalg.fill`, lacks: `(?s)fill.*scf.for .*scf.for `},
		"peel": {steps: tiled + `%loop = cast %j : !op to !op<"scf.for">
			%main, %rest = loop.peel %loop : (!op<"scf.for">) -> (!op, !op)
			loop.promote_if_one_iteration %rest : !op
			%f = find func.func
			apply_patterns to %f { apply_patterns.linalg.tiling_canonicalization } {apply_cse} : !op`, has: `tensor<7x4xf32>`, lacks: `7x\?`},
		"hoist": {steps: tiled + `apply_licm to %j : !op
			apply_cse to %i : !op
			apply_dce to %module : !op
			verify %module : !op`, has: `(?s)scf.for.*affine.min.*scf.for `},
		"pad": {steps: tiled + `%padded, %pads, %copy = structured.pad %tile : 1->3
			structured.vectorize %padded : !op`, has: `vector<2x4x7xf32>`, lacks: `linalg.matmul`},
		"pad with ones": {steps: `%mm = find linalg.matmul
			%p:3 = structured.pad %mm pad_to_multiple_of [4] {padding_dimensions = [2], padding_values = [1.0 : f32, 1.0 : f32]} : 1->3`,
			has: `arith.select`},
		"multitile": {steps: `%mm = find linalg.matmul
			%low, %high, %at = structured.multitile_sizes %mm {dimension = 2, target_size = 3} : 1->1
			%parts = structured.split %mm after %at {dimension = 2} : !op, !op
			%sizes = merge_handles %low, %high : !op
			%t:2 = structured.tile_using_for %parts tile_sizes [0, 0, %sizes] : 2->2`, has: `(?s)5x2xf32.*5x3xf32`, lacks: `\?`},
		"continuous": {steps: `%mm = find linalg.matmul
			%sizes, %chunks = structured.continuous_tile_sizes %mm {dimension = 2, target_size = 4} : (!op) -> !param
			%parts = structured.split %mm after %chunks {dimension = 2, multiway} : !op, !param
			foreach %parts, %sizes : !op, !param {
			^bb0(%part: !op, %size: !param):
			%t:2 = structured.tile_using_for %part tile_sizes [0, 0, %size] : (!op, !param) -> (!op, !op)
			}`, has: `(?s)5x4xf32.*5x2xf32.*5x1xf32`, lacks: `\?`},
		"threads and sizes": {steps: `%mm = find linalg.matmul
			%r:4 = structured.tile_reduction_using_forall %mm by num_threads = [0, 0, 2] tile_sizes = [0, 0, 3] : 1->4`,
			has: `(?s)5x6x2xf32.*scf.forall.*scf.for .*linalg.reduce`},
		"transpose packs": {steps: packed + `%a = get_producer_of_operand %p[0] : 1->1
			%q:3 = structured.pack_transpose %a with_compute_op(%p) outer_perm = [1, 0] inner_perm = [1, 0] : 2->3
			%u = get_consumers_of_result %q#0[0] : 1->1
			%r:3 = structured.pack_transpose %u with_compute_op(%q#0) outer_perm = [1, 0] : 2->3
			%packs = find linalg.pack
			%l:3 = structured.lower_pack %packs : 1->3
			%k:4 = structured.lower_unpack %r#2 : 1->4`, has: `tensor<3x3x3x2xf32>`, lacks: `pack`},
		"forms": {steps: `%s = find linalg.softmax
			%last = structured.decompose_interface %s : 1->1
			%mm = find linalg.matmul
			%generic = structured.generalize %mm : 1->1
			%named = structured.specialize %generic : 1->1
			%same = select "linalg.matmul" in %named : 1->1
			%count = num_associations %same : (!op) -> !param
			annotate %same "count" = %count : !op, !param`, has: `linalg.matmul {count = 1 : i64}`, lacks: `softmax`},
		"copies": {steps: tiled + `%insert = get_consumers_of_result %tile[0] : 1->1
			%copy = structured.insert_slice_to_copy %insert : 1->1
			%f = get_parent_op %copy {isolated_from_above} : 1->1
			%g = bufferization.one_shot_bufferize %f : 1->1
			%copies = find linalg.copy
			%c = structured.linalg_copy_to_memref %copies : 1->1
			%again = find linalg.matmul
			%loops = structured.convert_to_loops %again : 1->1
			%x, %y, %z = split_handle %loops : 1->3
			loop.unroll %z {factor = 7} : !op`, has: `(?s)(arith.mulf.*){7}`, lacks: `linalg.(copy|matmul)`},
		"passes": {steps: bufferized + `%n = apply_registered_pass "convert-linalg-to-affine-loops" to %m : 1->1
			%size = param.constant 2 -> !param
			%o = apply_registered_pass "affine-loop-tile" with options = {"tile-size" = %size} to %n : (!op, !param) -> !op
			%loops = structured.match ops{["affine.for"]} in %o : 1->1
			%first, %rest = split_handle %loops {overflow_result = 1} : 1->2
			loop.unroll %first {factor = 2} : !op`, has: `affine.for .* step 2`},
		"parallel": {steps: bufferized + `%n = apply_registered_pass "convert-linalg-to-parallel-loops" to %m : 1->1
			%loops = structured.match ops{["scf.parallel"]} in %n : 1->1
			%fors = loop.parallel_for_to_nested_fors %loops : 1->1`, has: `scf.for`, lacks: `scf.parallel`},
		"contract": {steps: vectorized, has: `vector.contract`, lacks: `linalg.(matmul|add|fill)`},
		"lower vectors": {steps: vectorized + `apply_patterns to %g {
			apply_patterns.vector.lower_contraction lowering_strategy = parallelarith
			apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
			apply_patterns.vector.lower_broadcast {}
			apply_patterns.canonicalization {}
			} : !op`, has: `vector<6xf32>`, lacks: `vector.(contract|transpose)`},
		"empty slices": {steps: `%add = find linalg.add
			%parts = structured.split %add after 2 {dimension = 0} : !op
			apply_patterns to %module { apply_patterns.tensor.fold_tensor_empty } : !op`, has: `tensor.empty\(\) : tensor<2x6xf32>`},
		"suppress": {steps: `sequence %module : !op failures(suppress) {
			^bb0(%m: !op):
			%mm = find linalg.matmul
			%t:2 = structured.tile_using_forall %mm tile_sizes [0, 0, 2] : 1->2
			%add = find linalg.add
			%u:2 = structured.tile_using_for %add tile_sizes [2] : 1->2
			}`, has: `scf.for `, lacks: `scf.forall`},
	} {
		t.Run(name, func(t *testing.T) {
			want, err := tooltest.Call(tooltest.Parse(t, layer), "main")
			require.NoError(t, err)
			text := withSchedule(layer, spelled(c.steps))
			out, log, code := opt(t, text, "--trace-rewrites")
			require.Zero(t, code, "%s\n%s", text, log[max(len(log)-1000, 0):])
			got, err := tooltest.Call(tooltest.Parse(t, out), "main")
			require.NoError(t, err, out)
			assert.Equal(t, want, got, out)
			assert.Regexp(t, c.has, out)
			if c.lacks != "" {
				assert.NotRegexp(t, c.lacks, out)
			}
			tooltest.Opt(t, out, "--lower-to-llvm")
		})
	}
}

func TestErrors(t *testing.T) {
	for want, steps := range map[string]string{
		`(?s)uses a stale handle: 'transform.structured.tile_using_for' has consumed it.*:23:.*that step is here`: tiled +
			"structured.vectorize %mm : !op",
		`stale handle: 'transform.loop.unroll' has consumed its 'linalg.matmul'`: tiled + `loop.unroll %i {factor = 2} : !op
			structured.vectorize %tile : !op`,
		`stale handle: 'transform.structured.generalize' has consumed its 'linalg.add'`: `%a = find linalg.add
			foreach %a : !op {
			^bb0(%one: !op):
			%g = structured.generalize %one : 1->1
			}
			print %a : !op`,
		`has already erased its 'linalg.add'`: `%a = find linalg.add
			%twice = merge_handles %a, %a : !op
			%g = structured.generalize %twice : 1->1`,
		`(?s)loop 2 write to the same elements.*that op is here`: `%mm = find linalg.matmul
			%t:2 = structured.tile_using_forall %mm tile_sizes [0, 0, 2] : 1->2`,
		`loop 1 cannot be cut`: `%s = find linalg.softmax
			%t:2 = structured.tile_using_for %s tile_sizes [0, 2] : 1->2`,
		`there are 3 sizes for 2 loops`: `%a = find linalg.add
			%t:2 = structured.tile_using_for %a tile_sizes [0, 0, 2] : 1->2`,
		`scalable sizes are not supported`: `%a = find linalg.add
			%t:2 = structured.tile_using_for %a tile_sizes [[2]] : 1->2`,
		`'func.func': it cannot be tiled`: `%f = find func.func
			%t:2 = structured.tile_using_for %f tile_sizes [2] : 1->2`,
		`handle of type !transform.op<"scf.for"> for 'builtin.module'`: `%c = cast %module : !op to !op<"scf.for">`,
		`cannot run the pass 'nonesuch'`:                               `%m = apply_registered_pass "nonesuch" to %module : 1->1`,
		`limit of 256 sequences`:                                       `include @__transform_main failures(suppress) (%module) : 1->0`,
		`million entries in a handle`: `%a = structured.match in %module : 1->1
			%b = replicate num(%a) %a : !op, !op
			%c = replicate num(%b) %b : !op, !op
			%d = replicate num(%c) %c : !op, !op`,
		`million new ops`: `%mm = find linalg.matmul
			%p:2 = structured.pad_tiling_interface %mm to padding_sizes [100000000] : 1->2
			%t:2 = structured.tile_using_for %p#0 tile_sizes [1] : 1->2
			loop.unroll %t#1 {factor = 100000000} : !op`,
	} {
		_, log, code := opt(t, withSchedule(layer, spelled(steps)))
		assert.Equal(t, 1, code, steps)
		assert.Regexp(t, want, log)
	}
}

// Each of these would run for hours, or fill any memory.
func TestLimits(t *testing.T) {
	doubled := func(times int) string {
		steps := "%h0 = cast %module : !op to !op\n"
		for i := range times {
			steps += fmt.Sprintf("%%h%d = merge_handles %%h%d, %%h%[2]d : !op\n", i+1, i)
		}
		return steps + fmt.Sprintf("%%many = cast %%h%d : !op to !op\n", times)
	}
	each := func(body string) string { return "foreach %many : !op {\n^bb0(%one: !op):\n" + body + "\n}" }
	for _, c := range []struct{ want, steps string }{
		{"million steps", doubled(11) + each("foreach %many : !op {\n^bb0(%other: !op):\n}")},
		{"million visits", doubled(17) + "print %many : !op"},
		{"million visits", doubled(17) + `debug.emit_remark_at %many, "here" : !op`},
		{"million visits", doubled(13) + each("%n = num_associations %many : (!op) -> !param")},
		{"1024 ops around the target", doubled(10) + "%fill = find linalg.fill\n%same = get_parent_op %fill : 1->1\n" +
			each("%a = structured.match ops{[\"linalg.add\"]} in %same : 1->1\n%t:3 = structured.tile_using_for %a tile_sizes [1, 1] : 1->3")},
	} {
		_, log, code := opt(t, withSchedule(layer, spelled(c.steps)))
		assert.Equal(t, 1, code)
		assert.Regexp(t, `^<stdin>:\d+:\d+: error: .* exceeds the limit of .*`+c.want, log)
	}
}

func TestStepsShowInTracesAndRemarks(t *testing.T) {
	_, log, code := opt(t, withSchedule(layer, spelled(tiled+`apply_cse to %module : !op
		debug.emit_remark_at %tile, "a tile" : !op
		%n = num_associations %i : (!op) -> !param
		debug.emit_param_as_remark %n, "loops:" : !param
		print %j {name = "inner", skip_regions} : !op`)), "--trace-rewrites")
	require.Zero(t, code, log)
	for _, want := range []string{
		`(?s)transform.structured.tile_using_for.*- .*linalg.matmul.*transform.apply_cse`, `remark: a tile`, `remark: loops: 1 : i64`,
		`IR printer: inner \]\]\]\n.*scf.for`,
	} {
		assert.Regexp(t, want, log)
	}
}

// A step of your own is an op with an action.
func ExampleDefine() {
	renameDef := &mlir.OpDef{
		Name: "demo.rename", Doc: "gives functions a suffix.",
		Operands: mlir.Fields{{Name: "target", Is: transform.Handle}}, Format: "$target attr-dict `:` type($target)",
	}
	demo := &mlir.Dialect{
		Name: "demo", Requires: []*mlir.Dialect{transform.Dialect},
		Defs: &mlir.Definitions{Syntax: asm.Syntax, Ops: []mlir.OpEntry{{Def: renameDef}}},
		Attach: func(r *mlir.Registry) {
			schedule.Define(r, renameDef, func(s *schedule.Step) error {
				return s.Each(func(target *mlir.Op) error {
					name, _ := mlir.SymbolNameOf(target)
					s.SetAttr(target, "sym_name", s.Context().StringAttr(name+"_fast"))
					return nil
				})
			})
		},
	}

	module, err := asm.Parse(mlir.NewContext(standard.Plugins(), demo), "example.mlir", `
		module attributes {transform.with_named_sequence} {
		  func.func private @f()
		  transform.named_sequence @__transform_main(%module: !transform.any_op) {
		    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
		    demo.rename %functions : !transform.any_op
		    transform.yield
		  }
		}`)
	if err != nil {
		panic(err)
	}
	fmt.Println(pass.Apply(module, schedule.Pass, schedule.Eraser), module)
	// Output:
	// <nil> module {
	//   func.func private @f_fast()
	// }
}
