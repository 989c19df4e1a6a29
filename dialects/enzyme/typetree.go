package enzyme

import (
	"maps"
	"slices"
	"strconv"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/mlir"
)

// A type tree is an array: a float type, one of treeKinds or "", and then each offset with its tree, in order.

var treeKinds = []string{"integer", "pointer", "anything"}

const maxTreeDepth = 256

func parseTypeTree(p *asm.Parser, depth int) mlir.Attribute {
	if depth > maxTreeDepth {
		p.Failf("a type tree may be at most %d deep", maxTreeDepth)
	}
	ctx := p.Context()
	node := []mlir.Attribute{ctx.StringAttr("")}
	if slices.ContainsFunc(treeKinds, p.At) {
		node[0] = ctx.StringAttr(p.Keyword())
	} else if loc := p.Loc(); p.AtType() {
		t := p.Type()
		if !mlir.AnyFloat.Accepts(t) {
			p.FailAt(loc, "a type tree holds integer, pointer, anything or a float type, not %s", mlir.Brief(t))
		}
		node[0] = t
	}
	subtrees := map[int64]mlir.Attribute{}
	if p.At("{") {
		p.List("{", "}", func() {
			loc, offset := p.Loc(), p.Int()
			if offset < -1 || subtrees[offset] != nil {
				p.FailAt(loc, "the offsets of a type tree must differ, and be at least -1")
			}
			p.Expect(":")
			subtrees[offset] = parseTypeTree(p, depth+1)
		})
	}
	for _, offset := range slices.Sorted(maps.Keys(subtrees)) {
		node = append(node, ctx.IntAttr(mlir.I64, offset), subtrees[offset])
	}
	return ctx.ArrayAttr(node...)
}

func printTypeTree(p *asm.Printer, tree mlir.Attribute) {
	node := mlir.Cast[*mlir.ArrayAttr](tree).Elems()
	if len(node) == 0 {
		return
	}
	kind := mlir.StringValue(node[0])
	if t, ok := node[0].(mlir.Type); ok {
		kind = t.String()
	}
	p.Text(kind)
	if len(node) == 1 {
		return
	}
	opening := " {"
	if kind == "" {
		opening = "{"
	}
	for entry := range slices.Chunk(node[1:], 2) {
		p.Text(opening + strconv.FormatInt(mlir.IntValue(entry[0]), 10) + ": ")
		printTypeTree(p, entry[len(entry)-1])
		opening = ", "
	}
	p.Text("}")
}
