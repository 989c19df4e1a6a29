package patterns

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/gomlir/gomlir/dialects/pdl"
	"github.com/gomlir/gomlir/mlir"
)

// A writer states a pattern as a text rule. A range of results or of their types is taken to have one element.
type writer struct {
	names map[*mlir.Value]string
	// lists has a name for each value in a range whose length an op's definition settles.
	lists map[*mlir.Value][]string
	// shown has the ops that the text has so far.
	shown      map[*mlir.Op]bool
	conditions []string
	building   bool
	err        error
}

func (s source) RuleText() (string, error) {
	p, err := newProgram(s.op)
	switch {
	case err != nil:
		return "", err
	case len(p.constraints)+len(p.rewrites) > 0:
		return "", errors.New("it calls a native function")
	case len(p.others) > 0:
		return "", errors.New("it matches the users of a value")
	}
	w := &writer{names: map[*mlir.Value]string{}, lists: map[*mlir.Value][]string{}, shown: map[*mlir.Op]bool{}}
	text := w.op(p.root, "")
	if w.conditions != nil {
		text += " if " + strings.Join(w.conditions, " && ")
	}
	w.building = true
	var replacements []string
	for step := range s.op.Rewrite().BodyRegion().Ops() {
		if step.Def() == pdl.ReplaceDef || step.Def() == pdl.EraseDef {
			replacements = append(replacements, w.replacement(step, p.root))
		}
	}
	for step := range s.op.Rewrite().BodyRegion().Ops() {
		if step.Def() == pdl.OperationDef && !w.shown[step] {
			w.giveUp("it builds an op that the replacement does not use")
		}
	}
	if len(replacements) != 1 {
		return "", errors.New("it does not replace just one op")
	}
	return text + " => " + replacements[0], w.err
}

func (w *writer) giveUp(why string) string {
	if w.err == nil {
		w.err = errors.New(why)
	}
	return ""
}

func (w *writer) replacement(step *mlir.Op, root *pdl.OperationOp) string {
	if step.Operand(0) != root.Handle() {
		return w.giveUp("it replaces another op than its root")
	}
	if replace, ok := mlir.As[*pdl.ReplaceOp](step); ok && replace.ReplOperation() != nil {
		return w.result(replace.ReplOperation(), "")
	}
	values := w.values(step.Operands()[1:])
	if len(step.Operands()) == 2 && w.lists[step.Operand(1)] == nil {
		return values
	}
	return "(" + values + ")"
}

func (w *writer) name(v *mlir.Value) string {
	if w.names[v] == "" {
		w.names[v] = fmt.Sprint("v", len(w.names))
		if w.building && v.Op().Def() != pdl.OperationDef {
			w.giveUp("it builds with something that it has not matched")
		}
	}
	return w.names[v]
}

func (w *writer) literal(a mlir.Attribute) string {
	if text := a.String(); !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	return w.giveUp("an attribute has a backquote")
}

// typed returns what follows a term to give it the type of a handle.
func (w *writer) typed(handle *mlir.Value) string {
	switch e := given(handle.Op()); {
	case e != nil && len(e.Types) == 1:
		return " : " + w.literal(e.Types[0])
	case e != nil, handle.Op().Def() == pdl.RangeDef:
		return w.giveUp("it has a list of types")
	case w.names[handle] == "" && (w.building || handle.OnlyUse() != nil):
		return ""
	}
	return " : " + w.name(handle)
}

func (w *writer) values(handles []*mlir.Value) string {
	var list []string
	for _, v := range handles {
		if names, known := w.lists[v]; known {
			list = append(list, names...)
		} else if text := w.value(v); text != "" {
			list = append(list, text)
		}
	}
	return strings.Join(list, ", ")
}

// spellOut names each operand of an op that has a fixed number of them, if one range stands for all. That is how
// mlir-pdll leaves the operands open, even those of a constant.
func (w *writer) spellOut(handles []*mlir.Value, def *mlir.OpDef) {
	if len(handles) != 1 || def == nil || slices.ContainsFunc(def.Operands, func(f mlir.Field) bool { return f.Variable() }) {
		return
	}
	v := handles[0]
	if v.Op().Def() != pdl.OperandsDef || len(v.Op().Operands()) > 0 || w.names[v] != "" {
		return
	}
	name := w.name(v)
	w.lists[v] = nil
	for i := range def.Operands {
		w.lists[v] = append(w.lists[v], fmt.Sprint(name, "_", i))
	}
}

func (w *writer) value(v *mlir.Value) string {
	switch op := v.Op(); op.Def() {
	case pdl.OperandDef:
		if w.building || len(op.Operands()) == 0 {
			return w.name(v)
		}
		return w.name(v) + w.typed(op.Operand(0))
	case pdl.OperandsDef:
		if len(op.Operands()) > 0 {
			return w.giveUp("it asks for the types of a list of values")
		}
		return w.name(v) + "..."
	case pdl.RangeDef:
		return w.values(op.Operands())
	default:
		index := mlir.IntValue(op.PropAt(0))
		fields := resultFields(op.Operand(0))
		if index == 0 && (len(fields) < 2 || op.PropAt(0) == nil) {
			return w.result(op.Operand(0), "")
		}
		isField := len(fields) > 0 && !slices.ContainsFunc(fields, func(f mlir.Field) bool { return f.Variable() })
		if op.Def() == pdl.ResultsDef && !isField || w.shown[op.Operand(0).Op()] {
			return w.giveUp("it uses several results of an op")
		}
		return w.result(op.Operand(0), fmt.Sprintf("[%d]", index))
	}
}

// resultFields returns the results in the definition of the op that a handle names, if there is one.
func resultFields(handle *mlir.Value) mlir.Fields {
	name, named := (*pdl.OperationOp)(handle.Op()).OpName()
	if !named {
		return nil
	}
	if def := handle.Op().Context().OpNamed(name).Def(); def != nil {
		return def.Results
	}
	return nil
}

func (w *writer) result(handle *mlir.Value, index string) string {
	op := (*pdl.OperationOp)(handle.Op())
	switch {
	case w.shown[op.Op()] && w.names[handle] == "":
		return w.giveUp("it uses several results of an op")
	case w.shown[op.Op()]:
		return w.name(handle)
	case index != "":
		return w.op(op, index)
	}
	return w.name(handle) + " @ " + w.op(op, index)
}

var plainName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[A-Za-z_][\w$]*(\.[\w$]+)*$`) })

func (w *writer) op(op *pdl.OperationOp, index string) string {
	name, _ := op.OpName()
	if !plainName().MatchString(name) {
		return w.giveUp("it does not name an op")
	}
	w.shown[op.Op()] = true
	info := op.Op().Context().OpNamed(name)
	if !w.building {
		w.spellOut(op.OperandValues(), info.Def())
	}
	text := `"` + name + `"` + w.attributes(op, info) + "(" + w.values(op.OperandValues()) + ")"
	if !w.building {
		text = "ordered(" + text + ")"
	}
	switch types := op.TypeValues(); {
	case len(types) > 1:
		return w.giveUp("an op has several results")
	case len(types) == 1:
		return text + index + w.typed(types[0])
	case !w.building && (info.Def() == nil || len(info.Def().Results) > 0):
		return w.giveUp("it matches an op without results")
	}
	return text + index
}

func (w *writer) attributes(op *pdl.OperationOp, info *mlir.OpInfo) string {
	var list []string
	for i, name := range op.AttributeNames() {
		v, prop := op.AttributeValues()[i], info.PropIndex(name)
		e, enum := given(v.Op()), (*mlir.EnumDef)(nil)
		if prop >= 0 {
			enum = info.Props()[prop].Kind().Enum
		}
		var text string
		switch {
		case !plainName().MatchString(name), len(v.Op().Operands()) > 0:
			w.giveUp("a rule cannot ask what it asks of the attribute '" + name + "'")
		case e == nil && w.building:
			text = w.name(v)
		case e == nil:
			text = "#" + w.name(v)
		case !w.building && enum != nil && enum.Flags:
			// Flags in a rule match all that include them.
			text, w.conditions = "#"+w.name(v), append(w.conditions, w.name(v)+" == "+w.literal(e.Attr))
		default:
			text = w.literal(e.Attr)
		}
		list = append(list, name+" = "+text)
	}
	if list == nil {
		return ""
	}
	return "{" + strings.Join(list, ", ") + "}"
}
