package small

import (
	"fmt"
	"slices"
	"strings"
)

// A form is an op with all its flags and types, but no operands yet.
type form struct {
	text     string // with $0, $1 and $2 for the operands
	operands []string
	results  []string
}

// A family is a set of forms that can use each other's results.
type family struct {
	name      string
	forms     []form
	constants map[string][]string // for each type, ops that give one
	// inputs has, for each type, the values that an argument is given, as attributes.
	inputs map[string][]string
	layout string
	// second and third are how many extensions of each function of one op, and of two, are taken by default.
	second, third int
}

// spellings returns text with every choice of its alternatives, which it writes «a|b».
func spellings(text string) []string {
	before, rest, found := strings.Cut(text, "«")
	if !found {
		return []string{text}
	}
	choices, after, _ := strings.Cut(rest, "»")
	var all []string
	for choice := range strings.SplitSeq(choices, "|") {
		all = append(all, spellings(before+choice+after)...)
	}
	return all
}

// add takes a signature such as "i2 i2 -> i1", and the ops that have it.
func (f *family) add(signature string, ops ...string) {
	operands, results, _ := strings.Cut(signature, "->")
	for _, op := range ops {
		for _, text := range spellings(op) {
			f.forms = append(f.forms, form{text, strings.Fields(operands), strings.Fields(results)})
		}
	}
}

// addFor is add for each of some types, which it writes @.
func (f *family) addFor(types []string, signature string, ops ...string) {
	for _, t := range types {
		for _, op := range ops {
			f.add(strings.ReplaceAll(signature, "@", t), strings.ReplaceAll(op, "@", t))
		}
	}
}

func (f *family) addNumbers(t, constants, inputs string) {
	if f.constants == nil {
		f.constants, f.inputs = map[string][]string{}, map[string][]string{}
	}
	f.constants[t] = spellings("arith.constant «" + constants + "» : " + t)
	f.inputs[t] = spellings("«" + inputs + "» : " + t)
}

const (
	overflow      = "«|overflow<nsw>|overflow<nuw>|overflow<nsw, nuw>»"
	intPredicates = "«eq|ne|slt|sle|sgt|sge|ult|ule|ugt|uge»"
	fastMath      = "«|fastmath<nnan>|fastmath<ninf>|fastmath<nsz>|fastmath<nnan,ninf,nsz>|fastmath<reassoc>|" +
		"fastmath<arcp,afn>|fastmath<contract>|fastmath<fast>»"
)

func (f *family) addIntegerOps(types ...string) {
	f.addFor(types, "@ @ -> @",
		"arith.«addi|subi|muli|shli» $0, $1 "+overflow+" : @",
		"arith.«divui|divsi|shrui|shrsi» $0, $1 «|exact» : @",
		"arith.«ceildivui|ceildivsi|floordivsi|remui|remsi|andi|ori|xori|maxsi|maxui|minsi|minui» $0, $1 : @")
	f.addFor(types, "@ @ -> @ @", "arith.«mulsi|mului»_extended $0, $1 : @")
	f.addFor(types, "@ @ -> @ i1", "arith.addui_extended $0, $1 : @, i1")
	f.addFor(types, "@ @ -> i1", "arith.cmpi "+intPredicates+", $0, $1 : @")
	f.addFor(types, "i1 @ @ -> @", "arith.select $0, $1, $2 : @")
}

// addResizes adds the casts among integer types, which come from narrow to wide.
func (f *family) addResizes(types ...string) {
	for i, wide := range types {
		f.addFor(types[:i], "@ -> "+wide, "arith.«extui|extsi» $0 : @ to "+wide)
		f.addFor(types[:i], wide+" -> @", "arith.trunci $0 "+overflow+" : "+wide+" to @")
	}
}

func (f *family) addAllValues(widths ...int) {
	for _, width := range widths {
		var values []string
		for n := range 1 << width {
			values = append(values, fmt.Sprint(n))
		}
		f.addNumbers(fmt.Sprint("i", width), strings.Join(values, "|"), strings.Join(values, "|"))
	}
}

func integers(width int) *family {
	t := fmt.Sprint("i", width)
	f := &family{name: t, second: 4, third: 1}
	f.addAllValues(1, width)
	f.addIntegerOps(t)
	f.addResizes(slices.Compact([]string{"i1", t})...)
	return f
}

// chains has the ops whose constants and flags are merged, so that the default share takes many of their pairs.
func chains() *family {
	f := &family{name: "chains", second: 60, third: 0}
	f.addAllValues(3)
	f.addFor([]string{"i3"}, "@ @ -> @", "arith.«addi|subi|muli» $0, $1 "+overflow+" : @")
	return f
}

func resizes() *family {
	f := &family{name: "resizes", second: 20, third: 2}
	f.addAllValues(1, 2, 3)
	f.addResizes("i1", "i2", "i3")
	f.addFor([]string{"i3"}, "@ @ -> @", "arith.«shrui|shrsi» $0, $1 «|exact» : @", "arith.«andi|ori|xori» $0, $1 : @")
	f.addFor([]string{"i3"}, "@ @ -> i1", "arith.cmpi «eq|ne|slt|ult», $0, $1 : @")
	return f
}

func indices(width int) *family {
	f := &family{name: fmt.Sprint("index", width), second: 2, third: 1}
	f.layout = fmt.Sprintf("attributes {dlti.dl_spec = #dlti.dl_spec<index = %d : i32>}", width)
	const edges = "0|1|-1|2|2147483647|-2147483648|4294967296|9223372036854775807|-9223372036854775808"
	f.addNumbers("index", "0|1|-1|33|2147483647|4294967296|-9223372036854775808", edges)
	f.addNumbers("i64", "-1|4294967296", edges)
	f.addNumbers("i8", "-1", "0|1|-1|127|-128")
	f.addAllValues(1)
	f.addIntegerOps("index")
	f.add("index index -> index",
		"index.«add|sub|mul|divs|divu|ceildivs|ceildivu|floordivs|rems|remu|maxs|maxu|mins|minu|shl|shrs|shru|and|or|xor» $0, $1")
	f.add("index -> index", "math.«absi|ctlz|cttz|ctpop» $0 : index")
	f.add("index index -> i1", "index.cmp "+intPredicates+"($0, $1)")
	const casts = "«arith.index_cast|arith.index_castui|index.casts|index.castu»"
	f.addFor([]string{"i8", "i64"}, "@ -> index", casts+" $0 : @ to index")
	f.addFor([]string{"i8", "i64"}, "index -> @", casts+" $0 : index to @")
	f.addResizes("i8", "i64")
	return f
}

const (
	// Of f8E5M2: zeros, the least number, 1, 1.25, -1, 3, the greatest number, infinities and NaN.
	tinyFloats = "0.0|-0.0|0x01|1.0|1.25|-1.0|3.0|0x7B|0x7C|0xFC|0x7E"
	halfFloats = "0.0|-0.0|0x0001|1.0|1.125|1.126|-2.5|0x7BFF|0x7C00|0xFC00|0x7E00"
	predicates = "«false|oeq|ogt|oge|olt|ole|one|ord|ueq|ugt|uge|ult|ule|une|uno|true»"
)

func floats() *family {
	f := &family{name: "floats", second: 3, third: 1}
	f.addNumbers("f8E5M2", "0.0|-0.0|1.0|-1.0|0x7C|0xFC|0x7E", tinyFloats)
	f.addAllValues(1)
	tiny := []string{"f8E5M2"}
	f.addFor(tiny, "@ @ -> @", "arith.«addf|subf|mulf|divf|remf|maximumf|minimumf|maxnumf|minnumf» $0, $1 "+fastMath+" : @")
	f.addFor(tiny, "@ -> @", "arith.negf $0 "+fastMath+" : @")
	f.addFor(tiny, "@ @ -> i1", "arith.cmpf "+predicates+", $0, $1 «|fastmath<nnan,ninf>» : @")
	f.addFor(tiny, "i1 @ @ -> @", "arith.select $0, $1, $2 : @")
	return f
}

func conversions() *family {
	f := &family{name: "conversions", second: 30, third: 1}
	f.addNumbers("f8E5M2", "0.0|-0.5|2.5|-7.0|8.0|16.0|0x7C", tinyFloats)
	f.addNumbers("f4E2M1FN", "1.5", "0.0|-0.0|0.5|-6.0|6.0")
	f.addNumbers("f8E4M3FNUZ", "1.5", "0.0|0.5|-7.0|240.0|0x80")
	f.addNumbers("f16", "1.126|-0.0", halfFloats)
	f.addNumbers("f32", "1.12501", "0.0|-0.0|1.12501|1.0e10|0x7FC00000")
	f.addNumbers("i4", "-1|7", "0|1|2|3|4|5|6|7|8|9|10|11|12|13|14|15")
	f.addNumbers("i16", "-1|4609", "0|1|-1|4609|-4609|32767|-32768")
	for _, pair := range spellings("«f4E2M1FN f8E4M3FNUZ|f8E5M2 f16|f8E5M2 f32|f16 f32»") {
		narrow, wide, _ := strings.Cut(pair, " ")
		f.add(narrow+" -> "+wide, "arith.extf $0 «|fastmath<nnan>|fastmath<contract>» : "+narrow+" to "+wide)
		f.add(wide+" -> "+narrow, "arith.truncf $0 «|upward» «|fastmath<contract>» : "+wide+" to "+narrow)
	}
	for _, integer := range []string{"i4", "i16"} {
		f.addFor([]string{"f8E5M2", "f16"}, integer+" -> @", "arith.«sitofp|uitofp» $0 : "+integer+" to @")
		f.addFor([]string{"f8E5M2", "f16"}, "@ -> "+integer, "arith.«fptosi|fptoui» $0 : @ to "+integer)
	}
	f.addFor([]string{"f8E5M2"}, "@ @ -> i1", "arith.cmpf "+predicates+", $0, $1 : @")
	return f
}

func complexNumbers() *family {
	const pair = "complex<f32>"
	f := &family{name: "complex", second: 6, third: 1}
	f.addNumbers("f32", "-0.0|1.0", "0.0|-0.0|1.0|-7.0|1.0e30|0x7F800000|0x7FC00000")
	f.addNumbers("i64", "1", "0|-1|4575657222473777152")
	f.constants[pair] = spellings("complex.constant [«0.0|-0.0|1.0» : f32, «0.0|-0.0» : f32] : " + pair)
	f.inputs[pair] = spellings("[«0.0|-0.0|1.5|1.0e30|0x7F800000|0x7FC00000» : f32, «-0.0|7.0|0xFF800000» : f32]")
	pairs := []string{pair}
	f.addFor(pairs, "@ @ -> @", "complex.«add|sub|mul|div» $0, $1 "+fastMath+" : @", "complex.«pow|atan2» $0, $1 «|fastmath<fast>» : @")
	f.addFor(pairs, "@ -> @", "complex.«conj|neg|exp|log» $0 "+fastMath+" : @",
		"complex.«cos|expm1|log1p|rsqrt|sign|sin|sqrt|tan|tanh» $0 «|fastmath<fast>» : @")
	f.addFor(pairs, "@ -> f32", "complex.«re|im|abs|angle» $0 «|fastmath<fast>» : @")
	f.addFor(pairs, "@ @ -> i1", "complex.«eq|neq» $0, $1 : @")
	f.addFor(pairs, "f32 f32 -> @", "complex.create $0, $1 : @")
	f.addFor(pairs, "i64 -> @", "complex.bitcast $0 : i64 to @")
	return f
}

// wideIntegers has too many values to try them all.
func wideIntegers() *family {
	f := &family{name: "i16", second: 2}
	f.addAllValues(1)
	f.addNumbers("i16", "0|1|-1|8|-32768", "0")
	f.addNumbers("i8", "1", "0")
	f.addIntegerOps("i16")
	f.addResizes("i1", "i8", "i16")
	return f
}

// wideFloats has floats of the types that lowerings take, and the ops that no other family has.
func wideFloats() *family {
	f := &family{name: "f16"}
	const flags = "«|fastmath<nnan,ninf>|fastmath<fast>»"
	f.add("f16 f16 -> f16", "arith.«addf|subf|mulf|divf|remf|maximumf|minimumf|maxnumf|minnumf» $0, $1 "+flags+" : f16")
	f.add("f16 -> f16", "arith.negf $0 "+flags+" : f16")
	f.add("f16 f16 -> i1", "arith.cmpf "+predicates+", $0, $1 : f16")
	f.add("f16 -> i16", "arith.«fptosi|fptoui|bitcast» $0 : f16 to i16")
	f.add("i16 -> f16", "arith.«sitofp|uitofp|bitcast» $0 : i16 to f16")
	f.addFor([]string{"f16", "bf16"}, "@ -> f32", "arith.extf $0 : @ to f32")
	f.addFor([]string{"f16", "bf16"}, "f32 -> @", "arith.truncf $0 : f32 to @")
	f.add("f32 -> f16", "arith.truncf $0 «upward|fastmath<nnan>» : f32 to f16")
	f.addFor([]string{"f4E2M1FN", "f8E8M0FNU"}, "@ -> f32", "arith.extf $0 : @ to f32")
	f.addFor([]string{"f4E2M1FN", "f8E8M0FNU"}, "f32 -> @", "arith.truncf $0 : f32 to @")
	f.add("f4E2M1FN f8E8M0FNU -> f32", "arith.scaling_extf $0, $1 : f4E2M1FN, f8E8M0FNU to f32")
	f.add("f32 f8E8M0FNU -> f4E2M1FN", "arith.scaling_truncf $0, $1 : f32, f8E8M0FNU to f4E2M1FN")
	f.add("complex<f32> i8 -> complex<f32>", "complex.powi $0, $1 : complex<f32>, i8")
	f.add("-> index", "index.sizeof")
	return f
}

func mathFunctions() *family {
	f := &family{name: "math", second: 1}
	f.addNumbers("f32", "-0.5|2.0", "0.0")
	f.addNumbers("i8", "-3|2", "0")
	f.add("f32 -> f32", "math.«absf|acos|acosh|asin|asinh|atan|atanh|cbrt|ceil|cos|cosh|erf|erfc|exp|exp2|expm1|floor|"+
		"log|log10|log1p|log2|round|roundeven|rsqrt|sin|sinh|sqrt|tan|tanh|trunc» $0 : f32")
	f.add("f32 -> f32 f32", "math.sincos $0 : f32")
	f.add("f32 -> i1", "math.«isfinite|isinf|isnan|isnormal» $0 : f32")
	f.add("f32 f32 -> f32", "math.«atan2|copysign|powf» $0, $1 : f32")
	f.add("f32 f32 f32 -> f32", "math.fma $0, $1, $2 : f32", "math.clampf $0 to [$1, $2] : f32")
	f.add("f32 i8 -> f32", "math.fpowi $0, $1 : f32, i8")
	f.add("i8 -> i8", "math.«absi|ctlz|cttz|ctpop» $0 : i8")
	f.add("i8 i8 -> i8", "math.ipowi $0, $1 : i8")
	return f
}

func families() []*family {
	return []*family{
		integers(1), integers(2), integers(3), chains(), resizes(), indices(64), indices(32), floats(), conversions(), complexNumbers(),
	}
}
