package llvmir

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/mlir"
)

// An intrinsicCall is how the ops of one definition become calls.
type intrinsicCall struct {
	*llvm.Intrinsic
	info *mlir.OpInfo
	args []mlir.Slot
	// The positions of the properties that bear on the call, or -1.
	fastMath, bounds int
}

func slotNamed(def *mlir.OpDef, name string) mlir.Slot {
	for kind, fields := range []mlir.Fields{mlir.OperandSlot: def.Operands, mlir.ResultSlot: def.Results} {
		if i := slices.IndexFunc(fields, func(f mlir.Field) bool { return f.Name == name }); i >= 0 {
			return mlir.Slot{Kind: mlir.SlotKind(kind), Index: i}
		}
	}
	if i := slices.IndexFunc(def.Props, func(p mlir.Prop) bool { return p.Name == name }); i >= 0 {
		return mlir.Slot{Kind: mlir.PropSlot, Index: i}
	}
	return mlir.Slot{}
}

func (x *Exporter) intrinsicWriter(info *mlir.OpInfo, intrinsic *llvm.Intrinsic) instrWriter {
	call := &intrinsicCall{Intrinsic: intrinsic, info: info, fastMath: info.PropIndex("fastmathFlags"), bounds: info.PropIndex("range")}
	for _, name := range slices.Concat(intrinsic.Args, intrinsic.Overloads) {
		field, _, _ := strings.Cut(name, ".")
		slot := slotNamed(info.Def(), field)
		if slot.Kind == mlir.NoSlot {
			x.failf("has no field '%s', which its trait llvm.Intrinsic names", field)
		}
		call.args = append(call.args, slot)
	}
	return call.write
}

// name returns the intrinsic's name with the types that op overloads it for.
func (c *intrinsicCall) name(x *Exporter, op *mlir.Op) string {
	name := c.Name
	for i, slot := range c.args[len(c.Args):] {
		var t mlir.Type
		switch slot.Kind {
		case mlir.OperandSlot:
			t = cmp.Or(mlir.First(op.OperandGroup(slot.Index)), mlir.First(op.Results())).Type()
		case mlir.ResultSlot:
			t = op.ResultGroup(slot.Index)[0].Type()
		default:
			t = mlir.TypeOfAttr(op.PropAt(slot.Index))
		}
		if _, member, ok := strings.Cut(c.Overloads[i], "."); ok {
			position, _ := strconv.ParseInt(member, 10, 64)
			var err error
			t, err = llvm.ElemAt(t, position)
			x.check(err)
		}
		x.Type(t)
		name += "." + overloadSuffix(t)
	}
	return name
}

func (c *intrinsicCall) write(x *Exporter, op *mlir.Op) {
	x.checkIntrinsic(op, c.Name)
	x.checkImmediates(c.Name, op.Operands())
	x.put("call")
	if c.fastMath >= 0 {
		x.putFastMath(llvm.FastMath(mlir.EnumValue(op.PropAt(c.fastMath))), mlir.First(op.Results()))
	}
	if c.bounds >= 0 && op.PropAt(c.bounds) != nil {
		x.putResultAttrs(x.ctx.DictWith(nil, "llvm.range", op.PropAt(c.bounds)), resultTypeOf(op))
	}
	x.putResultAttrs(cmp.Or(x.keptAttrs(resultAttrsAttr, 0), mlir.ResultAttrs(op, 0)), resultTypeOf(op))
	var types, args []string
	add := func(t, rest string) { types, args = append(types, t), append(args, t+rest) }
	for i, slot := range c.args[:len(c.Args)] {
		if slot.Kind == mlir.PropSlot {
			t, text, _ := strings.Cut(x.propArg(&c.info.Props()[slot.Index], op.PropAt(slot.Index)), " ")
			add(t, " "+text)
			continue
		}
		start, end := op.OperandRange(slot.Index)
		if start == end && len(op.Results()) > 0 {
			add(x.resultType(op), " poison")
		}
		for at := start; at < end; at++ {
			add(x.Type(op.Operand(at).Type()), x.capture(func() {
				attrs := cmp.Or(x.keptAttrs(argAttrsAttr, i), mlir.ArgAttrs(op, at))
				x.putArgAttrs(attrs, op.Operand(at).Type())
				if attrs.Get("llvm.align") == nil {
					x.putAlign(" ", c.alignment(op, i, op.Operand(at)))
				}
				x.put(" ")
				x.putValue(op.Operand(at))
			}))
		}
	}
	result := x.resultType(op)
	if c.Discards != "" {
		result = x.Type(op.OperandGroup(slotNamed(op.Def(), c.Discards).Index)[0].Type())
	}
	x.put(" ", result, " ", x.external(c.name(x, op), result, "("+strings.Join(types, ", ")+")"), "(", strings.Join(args, ", "), ")")
	if strings.HasPrefix(c.Name, "llvm.experimental.constrained.") {
		x.extras.funcAttrs["strictfp"] = "strictfp"
	}
	x.putCallAttrs(op)
	x.putBundles(op)
}

// alignment returns the align attribute of argument i, or 0.
func (c *intrinsicCall) alignment(op *mlir.Op, i int, arg *mlir.Value) int64 {
	if c.Args[i] == c.Aligned {
		return mlir.IntValue(op.Prop("alignment"))
	}
	if !strings.HasPrefix(c.Name, "llvm.matrix.column.major.") || !llvm.PtrDef.Accepts(arg.Type()) {
		return 0
	}
	matrix := cmp.Or(mlir.First(op.Results()), op.Operand(0))
	layout, _ := llvm.DataLayoutOf(op).Of(mlir.ElemType(matrix.Type()))
	return layout.Align
}

// propArg returns the argument, with its type, that a property stands for.
func (x *Exporter) propArg(prop *mlir.Prop, value mlir.Attribute) string {
	switch enum := prop.Kind().Enum; enum {
	case llvm.RoundingModeDef:
		return `metadata !"round.` + enum.Text(mlir.EnumValue(value)) + `"`
	case llvm.FPExceptionBehaviorDef:
		return `metadata !"fpexcept.` + enum.Text(mlir.EnumValue(value)) + `"`
	}
	switch value := value.(type) {
	case *mlir.IntegerAttr, *mlir.FloatAttr:
		return x.immediate(value)
	case *llvm.AliasScopeAttr:
		return "metadata " + x.Tuple(x.node(value))
	case nil:
		x.failf("needs the property '%s'", prop.Name)
	}
	return "metadata " + x.node(value)
}
