package gputorocdl_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/gomlir/gomlir/internal/test/oracle"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/standard"
)

func assemble(t *testing.T, ctx *mlir.Context, chip, ops string) string {
	t.Helper()
	_, forms, err := wrap(ctx, ops)
	assert.NoError(t, err)
	code := forms[0]
	if strings.Contains(ops, "counter_wait") {
		code = forms[1] // A function other than a kernel starts by waiting for everything.
	}
	return oracle.Run(t, "llc", exportDevice(t, ctx, chipNamed(t, chip), code), "-mcpu="+chip)
}

// LLVM decodes the operands of the instructions, and so checks their encodings.
func TestInstructions(t *testing.T) {
	const (
		wait  = "amdgpu.memory_counter_wait load(17) store(9) ds(20) exp(2)"
		add   = "amdgpu.raw_buffer_atomic_fadd %v -> %m[%i] : f32 -> memref<8xf32>, i32"
		most  = "amdgpu.raw_buffer_atomic_fmax %v -> %m[%i] : f64 -> memref<8xf64>, i32"
		shift = "%r = amdgpu.dpp %a %b wave_shr {row_mask = 5 : i32, bound_ctrl = true} : f32"
	)
	ctx := mlir.NewContext(standard.Plugins())
	for _, c := range []struct{ chip, ops, want string }{
		{"gfx803", wait, "s_waitcnt vmcnt(9) expcnt(2)\n"},
		{"gfx90a", wait, "s_waitcnt vmcnt(9) expcnt(2)\n"},
		{"gfx90a", "amdgpu.memory_counter_wait load(17) ds(3)", "s_waitcnt vmcnt(17) lgkmcnt(3)\n"},
		{"gfx1030", wait, "s_waitcnt vmcnt(17) expcnt(2) lgkmcnt(20)\n … s_waitcnt_vscnt null, 9\n"},
		{"gfx1100", wait, "s_waitcnt vmcnt(17) expcnt(2) lgkmcnt(20)\n … s_waitcnt_vscnt null, 9\n"},
		{"gfx1200", wait, "s_wait_storecnt 0x9 … s_wait_expcnt 0x2 … s_wait_loadcnt_dscnt 0x1114"},
		{"gfx1250", wait + " tensor(1)", "s_wait_storecnt 0x9 … s_wait_loadcnt_dscnt 0x1114 … s_wait_tensorcnt 0x1"},
		{"gfx90a", add, "buffer_atomic_add_f32"},
		{"gfx1030", add, "v_add_f32 … buffer_atomic_cmpswap … s_cbranch"},
		{"gfx1030", most, "buffer_atomic_fmax_x2"},
		{"gfx1100", most, "v_max_f64 … buffer_atomic_cmpswap_b64 … s_cbranch"},
		{"gfx90a", shift, "wave_shr:1 row_mask:0x5 bank_mask:0xf bound_ctrl:1"},
		{"gfx1100", "%r = amdgpu.dpp %a %b row_ror(3 : i32) : f32", "row_ror:3 row_mask:0xf"},
		{"gfx942", "%r = memref.load %m[] {nontemporal = true} : memref<f32, 1>", "global_load_dword v0, v[2:3], off nt"},
	} {
		pattern := "(?s)" + strings.ReplaceAll(regexp.QuoteMeta(c.want), " … ", ".*")
		assert.Regexp(t, pattern, assemble(t, ctx, c.chip, c.ops), "%s on %s", c.ops, c.chip)
	}
}

// The code suits wavefronts of either size, and LLVM drops what the chip's does not need.
func TestReductionSteps(t *testing.T) {
	ctx := mlir.NewContext(standard.Plugins())
	for chip, want := range map[string]int{"gfx90a": 7, "gfx1100": 6} {
		assembly := assemble(t, ctx, chip, "%r = gpu.subgroup_reduce add %x uniform : (f32) -> f32")
		assert.Equal(t, want, strings.Count(assembly, "ds_bpermute_b32"), chip)
	}
}

func TestRefusals(t *testing.T) {
	const wmma = "%d = amdgpu.wmma 16x16x16 %a * %a + %c : "
	ctx := mlir.NewContext(standard.Plugins())
	for _, c := range []struct{ chip, ops, want string }{
		{"gfx90c", "%d = amdgpu.mfma 16x16x4 %a * %a + %c blgp = none : f32, f32, vector<4xf32>", "gfx90c has no mfma"},
		{"gfx950", "%d = amdgpu.mfma 16x16x128 %a * %a + %c blgp = rotate_16_right : vector<32xf8E5M2>, vector<32xf8E5M2>, vector<4xf32>",
			"cannot rearrange lanes"},
		{"gfx1200", wmma + "vector<16xf16>, vector<16xf16>, vector<8xf32>", "each has 8 elements of a factor"},
		{"gfx1100", wmma + "vector<16xf16>, vector<16xf16>, vector<4xf32>", "in a wavefront of 32 lanes"},
		{"gfx1100", "%r = amdgpu.permlane_swap %x 16 : i32", "gfx1100 has no swaps of 16 lanes, unlike gfx950, gfx1250 to gfx1251"},
		{"gfx1030", "%r = amdgpu.dpp %a %b wave_shl : i32", "no DPP across rows"},
		{"gfx1030", "%r = rocdl.update.dpp %a, %b with 304, 15, 15, false : i32", "no DPP across rows"},
		{"gfx1200", "amdgpu.memory_counter_wait tensor(0)", "no counter for tensors"},
		{"gfx1250", "%r = amdgpu.scaled_ext_packed_matrix %v scale(%s) blockSize(16) firstScaleLane(0) firstScaleByte(1) " +
			": vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf16>", "no selector is known"},
		{"gfx1250", "%d = amdgpu.make_dma_descriptor %b globalSize [8] globalStride [1] sharedSize [65536] " +
			": !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor", "does not fit its 16 bits"},
		{"gfx90a", "%r = amdgpu.raw_buffer_load %m[%i] : memref<1073741824xf32>, i32 -> f32", "at most 4294967295 bytes"},
		{"gfx90a", "%r = amdgpu.raw_buffer_load %m[%i] : memref<4xf32, strided<[-1], offset: 3>>, i32 -> f32", "cannot be negative"},
		{"gfx90a", "amdgpu.raw_buffer_atomic_smax %x -> %m[%i] : i32 -> memref<4xi24>, i32", "no padding"},
		{"gfx90a", "%r = rocdl.cluster.id.x : i32", "no such instruction"},
		{"gfx90a", "%r = rocdl.ballot %c : i32", "each of 64 lanes"},
		{"gfx90a", "%one = llvm.mlir.constant(1 : i32) : i32 rocdl.raw.ptr.buffer.atomic.smax %x, %p, %i, %i, %one : i32", "overwrite"},
		{"gfx90a", "%m = memref.alloc() : memref<4xf32, 3>", "the heap is global memory"},
		{"gfx90a", "%r = memref.memory_space_cast %m : memref<4xf32, 1> to memref<4xf32, 3>", "no address in space 1 is one in space 3"},
		{"gfx700", "%r = arith.addf %a, %b : bf16", "instead of rounding"},
		{"gfx700", "%r, %valid = gpu.shuffle xor %x, %i, %n : f32", "no such instruction"},
		{"gfx940", "gpu.barrier", "unknown chipset gfx940"},
	} {
		_, forms, err := wrap(ctx, c.ops)
		if assert.NoError(t, err) {
			_, err = lowerDevice(ctx, chipNamed(t, c.chip), forms[0])
			assert.ErrorContains(t, err, c.want, c.ops)
		}
	}
}

// A call that works across lanes must stay where it is, and a kernel must suit the largest block.
func TestFunctionAttributes(t *testing.T) {
	ir := exportDevice(t, mlir.NewContext(standard.Plugins()), chipNamed(t, "gfx90a"), `
		func.func @first(%x: i32) -> i32 attributes {passthrough = ["noinline"]} {
			%r = gpu.subgroup_broadcast %x, first_active_lane : i32
			return %r : i32
		}
		gpu.func @kernel(%out: memref<i32, 1>) kernel {
			%id = gpu.thread_id x
			%x = arith.index_cast %id : index to i32
			%limit = arith.constant 512 : i32
			%late = arith.cmpi uge, %x, %limit : i32
			%first = func.call @first(%x) : (i32) -> i32
			scf.if %late {
				memref.store %first, %out[] : memref<i32, 1>
			}
			gpu.return
		}`)
	assert.Regexp(t, `(?s)call i32 @first.*br i1.*store`, oracle.Run(t, "opt", ir, "-O2", "-S"))
}

// Nine arrays of 1,024 doubles would not fit.
func TestReductionsShareTheirMemory(t *testing.T) {
	ir := exportDevice(t, mlir.NewContext(standard.Plugins()), chipNamed(t, "gfx90a"),
		"gpu.func @kernel(%x: f64) kernel {"+strings.Repeat("gpu.all_reduce add %x {} : (f64) -> f64\n", 9)+"gpu.return }")
	assert.Equal(t, 1, strings.Count(ir, "addrspace(3) global"))
}
