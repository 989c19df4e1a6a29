package chipset

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/gomlir/gomlir/mlir"
)

// intrinsics gives, for patterns of names, the features of which a chip needs one. The first match counts.
var intrinsics = []struct {
	patterns string
	needs    Feature
}{
	{"ds.bpermute update.dpp", lanePermute},
	{"permlanex16", rowPermute},
	{"permlane16.swap", swap16},
	{"permlane32.swap", swap32},
	{"tanh", tanh},

	{"cluster.*", clusters},
	{"s.barrier.* s.get.*barrier.state", SplitBarrier},
	{"s.wakeup.barrier", barrierWakeup},
	{"s.waitcnt", combinedWait},
	{"s.wait.expcnt", exportWait},
	{"s.wait.asynccnt s.wait.tensorcnt ds.atomic.*barrier* tensor.* global.load.async.*", AsyncTransfers},
	{"s.wait.*cnt", SeparateWaits},

	{"load.to.lds global.load.lds raw.ptr.buffer.load.lds", LoadToShared},
	{"*.prefetch", prefetch},
	{"ds.read.tr*", SharedTransposeRead},
	{"global.load.tr.*", globalTransposeLoad},
	{"global.load.tr* ds.load.tr*", narrowTransposeLoad},

	{"cvt.scale.* cvt.scalef32.*pk8.* cvt.scalef32.pk16.* cvt.scalef32.sr.pk16.*", ScaledBlocks},
	{"cvt.scalef32.*", ScaledPairs},
	{"cvt.*fp8* cvt.*bf8*", FNUZFloats | OCPFloats},

	{"mfma.*.xf32", reducedMFMA},
	{"mfma.f64.* mfma.*.1k", doubleMFMA},
	{"mfma.scale.* mfma.*.f16 mfma.*.bf16 mfma.i32.16x16x64.i8 mfma.i32.32x32x32.i8", LongMFMA},
	{"mfma.*.i8 mfma.*.fp8 mfma.*.bf8", byteMFMA},
	{"mfma.*bf16 mfma.i32.16x16x16i8 mfma.i32.32x32x8i8", earlyMFMA},
	{"mfma.*", MFMA},
	{"smfmac.*.16x16x128.* smfmac.*.32x32x64.* smfmac.*.16x16x64.*f16 smfmac.*.32x32x32.*f16", LongMFMA},
	{"smfmac.*", byteMFMA},

	{"wmma.*.16x16x16.*f8* wmma.*.16x16x16.fp8* wmma.i32.16x16x32.iu4", SpreadWMMA},
	{"wmma.*.16x16x16.*", RepeatedWMMA | SpreadWMMA},
	{"wmma.*", LongWMMA},
}

// Needs returns the features of which a chip must have one for an intrinsic of the rocdl dialect, or 0 if
// all have it. The name is the op's or the intrinsic's without its prefix, such as "ds.bpermute".
// Some types and flags need further features.
func Needs(intrinsic string) Feature {
	intrinsic = strings.ReplaceAll(intrinsic, "_", ".")
	for _, row := range intrinsics {
		for pattern := range strings.FieldsSeq(row.patterns) {
			if start, _, _ := strings.Cut(pattern, "*"); !strings.HasPrefix(intrinsic, start) {
				continue
			}
			if matches, _ := path.Match(pattern, intrinsic); matches {
				return row.needs
			}
		}
	}
	return 0
}

// BufferAdd returns the feature for adding f32, or pairs of f16 or bf16, to a buffer atomically. It is 0 for other elements.
func BufferAdd(elem mlir.Type) Feature {
	return map[mlir.Type]Feature{mlir.F32: bufferAddF32, mlir.F16: bufferAddF16, mlir.BF16: bufferAddBF16}[elem]
}

// BufferMax returns the feature for an atomic maximum of f32 or f64 in a buffer. It is 0 for other types.
func BufferMax(t mlir.Type) Feature {
	return map[mlir.Type]Feature{mlir.F32: bufferMaxF32, mlir.F64: bufferMaxF64}[t]
}

// CheckDPP returns an error unless v has a DPP control, and the masks fit their fields.
func (v Version) CheckDPP(control, rowMask, bankMask int64) error {
	if masks := rowMask | bankMask; masks < 0 || masks > 15 {
		return errors.New("the masks of rows and banks have only 4 bits")
	}
	switch {
	case 0 <= control && control <= 0xff, 0x100 < control && control < 0x130 && control%16 != 0, control == 0x140, control == 0x141:
		return v.Require(lanePermute, "DPP")
	case 0x130 <= control && control < 0x140 && control%4 == 0, control == 0x142, control == 0x143:
		return v.Require(waveDPP, "DPP across rows")
	case 0x150 <= control && control < 0x160:
		return v.Require(rowShareDPP, "DPP that shares a lane with its row")
	case 0x160 <= control && control < 0x170:
		return v.Require(rowXorDPP, "DPP by an exclusive or")
	}
	return fmt.Errorf("%#x is no DPP control", control)
}
