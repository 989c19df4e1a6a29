package ll

// inferType sets in.Type where the text does not give it, checking the operands that it depends on.
func (p *parser) inferType(in *Instr) {
	args := in.Args
	require := func(ok bool) {
		if !ok {
			failOperands(in)
		}
	}
	switch in.Op {
	case FNeg, Freeze:
		in.Type = args[0].Type
	case ICmp, FCmp:
		in.Type = p.shapedLike(args[0].Type, p.intType(1))
	case Select:
		require(args[1].Type == args[2].Type)
		in.Type = args[1].Type
	case GetElementPtr:
		require(args[0].Type.Scalar().Kind == Pointer)
		in.Type = args[0].Type
		for _, index := range args[1:] {
			require(index.Type.Scalar().Kind == Integer)
			if in.Type.Kind != Vector {
				in.Type = p.shapedLike(index.Type, in.Type)
			}
		}
	case CmpXchg:
		require(args[1].Type.holdsData())
		in.Type = p.intern(Type{Kind: Struct, Elems: []*Type{args[1].Type, p.intType(1)}})
	case AtomicRMW:
		in.Type = args[1].Type
	case ExtractElement:
		require(args[0].Type.Kind == Vector)
		in.Type = args[0].Type.Elem
	case InsertElement:
		require(args[0].Type.Kind == Vector && args[1].Type == args[0].Type.Elem)
		in.Type = args[0].Type
	case ShuffleVector:
		mask := args[2]
		require(args[0].Type.Kind == Vector && args[0].Type == args[1].Type)
		require(mask.IsConstant() && mask.Type.Kind == Vector && mask.Type.Elem == p.intType(32))
		in.Type = p.shapedLike(mask.Type, args[0].Type.Elem)
	case ExtractValue:
		in.Type = indexedType(in)
	case InsertValue:
		require(indexedType(in) == args[1].Type)
		in.Type = args[0].Type
	default:
		if in.Op.isBinary() {
			require(args[0].Type == args[1].Type)
			in.Type = args[0].Type
		}
	}
}

func failOperands(in *Instr) {
	var types []*Type
	for _, arg := range in.Args[:min(len(in.Args), 8)] {
		types = append(types, arg.Type)
	}
	Fail(in.Pos, "'%v' cannot take these operands, of types %v", in.Op, types)
}

func indexedType(in *Instr) *Type {
	t := in.Args[0].Type
	if len(in.Indices) == 0 {
		Fail(in.Pos, "'%v' needs an index", in.Op)
	}
	for _, index := range in.Indices {
		if t.Kind == Vector || uint64(index) >= t.Len() {
			Fail(in.Pos, "%v has no member %d", t, index)
		}
		t = t.Member(uint64(index))
	}
	return t
}
