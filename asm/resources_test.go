package asm_test

import (
	"runtime"
	"strings"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

func withResources(blob, note string) string {
	return `"d.op"() <{w = dense_resource<w> : tensor<1xi8>}> : () -> ()
{-# dialect_resources: {builtin: {w: "0x01000000` + blob + `"}}, external_resources: {app: {note: "` + note + `"}} #-}`
}

func mustParse(t *testing.T, ctx *mlir.Context, text string) *mlir.Op {
	module, err := asm.Parse(ctx, "in.mlir", text)
	require.NoError(t, err)
	return module
}

func TestFilesOfOneContextPrintAsTheyDoAlone(t *testing.T) {
	ctx, texts := testContext(), []string{withResources("AA", "first"), "module {}", withResources("BB", "third")}
	var modules []*mlir.Op
	for _, text := range texts {
		modules = append(modules, mustParse(t, ctx, text))
	}
	for i, module := range modules {
		want := asm.PrintOptions{}.String(mustParse(t, testContext(), texts[i]))
		assert.Equal(t, want, asm.PrintOptions{}.String(module))
		assert.Equal(t, want, asm.PrintOptions{}.String(mlir.NewBuilder(ctx).Clone(module, nil)))
	}
	assert.Contains(t, asm.PrintOptions{}.String(modules[2]), `note: "third"`)
}

func TestJoinedFilesKeepTheirBlobsApart(t *testing.T) {
	ctx := testContext()
	first, second := mustParse(t, ctx, withResources("AA", "")), mustParse(t, ctx, withResources("BB", ""))
	second.Region(0).Entry().First().Move(mlir.AtEnd(first.Region(0).Entry()))
	var blobs []string
	for op := range mustParse(t, testContext(), asm.PrintOptions{}.String(first)).Region(0).Ops() {
		blobs = append(blobs, op.OpaqueProps().(*mlir.DictAttr).Get("w").(*mlir.ResourceAttr).Resource().Data)
	}
	assert.Equal(t, []string{"\xAA", "\xBB"}, blobs)
}

func TestContextDoesNotKeepABlob(t *testing.T) {
	ctx := testContext()
	a, err := asm.ParseAttr(ctx, "dense_resource<w> : tensor<1xi8>")
	require.NoError(t, err)
	resource := weak.Make(a.(*mlir.ResourceAttr).Resource())
	runtime.GC()
	assert.Nil(t, resource.Value())
	runtime.KeepAlive(ctx)
}

func TestContextDoesNotKeepABlobAmongAttributes(t *testing.T) {
	ctx := testContext()
	module, err := asm.Parse(ctx, "in.mlir", `module attributes {a.all = [1, {w = dense_resource<w> : tensor<1xi8>}]} {}`)
	require.NoError(t, err)
	list := module.Attr("a.all").(*mlir.ArrayAttr)
	assert.Same(t, list, ctx.ArrayAttr(list.Elems()...))
	assert.Same(t, module.Attrs(), ctx.DictAttr(module.Attrs().Entries()...))
	resource := weak.Make(list.At(1).(*mlir.DictAttr).Get("w").(*mlir.ResourceAttr).Resource())
	runtime.GC()
	assert.Nil(t, resource.Value())
	runtime.KeepAlive(ctx)
}

func TestLaterResourceSectionReplacesAnEntry(t *testing.T) {
	text := strings.Repeat(`{-# external_resources: {app: {note: "old"}} #-}`, 2) + withResources("AA", "new")
	want := []mlir.OpaqueResource{{External: true, Owner: "app", Key: "note", Value: `"new"`}}
	assert.Equal(t, want, mustParse(t, testContext(), text).OpaqueResources())
}
