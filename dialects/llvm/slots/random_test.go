package slots_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/internal/test/tooltest"
)

// A sample is a type with its size, and constants of it.
type sample struct {
	typ, value string
	size       int
	// lane is the type and the value of one lane of a vector.
	lane string
}

var (
	samples = []sample{
		{"i8", "17 : i8", 1, ""}, {"i16", "8755 : i16", 2, ""}, {"i32", "1146447479 : i32", 4, ""}, {"f32", "1.5 : f32", 4, ""},
		{"i64", "81985529216486895 : i64", 8, ""},
		{"vector<4xi8>", "dense<[1, 2, 3, 4]> : vector<4xi8>", 4, "i8"},
		{"vector<2xi16>", "dense<[1286, 1800]> : vector<2xi16>", 4, "i16"},
		{"vector<2xi32>", "dense<[151653132, 219025168]> : vector<2xi32>", 8, "i32"},
	}
	aggregates = []sample{
		{typ: "!llvm.struct<(i32, i32)>", size: 8}, {typ: "!llvm.struct<(i8, i32)>", size: 8},
		{typ: "!llvm.array<2 x vector<2xi16>>", size: 8},
		{typ: "!llvm.struct<packed (i16, struct<(i16, i32)>)>", size: 10}, {typ: "!llvm.struct<(vector<3xi8>, i32)>", size: 8},
	}
)

// A program stores values with and without poison in three slots, copies between them, and returns what it loads.
type program struct {
	strings.Builder
	rng    *rand.Rand
	values int
	sizes  [3]int
}

func slotName(slot int) string { return "%slot" + strconv.Itoa(slot) }

// emit writes an op, and returns the name of its result.
func (p *program) emit(format string, args ...string) string {
	p.values++
	name := "%v" + strconv.Itoa(p.values)
	p.do(name+" = "+format, args...)
	return name
}

func (p *program) do(format string, args ...string) {
	for _, arg := range args {
		format = strings.Replace(format, "$", arg, 1)
	}
	p.WriteString(format + "\n")
}

func (p *program) number(n int) string {
	return p.emit("llvm.mlir.constant($ : i32) : i32", fmt.Sprint(n))
}

func (p *program) value(s sample) string {
	v := p.emit("llvm.mlir.constant($) : $", s.value, s.typ)
	switch {
	case p.rng.IntN(3) > 0:
		return v
	case s.lane == "":
		return p.emit("llvm.mlir.poison : $", s.typ)
	}
	return p.emit("llvm.insertelement $, $[$ : i32] : $", p.emit("llvm.mlir.poison : $", s.lane), v, p.number(p.rng.IntN(2)), s.typ)
}

// place returns an address in a slot, and a type that fits there.
func (p *program) place() (string, sample) {
	for {
		slot, s, offset := p.rng.IntN(len(p.sizes)), samples[p.rng.IntN(len(samples))], max(2*p.rng.IntN(8)-10, 0)
		address := slotName(slot)
		if offset+s.size > p.sizes[slot] {
			continue
		}
		if offset > 0 {
			address = p.emit("llvm.getelementptr $[$] : (!llvm.ptr) -> !llvm.ptr, i8", address, fmt.Sprint(offset))
		}
		return address, s
	}
}

func (p *program) fill(slot int) {
	p.do(`"llvm.intr.memset"($, $, $) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()`,
		slotName(slot), p.value(samples[0]), p.number(p.sizes[slot]))
}

func (p *program) step() {
	switch to, from := p.rng.IntN(3), p.rng.IntN(3); {
	case to != from && p.rng.IntN(2) == 0:
		p.do(`"llvm.intr.memcpy"($, $, $) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()`,
			slotName(to), slotName(from), p.number(min(p.sizes[to], p.sizes[from])))
	default:
		address, s := p.place()
		p.do("llvm.store $, $ {alignment = 1 : i64} : $, !llvm.ptr", p.value(s), address, s.typ)
	}
}

func randomProgram(rng *rand.Rand, name int) string {
	p := &program{rng: rng}
	for slot := range p.sizes {
		s := samples[2+rng.IntN(len(samples)-2)]
		isAggregate := rng.IntN(3) == 0
		if isAggregate {
			s = aggregates[rng.IntN(len(aggregates))]
		}
		p.sizes[slot] = s.size
		p.do("$ = llvm.alloca $ x $ : (i32) -> !llvm.ptr", slotName(slot), p.number(1), s.typ)
		if isAggregate {
			p.fill(slot)
		} else {
			p.do("llvm.store $, $ : $, !llvm.ptr", p.value(s), slotName(slot), s.typ)
		}
	}
	for range 1 + rng.IntN(5) {
		p.step()
	}
	var results, types []string
	for range 2 {
		address, s := p.place()
		results = append(results, p.emit("llvm.load $ {alignment = 1 : i64} : !llvm.ptr -> $", address, s.typ))
		types = append(types, s.typ)
	}
	list := strings.Join(types, ", ")
	return fmt.Sprintf("func.func @f%d() -> (%s) {\n%sreturn %s : %[2]s\n}\n", name, list, p, strings.Join(results, ", "))
}

func lanes(results string) []string {
	return strings.Split(strings.NewReplacer("[", "", "]", "").Replace(results), ", ")
}

func TestRandomProgramsGetNoMorePoison(t *testing.T) {
	const programs = 600
	for _, order := range []string{"little", "big"} {
		rng := rand.New(rand.NewPCG(3, 4))
		texts := make([]string, programs)
		for i := range texts {
			texts[i] = randomProgram(rng, i)
		}
		layout := fmt.Sprintf(`#dlti.dl_spec<"dlti.endianness" = %q>`, order)
		text := fmt.Sprintf("module attributes {dlti.dl_spec = %s} {\n%s}", layout, strings.Join(texts, ""))
		promoted, _ := tooltest.Opt(t, text, "--sroa", "--mem2reg")
		require.Less(t, 2*strings.Count(promoted, "llvm.alloca"), strings.Count(text, "llvm.alloca"))
		before, after := tooltest.Parse(t, text), tooltest.Parse(t, promoted)
		for i := range programs {
			want, err := tooltest.Call(before, fmt.Sprint("f", i))
			require.NoError(t, err, texts[i])
			got, err := tooltest.Call(after, fmt.Sprint("f", i))
			require.NoError(t, err, texts[i])
			for j, lane := range lanes(want) {
				if lane != "poison" {
					require.Equal(t, lane, lanes(got)[j], "%s before, %s after\n%s", want, got, texts[i])
				}
			}
		}
	}
}
