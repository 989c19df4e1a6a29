package llvmir

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/dlti"
	"github.com/gomlir/gomlir/dialects/llvm"
	"github.com/gomlir/gomlir/dialects/llvm/llvmir/internal/ll"
	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/internal/parallel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Imported lists the dialects that a context needs for [Import].
var Imported mlir.Plugin = mlir.Plugins{llvm.Dialect, dlti.Dialect}

// Import reads the text of an LLVM module into a verified module of the llvm dialect.
// The context must have the dialects of [Imported], and filename is for messages.
//
// A call of an intrinsic becomes the op that has the [llvm.Intrinsic] trait for it,
// in the llvm dialect or one of the given ones, and otherwise a call_intrinsic.
//
// What an op has no property for is kept in discardable attributes. What cannot be kept is an
// error, unless it is known to be a mere hint. Those are listed in warnings, which go to the
// context's [mlir.OnDiagnostic] function.
//
// If the context's work is cancelled, as [mlir.Context.CancelOn] arranges, the error is the cause.
func Import(ctx *mlir.Context, filename, text string, dialects ...*mlir.Dialect) (*mlir.ModuleOp, error) {
	return importText(ctx, filename, text, dialects, false)
}

// ImportVerbatim is [Import] for a module that is to be judged, and not to be changed. Ops have their places in the text, and keep
// the promises that passes would not keep true: llvm.samesign, all of llvm.arg_attrs and llvm.res_attrs, and in llvm.dropped
// the name of any other flag that is lost.
func ImportVerbatim(ctx *mlir.Context, filename, text string, dialects ...*mlir.Dialect) (*mlir.ModuleOp, error) {
	return importText(ctx, filename, text, dialects, true)
}

func importText(ctx *mlir.Context, filename, text string, dialects []*mlir.Dialect, verbatim bool) (*mlir.ModuleOp, error) {
	source := newSourceText(ctx, filename, text)
	im := newImporter(ctx, source, dialects)
	im.verbatim, im.locateInText = verbatim, verbatim
	module, err := im.run()
	if err != nil {
		return nil, err
	}
	if err := verify.Op(module); err != nil {
		// The ops have the locations of debug info, or none. Say where in the text the fault is.
		im = newImporter(ctx, source, dialects)
		im.locateInText = true
		if located, again := im.run(); again == nil {
			err = cmp.Or(verify.Op(located), err)
		}
		return nil, err
	}
	if !verbatim {
		im.losses.report(ctx, source)
	}
	return module, nil
}

// An importer holds what the conversions of a module's parts share.
type importer struct {
	ctx          *mlir.Context
	poller       cancel.Poller
	source       *sourceText
	locateInText bool
	verbatim     bool
	intrinsics   intrinsicTable

	module   *ll.Module
	fileLoc  mlir.Location
	layout   *mlir.DataLayout
	structs  map[*ll.Type]mlir.Type
	nameless map[*ll.Global]string
	hints    hintImporter
	debug    debugImporter
	losses   losses
}

func newImporter(ctx *mlir.Context, source *sourceText, dialects []*mlir.Dialect) *importer {
	im := &importer{ctx: ctx, source: source, intrinsics: intrinsicOps(append([]*mlir.Dialect{llvm.Dialect}, dialects...))}
	im.poller = cancel.On(ctx.Cancellation(nil))
	im.debug.init(ctx, &im.losses)
	im.hints.init(ctx, &im.debug, &im.losses)
	return im
}

func (im *importer) run() (*mlir.ModuleOp, error) {
	module, err := im.convertModule()
	if fault, ok := errors.AsType[*ll.Error](err); ok {
		return nil, mlir.Errorf(im.source.locate(fault.Pos), "%s", fault.Message)
	}
	return module, err
}

func (im *importer) convertModule() (_ *mlir.ModuleOp, err error) {
	defer cancel.Catch(&err)
	defer ll.Catch(&err)
	if im.module, err = ll.Read(im.source.text, ll.Options{TargetLayout: llvm.TargetDataLayout, Poll: im.poller.Poll}); err != nil {
		return nil, err
	}
	im.fileLoc = im.ctx.FileLoc(cmp.Or(im.module.SourceFile, im.source.file.Name()), 0, 0)
	im.debug.enabled = im.module.HasDebugInfo()
	im.nameGlobals()
	c := newConverter(im, im.module.Zero)
	c.namedStructs()
	module := mlir.NewModule(c.b, im.fileLoc)
	c.moduleAttrs(module.Op())
	c.body = module.Body()
	c.comdats()
	for _, kind := range []ll.GlobalKind{ll.Variable, ll.Alias, ll.IFunc} {
		for _, g := range im.module.Globals {
			if g.Kind == kind {
				c.global(g)
			}
		}
	}
	c.namedMetadata(module.Op())
	if err := c.functions(); err != nil {
		return nil, err
	}
	if !im.locateInText {
		module.Op().SetLoc(im.ctx.FusedLoc(im.originalDebugInfo(), im.fileLoc))
	}
	return module, nil
}

// nameGlobals gives a name to each global that has only a number.
func (im *importer) nameGlobals() {
	im.nameless = map[*ll.Global]string{}
	next := 0
	for _, g := range im.module.Globals {
		for (g.Name.Numbered || g.Name.Text == "") && im.nameless[g] == "" {
			name := "mlir.llvm.nameless_global_" + strconv.Itoa(next)
			next++
			if im.module.Lookup(name) == nil {
				im.nameless[g] = name
			}
		}
	}
}

func (im *importer) symbolName(g *ll.Global) string {
	if g.Name.Numbered || g.Name.Text == "" {
		return im.nameless[g]
	}
	return g.Name.Text
}

func (im *importer) symbolRef(g *ll.Global) *mlir.SymbolRefAttr {
	return im.ctx.SymbolRefAttr(im.symbolName(g))
}

// A definition is a function whose body is yet to be converted.
type definition struct {
	global *ll.Global
	op     *mlir.Op
	err    error
	// With debug info, bodies are read in parallel but converted in order, since where a cycle
	// is cut depends on where it is entered. Each then waits until the one before is done.
	turn, done chan struct{}
}

func (c *converter) functions() error {
	var defs []definition
	for _, g := range c.module.Globals {
		if g.Kind != ll.Function || g.BodySize() == 0 && c.intrinsics.named(g.Name.Text) != nil {
			continue
		}
		defs = append(defs, definition{global: g, op: c.functionHeader(g)})
	}
	for i := 1; c.debug.enabled && i < len(defs); i++ {
		defs[i].turn = make(chan struct{})
		defs[i-1].done = defs[i].turn
	}
	workers := make([]definer, c.ctx.Workers())
	parallel.Each(len(workers), len(defs), func(w, i int) {
		if workers[w].reader == nil {
			reader := c.module.NewBodyReader()
			workers[w] = definer{converter: newConverter(c.importer, reader.Zero), reader: reader}
		}
		workers[w].define(&defs[i])
	})
	for _, def := range defs {
		if def.err != nil {
			return def.err
		}
	}
	return nil
}

// A definer converts the bodies that one goroutine takes.
type definer struct {
	*converter
	reader *ll.BodyReader
	// failed says that an earlier body has an error, so that later ones do not matter.
	failed bool
}

// define gives a function its location and its body.
func (d *definer) define(def *definition) {
	defer def.passTurn()
	if d.failed {
		return
	}
	body, err := readBody(d.reader, def.global)
	if err == nil {
		def.awaitTurn()
		err = d.function(d.reader, body, def.global, def.op)
	}
	def.err, d.failed = err, err != nil
}

func (def *definition) awaitTurn() {
	if def.turn != nil {
		<-def.turn
	}
}

func (def *definition) passTurn() {
	if def.done != nil {
		def.awaitTurn()
		close(def.done)
	}
}

// readBody returns nil for a declaration.
func readBody(reader *ll.BodyReader, g *ll.Global) (_ *ll.Body, err error) {
	defer cancel.Catch(&err)
	if g.BodySize() == 0 {
		return nil, nil
	}
	return reader.Read(g)
}

// sourceText turns offsets in the input into locations.
type sourceText struct {
	text       string
	file       mlir.Location
	lineStarts func() []int
}

func newSourceText(ctx *mlir.Context, filename, text string) *sourceText {
	return &sourceText{text, ctx.FileLoc(filename, 0, 0), sync.OnceValue(func() []int {
		starts := make([]int, 0, strings.Count(text, "\n")+1)
		offset := 0
		for line := range strings.SplitAfterSeq(text, "\n") {
			starts = append(starts, offset)
			offset += len(line)
		}
		return starts
	})}
}

func (s *sourceText) locate(pos ll.Pos) mlir.Location {
	starts := s.lineStarts()
	line, _ := slices.BinarySearch(starts, int(pos)+1)
	return s.file.At(line, int(pos)-starts[line-1]+1)
}

// locateOnce is locate without the table of lines.
func (s *sourceText) locateOnce(pos ll.Pos) mlir.Location {
	before := s.text[:pos]
	return s.file.At(strings.Count(before, "\n")+1, len(before)-strings.LastIndexByte(before, '\n'))
}
