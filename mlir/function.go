package mlir

import "slices"

// A Function is a symbol with a signature, and a first region that is its body or
// is empty. It may have the properties arg_attrs and res_attrs: see [ArgAttrs].
// [FunctionDef] defines one.
type Function interface {
	OpLike
	// Signature returns the types of the arguments and results.
	Signature() (args, results []Type)
	// SetSignature changes the op's own type, but not its body.
	SetSignature(args, results []Type)
}

// FunctionDef returns def as the definition of a function like func.func: a [Function] that may be a [Declaration].
// It adds the region "body", the trait [FunctionLike], and before def's own properties those for the name, type and
// visibility and for the attributes of arguments and results. Without a Format, the op has the syntax of func.func.
func FunctionDef(def OpDef) *OpDef {
	def.Props = slices.Concat(Props{
		{Name: SymbolNameProp, Is: SymbolName},
		{Name: FunctionTypeProp, Is: AttrIs[*FunctionType]("a function type")},
		{Name: SymbolVisibilityProp, Is: String, Optional: true},
		{Name: ArgAttrsProp, Is: ArrayOf(AnyDictAttr), Optional: true},
		{Name: ResultAttrsProp, Is: ArrayOf(AnyDictAttr), Optional: true},
	}, def.Props)
	def.Regions = slices.Concat(Regions{{Name: "body"}}, def.Regions)
	def.Traits = slices.Concat(Traits{Symbol, IsolatedFromAbove, FunctionLike}, def.Traits)
	return &def
}

// implementFunction lets the ops of a [FunctionDef] be functions, unless something else was attached for that.
func (info *OpInfo) implementFunction() {
	asFunction := func(op *Op) Function { return (*functionOp)(op) }
	asDeclaration := func(op *Op) Declaration { return (*functionOp)(op) }
	info.values = append([]any{&asFunction, &asDeclaration}, info.values...)
	info.extended = true
}

type functionOp Op

func (f *functionOp) Op() *Op             { return (*Op)(f) }
func (f *functionOp) IsDeclaration() bool { return f.Op().Region(0).Empty() }

func (f *functionOp) Signature() (args, results []Type) {
	t := f.Op().Prop(FunctionTypeProp).(*FunctionType)
	return t.inputs, t.results
}

func (f *functionOp) SetSignature(args, results []Type) {
	f.Op().SetAttr(FunctionTypeProp, f.Op().Context().FunctionType(args, results))
}

// ArgAttrs returns the attributes of argument i of a function or call.
func ArgAttrs(op OpLike, i int) *DictAttr { return dictAt(op.Op().Attr(ArgAttrsProp), i) }

// ResultAttrs returns the attributes of result i of a function or call.
func ResultAttrs(op OpLike, i int) *DictAttr { return dictAt(op.Op().Attr(ResultAttrsProp), i) }

func dictAt(a Attribute, i int) *DictAttr {
	if elems := Cast[*ArrayAttr](a).Elems(); i < len(elems) {
		return Cast[*DictAttr](elems[i])
	}
	return nil
}

// DictsAttr returns the value of [ArgAttrsProp] or [ResultAttrsProp] for the given
// dictionaries: an array of them, or nil if all are empty.
func (c *Context) DictsAttr(dicts []*DictAttr) Attribute {
	for _, d := range dicts {
		if d.Len() > 0 {
			return ListAttr(c, dicts, func(d *DictAttr) Attribute {
				if d == nil {
					return c.DictAttr()
				}
				return d
			})
		}
	}
	return nil
}
