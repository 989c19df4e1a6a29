package gpu

import (
	"slices"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// MappingID lets the attribute map a dimension of scf.forall.
func (a *BlockMappingAttr) MappingID() int64 { return int64(a.ID()) }

// MappingID lets the attribute map a dimension of scf.forall.
func (a *WarpgroupMappingAttr) MappingID() int64 { return int64(a.ID()) }

// MappingID lets the attribute map a dimension of scf.forall.
func (a *WarpMappingAttr) MappingID() int64 { return int64(a.ID()) }

// MappingID lets the attribute map a dimension of scf.forall.
func (a *ThreadMappingAttr) MappingID() int64 { return int64(a.ID()) }

// MappingID lets the attribute map a dimension of scf.forall.
func (a *LaneMappingAttr) MappingID() int64 { return int64(a.ID()) }

// MappingID lets the attribute map a dimension of scf.forall.
func (a *MemorySpaceMappingAttr) MappingID() int64 { return int64(a.AddressSpace()) }

// MaxPhysicalIDs returns the number of bits in the mask.
func (*MappingMaskAttr) MaxPhysicalIDs() int64 { return 64 }

// Parse reads the three parameters by name, in any order, with the maps bare.
func (*LoopDimMapAttr) Parse(p *asm.Parser) mlir.Attribute {
	params := make([]mlir.Attribute, len(LoopDimMapDef.Params))
	p.List("<", ">", func() {
		i := slices.IndexFunc(LoopDimMapDef.Params, func(param mlir.Prop) bool { return p.At(param.Name) })
		if i < 0 || params[i] != nil {
			p.Expected("each of 'processor', 'map' and 'bound' once")
		}
		p.Expect(p.Peek(), "=")
		if i == 0 {
			params[i] = p.AttrOf(ProcessorDef)
		} else {
			params[i] = p.Context().AffineMapAttr(p.AffineMap())
		}
	})
	return p.Context().DefinedAttr(LoopDimMapDef, params...)
}

// Print writes what Parse reads.
func (a *LoopDimMapAttr) Print(p *asm.Printer) {
	p.Text("<processor = " + a.Processor().String() + ", map = " + a.Map().Map().String() + ", bound = " + a.BoundField().Map().String() + ">")
}
