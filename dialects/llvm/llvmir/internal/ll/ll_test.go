package ll

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// readAll reads a module and all its bodies.
func readAll(src string) error {
	m, err := Read(src, Options{})
	if err != nil {
		return err
	}
	r := m.NewBodyReader()
	for _, g := range m.Globals {
		if g.BodySize() > 0 {
			if _, err := r.Read(g); err != nil {
				return err
			}
		}
	}
	return nil
}

func samples(t testing.TB) map[string]string {
	paths, err := filepath.Glob("../../testdata/import/*.ll")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	sources := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		sources[path] = string(data)
	}
	return sources
}

func initializer(t *testing.T, text string) *Value {
	m, err := Read("@g = global "+text, Options{})
	require.NoError(t, err, text)
	return m.Globals[0].Init
}

func TestNumbers(t *testing.T) {
	for text, bits := range map[string]uint64{
		"i8 -1":                     0xff,
		"i8 257":                    1,
		"i64 18446744073709551615":  math.MaxUint64,
		"i16 u0xFF":                 0xff,
		"i16 s0xFF":                 0xffff,
		"i1 true":                   1,
		"float 1.5e+00":             0x3fc00000,
		"float -0.0":                0x80000000,
		"float 0x36A0000000000000":  1,
		"float 0x7FF4000000000000":  0x7fa00000,
		"half 65504.0":              0x7bff,
		"half 0xH0001":              1,
		"bfloat 2.0":                0x4000,
		"double 0xFFF0000000000000": 0xfff0000000000000,
	} {
		assert.Equal(t, bits, initializer(t, text).Bits, text)
	}
	assert.Equal(t, "\xfe\xff\xff\xff\xff\xff\xff\xff\x01", initializer(t, "i65 -2").Data)
	assert.Equal(t, "\x00\x00\x00\x00\x00\x00\x00\x80\xff\x3f", initializer(t, "x86_fp80 0xK3FFF8000000000000000").Data)
}

func TestConstantsHaveOneForm(t *testing.T) {
	for text, kind := range map[string]ValueKind{
		"{ i8, ptr } { i8 0, ptr null }":         Zero,
		`[2 x i8] c"\00\00"`:                     Zero,
		"[2 x i8] [i8 1, i8 0]":                  Bytes,
		"[2 x i8] [i8 undef, i8 undef]":          Undef,
		"[2 x i8] [i8 undef, i8 poison]":         Aggregate,
		"<2 x i8> <i8 3, i8 3>":                  Splat,
		"float zeroinitializer":                  Number,
		"ptr getelementptr (i8, ptr @g, i64 0)":  Address,
		"ptr getelementptr (i8, ptr @g, i64 1)":  Expression,
		"i8* bitcast ([1 x i8]* @g to i8*)":      Address,
		"ptr no_cfi @g":                          NoCFI,
		"ptr ptrauth (ptr @g, i32 0, i64 12345)": PtrAuth,
	} {
		assert.Equal(t, kind, initializer(t, text).Kind, text)
	}
	assert.Equal(t, "a\\\n\\z", initializer(t, `[5 x i8] c"a\\\0A\z"`).Data)
}

func TestAttributesAreSortedWithTheirGroups(t *testing.T) {
	m, err := Read(`declare void @f() "b"="1" nounwind #0 memory(argmem: read)
		attributes #0 = { "b"="2" "a" cold alignstack=4 }`, Options{})
	require.NoError(t, err)
	var got []string
	for _, a := range m.Globals[0].Attrs.All() {
		got = append(got, a.Name+"="+a.Value)
	}
	assert.Equal(t, []string{"cold=", "nounwind=", "memory=argmem: read", "alignstack=4", "a=", "b=2"}, got)
	assert.Equal(t, []string{"argmem:", "read"}, m.Globals[0].Attrs.Find("memory").Args())
}

func TestWindowsExceptionsAndAsmGoto(t *testing.T) {
	m, err := Read(`
		define void @f(i32) personality ptr @f { /* a comment with a } */
		  callbr void asm "", "!i"() to label %2 [label %"a b"]
		2: invoke void @f(i32 %0) to label %"a b" unwind label %switch
		switch: %s = catchswitch within none [label %catch] unwind label %clean
		catch: %c = catchpad within %s [ptr null, i32 64]
		  catchret from %c to label %"a b"
		clean: %p = cleanuppad within none []
		  cleanupret from %p unwind to caller
		"a b": ret void
		  uselistorder i32 %0, { 1, 0 }
		}
		^0 = module: (path: "f.o", hash: (0, 0))`, Options{})
	require.NoError(t, err)
	body, err := m.NewBodyReader().Read(m.Lookup("f"))
	require.NoError(t, err)
	var got []string
	for _, b := range body.Blocks {
		last := b.Terminator()
		got = append(got, fmt.Sprint(b.Name, " ", last.Op, " ", len(last.Blocks)))
	}
	assert.Equal(t, []string{
		"1 callbr 2", "2 invoke 2", "switch catchswitch 2", "catch catchret 1", "clean cleanupret 0", `"a b" ret 0`,
	}, got)
}

func TestErrors(t *testing.T) {
	body := func(text string) string { return "define void @f(i32 %a) {\n" + text + "\nret void\n}" }
	// The error is expected where the ¶ is.
	for src, message := range map[string]string{
		"¶BC\xc0\xde":                                           "llvm-dis",
		"@g = global i8 ¶\"1":                                   "never closed",
		"define void @f() ¶{ ret void":                          "never closed",
		"@g = global ptr ¶@h":                                   "@h is not defined",
		"@g = global¶\u00a0i8 0":                                `unexpected character "\u00a0"`,
		"@g = global ¶%t zeroinitializer":                       "type %t is not defined",
		"!0 = !{¶!2000000000}":                                  "metadata !2000000000 is not defined",
		"@g = global i8 0, ¶comdat":                             "comdat $g is not defined",
		"@g = global i8 0 ¶@g = global i8 0":                    "defined twice",
		"¶%t = type { [1 x %t] }":                               "contains itself",
		"@g = global float ¶0.1":                                "cannot hold 0.1 exactly",
		"@g = global [2 x i8] ¶[i8 1]":                          "has 2 members, not 1",
		`@g = global [2 x i8] ¶c"a"`:                            "has the type [1 x i8]",
		"@g = global i8 0, align ¶3":                            "not a power of two",
		"@g = global ¶i0 0":                                     "from 1 to",
		"@g = global i8 ¶mul (i8 1, i8 2)":                      "no 'mul' in constant expressions",
		"@g = global ptr addrspace(1) ¶@g":                      "here and ptr elsewhere",
		"!0 = ¶!DINonsense()":                                   "expected a metadata node",
		body("add i32 %a, ¶%b"):                                 "%b is not defined",
		body("add i64 ¶%a, 1"):                                  "has the type i64 here and i32 elsewhere",
		body("¶%a = add i32 1, 1"):                              "defined twice",
		body("¶%0 = add i32 1, 1"):                              "out of order",
		body("add ¶exact i32 1, 1"):                             "cannot be 'exact'",
		body("¶%x = store i8 0, ptr null"):                      "no result to name",
		body("¶ret i32 0"):                                      "returns void, not i32",
		body("¶extractvalue {i8} undef, 1"):                     "has no member 1",
		body("call ¶void (i8) @f(i32 1)"):                       "argument 1 has the type i32",
		body("¶frobnicate"):                                     "expected an instruction",
		body("switch i8 0, label %b [i8 1, label %b ¶i8 1"):     "different number",
		body("freeze ptr blockaddress¶(@f, %x)"):                "has no block %x",
		"@g = global " + strings.Repeat("{", MaxNesting) + "¶{": "deeper than the limit",
	} {
		var fault *Error
		require.ErrorAs(t, readAll(strings.Replace(src, "¶", "", 1)), &fault, src)
		assert.Contains(t, fault.Message, message, src)
		assert.Equal(t, strings.Index(src, "¶"), int(fault.Pos), src)
	}
}

func TestReadingABodyAgainAllocatesNothing(t *testing.T) {
	m, err := Read("define void @f(ptr %p) {\n"+strings.Repeat(`
		store i32 1, ptr %p, align 4, !tbaa !0
		call void @f(ptr noundef %p) #0`, 100)+"\nret void }\n!0 = !{}", Options{})
	require.NoError(t, err)
	r := m.NewBodyReader()
	read := func() { r.read(m.Globals[0]) }
	for range 3 {
		read()
	}
	assert.Zero(t, testing.AllocsPerRun(5, read))
}

func FuzzRead(f *testing.F) {
	for path, src := range samples(f) {
		require.NoError(f, readAll(src), path)
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if err := readAll(src); err != nil {
			var fault *Error
			require.ErrorAs(t, err, &fault)
			require.LessOrEqual(t, int(fault.Pos), len(src))
		}
	})
}
