package memslot

import (
	"slices"

	"github.com/gomlir/gomlir/mlir"
)

// A Carrier is an op that runs its regions one at a time, and can pass further values through them. Each terminator takes
// those as its last operands, and the op gives them as its last results. With [ThroughRegions], a slot is followed into
// regions of one block whose terminator is of the op's dialect.
type Carrier interface {
	// Repeats reports whether the op is a loop. Then it also takes the values as its last operands, and each region as its last arguments.
	Repeats() bool
	// FillRegions gives each empty region a block that only ends.
	FillRegions(b *mlir.Builder)
}

// findCarriers adds an access without a view for each op between an access and the slot's region. It reports
// whether all of those are carriers.
func (p *promoter) findCarriers() bool {
	region := p.slot.Ref.Region()
	var at map[*mlir.Op]int
	for _, a := range p.accesses {
		// A carrier that may write also passes on what the slot held.
		kind := a.kind | mlir.Reads
		for op := a.op; op.ParentRegion() != region; op = op.Parent() {
			parent := op.Parent()
			i, seen := at[parent]
			if !seen {
				if !ThroughRegions.Get(p.Run) || !isCarrier(parent) {
					return false
				}
				if at == nil {
					at = map[*mlir.Op]int{}
				}
				i, at[parent] = len(p.accesses), len(p.accesses)
				p.accesses = append(p.accesses, access{op: parent})
			}
			if p.accesses[i].kind&kind == kind {
				break
			}
			p.accesses[i].kind |= kind
		}
	}
	return true
}

func isCarrier(op *mlir.Op) bool {
	isIrregular := func(r *mlir.Region) bool {
		return !r.Empty() && (!r.HasOneBlock() || r.Entry().Last().Info().Dialect() != op.Info().Dialect())
	}
	return op != nil && mlir.Is[Carrier](op) && !slices.ContainsFunc(op.Regions(), isIrregular)
}

// carry replaces the accesses in a carrier, and returns what the slot holds after it.
func (p *promoter) carry(a access, current *mlir.Value) *mlir.Value {
	carrier, _ := mlir.As[Carrier](a.op)
	writes := a.kind&mlir.Writes != 0
	if writes {
		carrier.FillRegions(p.standAt(mlir.Before(a.op), a.op.Loc()))
	}
	if writes && carrier.Repeats() {
		p.carried.pass(p.scope, a.op, current)
	}
	for _, region := range a.op.Regions() {
		if region.Empty() {
			continue
		}
		block, inside := region.Entry(), current
		if writes && carrier.Repeats() {
			inside = block.AddArg(p.slot.Type, p.slot.Ref.Loc())
			p.observe(mlir.AtStart(block), inside)
		}
		inside = p.replace(p.about(block).accesses, inside, true)
		if writes {
			p.carried.pass(p.scope, block.Last(), inside)
		}
	}
	if !writes {
		return current
	}
	return p.carried.result(p.scope, a.op, p.slot.Type)
}

// pendingCarries is to carriers what [pendingArgs] is to branches. Until it is flushed, a cast stands for each new result.
type pendingCarries struct {
	carriers          []*mlir.Op
	holders, standIns map[*mlir.Op][]*mlir.Op
}

// pass notes a further operand of a carrier, or of a terminator in one.
func (p *pendingCarries) pass(s *scope, op *mlir.Op, v *mlir.Value) {
	if p.holders == nil {
		p.holders, p.standIns = map[*mlir.Op][]*mlir.Op{}, map[*mlir.Op][]*mlir.Op{}
	}
	p.holders[op] = append(p.holders[op], mlir.UnrealizedCast(s.standAt(mlir.Point{}, mlir.Location{}), nil, v).Op())
}

func (p *pendingCarries) result(s *scope, carrier *mlir.Op, t mlir.Type) *mlir.Value {
	if p.standIns[carrier] == nil {
		p.carriers = append(p.carriers, carrier)
	}
	standIn := mlir.UnrealizedCast(s.standAt(mlir.After(carrier), carrier.Loc()), []mlir.Type{t}).Op()
	p.standIns[carrier] = append(p.standIns[carrier], standIn)
	return standIn.Result(0)
}

func (p *pendingCarries) flush(s *scope) {
	for _, op := range p.carriers {
		for _, region := range op.Regions() {
			end := region.Entry().Last()
			end.SetOperands(p.operands(end)...)
		}
		results := slices.Clone(op.Results())
		for _, standIn := range p.standIns[op] {
			results = append(results, standIn.Result(0))
		}
		wider := s.standAt(mlir.Before(op), op.Loc()).Build(op.Info(), &mlir.Parts{
			Operands: p.operands(op), Results: mlir.TypesOf(results), Props: op.Props(), Attrs: op.Attrs(), Regions: op.Regions(),
		})
		for i, v := range results {
			v.ReplaceUses(wider.Result(i))
		}
		for _, standIn := range p.standIns[op] {
			standIn.Erase()
		}
		op.Erase()
	}
	*p = pendingCarries{}
}

// operands returns those of op with the further ones, whose holders it erases.
func (p *pendingCarries) operands(op *mlir.Op) []*mlir.Value {
	operands := slices.Clone(op.Operands())
	for _, holder := range p.holders[op] {
		operands = append(operands, holder.Operand(0))
		holder.Erase()
	}
	return operands
}
