package llvmir

import (
	"io"
	"strconv"

	"github.com/gomlir/gomlir/internal/cancel"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/verify"
)

// Export verifies a module of the llvm dialect and writes it as LLVM IR. It writes
// nothing if it fails. A module that holds only another, such as a gpu.module, stands for that one.
//
// If the work on the module is cancelled, as [mlir.Context.CancelOn] arranges, the error is the cause.
func Export(w io.Writer, module mlir.OpLike) error {
	if err := verify.Op(module); err != nil {
		return err
	}
	x := newExporter(module.Op())
	sections, err := x.run()
	if err != nil {
		return err
	}
	for _, section := range sections {
		if _, err := w.Write(section); err != nil {
			return err
		}
	}
	return nil
}

// An Exporter is the state of one [Export], which translations write through.
type Exporter struct {
	ctx     *mlir.Context
	poller  cancel.Poller
	module  *mlir.Op
	symbols *mlir.SymbolTable
	op      *mlir.Op // the op being exported, for messages

	out      []byte   // the text being written
	finished [][]byte // earlier text, set aside so that out need not grow

	// A few types make up most uses, and hashing one takes longer than comparing it with those.
	recentTypes   [6]spelledType
	typesLookedUp int

	types        map[mlir.Type]string
	structDefs   []byte
	paramAttrs   map[typedAttrs]string
	passthroughs map[mlir.Attribute][]spelledAttr
	sized        map[mlir.Type]bool
	programSpace int64
	plans        map[*mlir.OpInfo]Translation
	values       mlir.Table[*mlir.Value, exportedValue]
	temps        *mlir.Block

	externals  externalList
	attrGroups textList
	meta       metadataList
	debug      debugExport
	fn         functionExport
	extras     extras
}

type spelledType struct {
	t    mlir.Type
	text string
}

func newExporter(module *mlir.Op) *Exporter {
	return &Exporter{
		ctx:    module.Context(),
		poller: cancel.Of(module),
		module: module,
		op:     module,
		types:  map[mlir.Type]string{},
		plans:  map[*mlir.OpInfo]Translation{},
		temps:  module.Context().NewBlock(),
		meta:   newMetadataList(),
		debug:  newDebugExport(),
		fn:     functionExport{detours: map[branchEdge]string{}, parameters: map[int64]string{}},
		extras: extras{funcAttrs: map[string]string{}},

		paramAttrs:   map[typedAttrs]string{},
		passthroughs: map[mlir.Attribute][]spelledAttr{},
		sized:        map[mlir.Type]bool{},
	}
}

// exportFailure unwinds an export.
type exportFailure struct{ error }

func (x *Exporter) failf(format string, args ...any) {
	panic(exportFailure{x.op.Errorf(format, args...)})
}

// require fails with a message unless the condition holds.
func (x *Exporter) require(condition bool, message string) {
	if !condition {
		x.failf("%s", message)
	}
}

func (x *Exporter) check(err error) {
	if err != nil {
		panic(exportFailure{mlir.DiagnosticsOf(err, x.op)})
	}
}

func (x *Exporter) warnf(format string, args ...any) {
	warning := x.op.Errorf(format, args...)
	warning.Severity = mlir.Warning
	x.ctx.Report(warning)
}

func (x *Exporter) run() (sections [][]byte, err error) {
	defer cancel.Catch(&err)
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case exportFailure:
			err = cause.error
		default:
			panic(cause)
		}
	}()
	return x.exportModule(), nil
}

// put appends each text to the output.
func (x *Exporter) put(texts ...string) {
	for _, text := range texts {
		x.out = append(x.out, text...)
	}
}

func (x *Exporter) putIf(condition bool, texts ...string) {
	if condition {
		x.put(texts...)
	}
}

func (x *Exporter) putInt(n int64) { x.out = strconv.AppendInt(x.out, n, 10) }

func (x *Exporter) comma(i int) { x.putIf(i > 0, ", ") }

// capture returns what write puts, and takes that out of the output.
func (x *Exporter) capture(write func()) string {
	start := len(x.out)
	write()
	text := string(x.out[start:])
	x.out = x.out[:start]
	return text
}

const exportChunkSize = 1 << 20

// setAside moves a full buffer out of the way.
func (x *Exporter) setAside() {
	if len(x.out) > exportChunkSize*3/4 {
		x.finished, x.out = append(x.finished, x.out), make([]byte, 0, exportChunkSize)
	}
}

// A textList numbers distinct texts in the order in which they first come.
type textList struct {
	texts []string
	index map[string]int
}

func (l *textList) add(text string) int {
	i, ok := l.index[text]
	if !ok {
		if l.index == nil {
			l.index = map[string]int{}
		}
		i, l.index[text], l.texts = len(l.texts), len(l.texts), append(l.texts, text)
	}
	return i
}

func appendQuoted(buf []byte, text string) []byte {
	const digits = "0123456789ABCDEF"
	buf = append(buf, '"')
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > 0x7e || c == '"' || c == '\\' {
			buf = append(buf, '\\', digits[c>>4], digits[c&15])
		} else {
			buf = append(buf, c)
		}
	}
	return append(buf, '"')
}

func quotedText(text string) string { return string(appendQuoted(nil, text)) }

// identifierText returns a name as it stands after "@", "%" or "$".
func identifierText(name string) string {
	for i := range len(name) {
		switch c := name[i]; {
		case 'a' <= c|0x20 && c|0x20 <= 'z', c == '_', c == '.', c == '$', i > 0 && '0' <= c && c <= '9':
		default:
			return quotedText(name)
		}
	}
	return name
}

func decimalText(n int64) string { return strconv.FormatInt(n, 10) }
