package bytecode_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// survives checks that data gives an error with an offset, or else IR that can be verified, and if valid be written again.
func survives(t *testing.T, ctx *mlir.Context, data string) {
	root, err := bytecode.Load(ctx, "in", data, asm.ParseOptions{NoVerify: true})
	if err != nil {
		require.Regexp(t, `^in:0:0: error: bytecode at offset \d+: `, err.Error(), "%q", data)
		require.NotContains(t, err.Error(), "runtime error", "%q", data)
		return
	}
	if verify.Op(root) != nil {
		return
	}
	require.NoError(t, asm.PrintOptions{Locations: true, AssumeValid: true}.Print(io.Discard, root), "%q", data)
	var again strings.Builder
	if err := bytecode.Write(&again, root); err != nil {
		require.ErrorContains(t, err, "has a name that ends in its first dot", "%q", data)
	}
}

func TestEveryCutAndEveryWrongByte(t *testing.T) {
	ctx := newContext()
	for i, text := range samples(t) {
		data := encode(t, parse(t, text), []int{1, bytecode.Newest}[i])
		for at := 4; at < len(data); at++ {
			_, err := bytecode.Read(ctx, "in", data[:at])
			require.ErrorContains(t, err, "bytecode at offset")
			survives(t, ctx, data[:at]+string([]byte{[]byte{0, 0xFF, data[at] + 2}[at%3]})+data[at+1:])
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range append(samples(f), promises) {
		for _, version := range []int{0, 3, 5, 6} {
			f.Add([]byte(encode(f, parse(f, text), version)[4:]))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) { survives(t, newContext(), "ML\xefR"+string(data)) })
}

func TestErrorsSayWhatAndWhere(t *testing.T) {
	data := encode(t, parse(t, ""), 4)
	for damaged, want := range map[string]string{
		"module {}":                    "offset 0: the file does not start with the magic number",
		data[:4] + "\x0f" + data[5:]:   "offset 4: the format has version 7, and gomlir reads up to version 6",
		data[:12]:                      "offset 12: the file ends without a section of strings",
		data[:12] + "\x01\x21\x03":     "offset 14: the data is cut short: 16 bytes are needed, and 1 are left",
		data[:12] + "\x7f" + data[13:]: "offset 14: there is no kind of section with the number 127",
	} {
		_, err := bytecode.Read(newContext(), "in", damaged)
		assert.ErrorContains(t, err, want)
	}
}

func TestACountIsNotBelievedWithoutItsBytes(t *testing.T) {
	const huge = "\x00\xff\xff\xff\xff\xff\xff\xff\x3f" // 2^62 - 1
	ctx := newContext()
	data := encode(t, parse(t, `%x = "t.a"() ({^b(%y: i1): "t.b"(%y) {k = [dense<[1, 2]> : tensor<2xi8>]} : (i1) -> ()}) : () -> i8`), 6)
	for at := 4; at < len(data); at++ {
		survives(t, ctx, data[:at]+huge+data[min(at+len(huge), len(data)):])
	}
}

// A short file can stand for a vast text or much memory, through the parts that its attributes share.
func TestLimits(t *testing.T) {
	repeat := func(n int, a mlir.Attribute, wrap func(mlir.Attribute) mlir.Attribute) mlir.Attribute {
		for range n {
			a = wrap(a)
		}
		return a
	}
	root := parse(t, "")
	ctx := root.Context()
	var wide []mlir.Attribute
	for i := range 40 {
		wide = append(wide, ctx.IntAttr(ctx.IntType(mlir.MaxIntWidth), int64(i)))
	}
	for want, a := range map[string]mlir.Attribute{
		"stand for more than": repeat(60, mlir.True, func(a mlir.Attribute) mlir.Attribute { return ctx.ArrayAttr(a, a) }),
		"nested more than":    repeat(asm.MaxNesting, mlir.True, func(a mlir.Attribute) mlir.Attribute { return ctx.ArrayAttr(a) }),
		"a chain of more than": repeat(asm.MaxAliasChain, mlir.Location{},
			func(a mlir.Attribute) mlir.Attribute { return ctx.NameLoc("n", a.(mlir.Location)) }),
		"more than 64 MiB of memory": ctx.ArrayAttr(wide...),
	} {
		root.SetAttr("test.a", a)
		_, err := bytecode.Read(newContext(), "in", encode(t, root, bytecode.Newest))
		assert.ErrorContains(t, err, want)
	}
}
