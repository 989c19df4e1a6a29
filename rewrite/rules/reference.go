package rules

// A Word is a function or keyword of the rule language, for editors and other help.
type Word struct {
	Name string
	// Usage shows how it is written, and Doc completes a sentence that starts with that.
	Usage, Doc string
}

// Words returns the functions and keywords of the language.
func Words() []Word {
	return []Word{
		{"type", "type(x)", "is the type of a value."},
		{"element", "element(x)", "is the element type of a value or type."},
		{"width", "width(x)", "is the number of bits in an element. An index has 64."},
		{"smin", "smin(x)", "is the least signed integer of that width."},
		{"smax", "smax(x)", "is the greatest signed integer of that width."},
		{"umax", "umax(x)", "is the greatest unsigned integer of that width."},
		{"is_int", "is_int(x)", "tells whether it is an integer, or a vector or tensor of integers."},
		{"is_index", "is_index(x)", "tells whether it is an index, or a vector or tensor of indices."},
		{"is_float", "is_float(x)", "tells whether it is a float, or a vector or tensor of floats."},
		{"is_shaped", "is_shaped(x)", "tells whether it is a vector, tensor or memref."},
		{"uses", "uses(x)", "is the number of uses of a value, counted up to 1,000."},
		{"is_const", "is_const(x)", "tells whether a value is a constant."},
		{"is_nonneg", "is_nonneg(x)", "tells whether the sign bit of a value is known to be clear."},
		{"known_zero", "known_zero(x, mask)", "tells whether all bits of the mask are known to be clear in a value."},
		{"range", "range(x, lo, hi)", "tells whether a value is known to be at least lo and at most hi."},
		{"unsigned", "unsigned(c)", "is a number wrapped to its type, and read as unsigned."},
		{"is_pow2", "is_pow2(c)", "tells whether unsigned(c) is a power of two."},
		{"log2", "log2(c)", "is the logarithm of unsigned(c), rounded down."},
		{"popcount", "popcount(c)", "is the number of set bits in a constant."},
		{"ctz", "ctz(c)", "is the number of zeros below the lowest set bit of a constant."},
		{"clz", "clz(c)", "is the number of zeros above the highest set bit of a constant."},
		{"is_nan", "is_nan(c)", "tells whether a constant is not a number."},
		{"abs", "abs(c)", "is the magnitude of a number."},
		{"min", "min(a, b)", "is the lesser of two numbers."},
		{"max", "max(a, b)", "is the greater of two numbers."},
		{"cheaper", "cheaper", "holds where the new ops cost less on the target than those that the rule erases."},
		{"ordered", "ordered(op(x, y))", "matches the operands of a commutative op only in the order written."},
		{"if", "if CONDITION", "stands before the arrow or after the replacement."},
		{"include", `include "other.rules"`, "reads the rules of a file, which is found beside this one."},
		{"pure", `pure "my.op"`, "declares that an unregistered op has no effects."},
		{"commutative", `commutative "my.op"`, "declares that the two operands of an unregistered op may be swapped."},
	}
}
