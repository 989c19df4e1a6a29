package mlir

import "slices"

// Operands returns the op's operands.
func (op *Op) Operands() []*Value {
	op.live()
	return op.operands()
}

// Operand returns operand i.
func (op *Op) Operand(i int) *Value { return op.Operands()[i] }

// Use returns the op's use of operand i.
func (op *Op) Use(i int) *Use { return &op.uses()[i] }

// SetOperand makes v operand i.
func (op *Op) SetOperand(i int, v *Value) {
	op.live()
	op.uses()[i].Set(v)
}

// SetOperands replaces all operands. It leaves recorded segment sizes as they
// are; [Op.SetOperandGroup] updates them.
func (op *Op) SetOperands(values ...*Value) {
	op.live()
	if len(values) == len(op.uses()) {
		for i, v := range slices.Clone(values) {
			if op.operands()[i] != v {
				op.uses()[i].Set(v)
			}
		}
		return
	}
	for i := range op.uses() {
		op.uses()[i].unlink()
	}
	op.initOperands(values, make([]*Value, len(values)+len(op.results())), make([]Use, len(values)))
}

func (op *Op) initOperands(values, room []*Value, uses []Use) {
	copy(room[len(values):], op.results())
	op.setValues(room, uses)
	op.linkOperands(values)
}

func (op *Op) linkOperands(values []*Value) {
	operands, uses := op.operands(), op.uses()
	for i, v := range values {
		if v == nil {
			panic("mlir: an operand of '" + op.Name() + "' at " + op.Origin().String() + " is nil")
		}
		operands[i] = v
		use := &uses[i]
		use.op, use.index = op, i
		use.link(&v.first)
	}
}

// OperandRange returns where the operands of the definition's field i start and end.
func (op *Op) OperandRange(i int) (start, end int) {
	return op.info.operands.span(i, len(op.uses()), op.props())
}

// OperandGroup returns the operands of the definition's field i.
func (op *Op) OperandGroup(i int) []*Value {
	start, end := op.OperandRange(i)
	return op.Operands()[start:end:end]
}

// ResultGroup returns the results of the definition's field i.
func (op *Op) ResultGroup(i int) []*Value {
	start, end := op.info.results.span(i, len(op.results()), op.props())
	return op.Results()[start:end:end]
}

// OperandLists returns the operands of field i, which has Segments, list by list.
func (op *Op) OperandLists(i int) [][]*Value {
	values := op.OperandGroup(i)
	sizes := IntsValue(op.Prop(op.Def().Operands[i].Segments))
	lists := make([][]*Value, len(sizes))
	for j, n := range sizes {
		lists[j], values = values[:n:n], values[n:]
	}
	return lists
}

// SetOperandGroup replaces the operands of the definition's field i.
func (op *Op) SetOperandGroup(i int, values ...*Value) {
	start, end := op.OperandRange(i)
	op.spliceOperands(i, start, end, values)
}

// spliceOperands replaces a range of operands that lies in the given field.
func (op *Op) spliceOperands(field, start, end int, values []*Value) {
	if len(values) == end-start {
		for j, v := range slices.Clone(values) {
			if op.operands()[start+j] != v {
				op.SetOperand(start+j, v)
			}
		}
		return
	}
	op.SetOperands(slices.Concat(op.operands()[:start], values, op.operands()[end:])...)
	op.growSegment(op.info.operands.sizesProp, field, len(values)-(end-start))
}

func (op *Op) growSegment(prop, segment, by int) {
	if prop >= 0 && by != 0 {
		sizes := slices.Clone(IntsValue(op.props()[prop]))
		sizes[segment] += int64(by)
		op.storeProp(prop, op.Context().IntsAttr(I32, sizes...))
	}
}

// SuccessorArgRange returns where the operands that the op passes to successor i
// start and end. It reports false if the op's definition does not say.
func (op *Op) SuccessorArgRange(i int) (start, end int, ok bool) {
	field, list := op.successorField(i)
	if field < 0 {
		return 0, 0, false
	}
	start, end = op.OperandRange(field)
	if list < 0 {
		return start, end, true
	}
	sizes, _ := op.Prop(op.Def().Operands[field].Segments).(*DenseArrayAttr)
	if sizes == nil || list >= sizes.Len() {
		return 0, 0, false
	}
	start += sizes.sumBefore(list)
	return start, start + int(sizes.ints[list]), true
}

// SuccessorArgs returns the operands that the op passes to the arguments of
// successor i. It reports false if the op's definition does not say.
func (op *Op) SuccessorArgs(i int) ([]*Value, bool) {
	start, end, ok := op.SuccessorArgRange(i)
	return op.Operands()[start:end:end], ok
}

// SetSuccessorArgs replaces what [Op.SuccessorArgs] returns.
func (op *Op) SetSuccessorArgs(i int, values ...*Value) {
	start, end, ok := op.SuccessorArgRange(i)
	if !ok {
		panic("mlir: '" + op.Name() + "' does not declare the arguments of its successors")
	}
	field, list := op.successorField(i)
	op.spliceOperands(field, start, end, values)
	if list >= 0 {
		op.growSegment(op.info.PropIndex(op.Def().Operands[field].Segments), list, len(values)-(end-start))
	}
}

// successorField returns the operand field of successor i and the list within it,
// each -1 if there is none.
func (op *Op) successorField(i int) (field, list int) {
	fields := op.info.successorArgs
	if len(fields) == 0 {
		return -1, -1
	}
	last := len(fields) - 1
	if i >= last && op.Def().Successors[last].Variadic {
		return fields[last], i - last
	}
	if i > last {
		return -1, -1
	}
	return fields[i], -1
}

// fieldLayout maps the fields of a definition to ranges of values.
type fieldLayout struct {
	// variableBefore[i] counts the variable fields among the first i.
	variableBefore []int
	// sizesProp is the property that holds the fields' lengths, or -1.
	sizesProp int
}

func newFieldLayout(fields Fields) fieldLayout {
	before := make([]int, len(fields)+1)
	for i := range fields {
		before[i+1] = before[i]
		if fields[i].Variable() {
			before[i+1]++
		}
	}
	return fieldLayout{before, -1}
}

func (l *fieldLayout) fields() int   { return len(l.variableBefore) - 1 }
func (l *fieldLayout) variable() int { return l.variableBefore[l.fields()] }

// span returns the range of field i among n values. On an invalid op the range
// is still within them.
func (l *fieldLayout) span(i, n int, props []Attribute) (start, end int) {
	switch {
	case l.sizesProp >= 0:
		sizes := IntsValue(props[l.sizesProp])
		if i >= len(sizes) {
			return 0, 0
		}
		for _, size := range sizes[:i] {
			start += int(size)
		}
		end = start + int(sizes[i])
	case l.variable() == 0:
		start, end = i, i+1
	default:
		extra := (n-l.fields()+l.variable())/l.variable() - 1
		start, end = i+extra*l.variableBefore[i], i+1+extra*l.variableBefore[i+1]
	}
	start = min(max(start, 0), n)
	return start, min(max(end, start), n)
}
