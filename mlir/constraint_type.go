package mlir

// A TypeConstraint says which types an operand or result may have.
//
// A scalar builtin type such as [I32] is the constraint that accepts only itself,
// and a [*TypeDef] accepts its instances.
type TypeConstraint interface {
	// Accepts reports whether t meets the constraint.
	Accepts(t Type) bool
	// Describe returns a noun phrase for messages, such as "a signless integer".
	Describe() string
}

// TypeWhere accepts the types for which test is true.
func TypeWhere(summary string, test func(Type) bool) TypeConstraint {
	return &typeConstraint{summary, test}
}

type typeConstraint struct {
	summary string
	accepts func(Type) bool
}

func (c *typeConstraint) Accepts(t Type) bool { return c.accepts(t) }
func (c *typeConstraint) Describe() string    { return c.summary }

func isType[T Type](t Type) bool {
	_, ok := t.(T)
	return ok
}

// Constraints on operands and results. AnyTensor and AnyMemRef accept unranked
// types too, and AnyVector accepts rank zero.
var (
	AnyType            = TypeWhere("any type", func(Type) bool { return true })
	AnyInteger         = TypeWhere("an integer", isType[*IntegerType])
	AnySignlessInteger = TypeWhere("a signless integer", IsSignless)
	AnyFloat           = TypeWhere("a float", isType[*FloatType])
	AnyComplex         = TypeWhere("a complex number", isType[*ComplexType])
	AnyFunction        = TypeWhere("a function type", isType[*FunctionType])
	AnyShaped          = TypeWhere("a vector, tensor or memref", isType[ShapedType])
	AnyVector          = TypeWhere("a vector", isType[*VectorType])
	AnyTensor          = TypeWhere("a tensor", isType[*TensorType])
	AnyMemRef          = TypeWhere("a memref", isType[*MemRefType])
	AnyRankedTensor    = TypeWhere("a ranked tensor", isRanked[*TensorType])
	AnyRankedMemRef    = TypeWhere("a ranked memref", isRanked[*MemRefType])
)

func isRanked[T ShapedType](t Type) bool {
	shaped, ok := t.(T)
	return ok && shaped.Ranked()
}

// AnyOf accepts the types that one of the choices accepts.
func AnyOf(choices ...TypeConstraint) TypeConstraint { return typeChoice(choices) }

type typeChoice []TypeConstraint

func (c typeChoice) Describe() string { return describeChoice(c) }

func (c typeChoice) Accepts(t Type) bool {
	for _, choice := range c {
		if choice.Accepts(t) {
			return true
		}
	}
	return false
}

// Like accepts what elem accepts, and vectors and tensors of it.
func Like(elem TypeConstraint) TypeConstraint {
	return AnyOf(elem, ShapedOf(AnyOf(AnyVector, AnyTensor), elem))
}

// ShapedOf accepts the shaped types that container accepts, if elem accepts
// their element type.
func ShapedOf(container, elem TypeConstraint) TypeConstraint {
	return &shapedConstraint{container, elem}
}

type shapedConstraint struct{ container, elem TypeConstraint }

func (c *shapedConstraint) Describe() string {
	return c.container.Describe() + " whose element is " + c.elem.Describe()
}

func (c *shapedConstraint) Accepts(t Type) bool {
	shaped, ok := t.(ShapedType)
	return ok && c.container.Accepts(t) && c.elem.Accepts(shaped.Elem())
}

// Implied is c, with the type that formats and builders assume where none is
// written. A scalar builtin type, and a [*TypeDef] without parameters, imply
// themselves already.
func Implied(c TypeConstraint, build func(*Context) Type) TypeConstraint {
	return &impliedType{c, build}
}

type impliedType struct {
	TypeConstraint
	build func(*Context) Type
}

// impliedBy returns the builder of the type that c implies, or nil.
func impliedBy(c TypeConstraint) func(*Context) Type {
	switch c := c.(type) {
	case *impliedType:
		return c.build
	case Type:
		return func(*Context) Type { return c }
	case *TypeDef:
		if len(c.Params) == 0 {
			return func(ctx *Context) Type { return ctx.DefinedType(c) }
		}
	}
	return nil
}
