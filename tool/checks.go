package tool

import (
	"strings"

	"github.com/gomlir/gomlir/asm"
	"github.com/gomlir/gomlir/asm/bytecode"
	"github.com/gomlir/gomlir/mlir"
	"github.com/gomlir/gomlir/tool/internal/expect"
)

// The values of --verify-diagnostics.
const (
	allExpected  = "all"
	onlyExpected = "only-expected"
)

// unexpected returns an error for each way in which the diagnostics and the comments of a part of file disagree.
func unexpected(file mlir.Location, part chunk, got mlir.Diagnostics, allowOthers bool) error {
	var messages []expect.Message
	var add func(mlir.Diagnostics)
	add = func(list mlir.Diagnostics) {
		for _, d := range list {
			loc, _ := d.Loc.Find(func(l mlir.Location) bool { return l.Kind() == mlir.FileLoc && l.Name() == file.Name() })
			at, _ := loc.Position()
			messages = append(messages, expect.Message{Severity: d.Severity.String(), Line: at.Line, Column: at.Col, Text: d.Message})
			add(d.Notes)
		}
	}
	add(got)
	if asm.IsBytecode(part.text) {
		part.text = "" // It has no comments.
	}
	var problems mlir.Diagnostics
	for _, m := range expect.Check([]byte(part.text), part.line, messages, allowOthers) {
		problems = append(problems, mlir.Errorf(file.At(m.Line, m.Column), "%s", m.Text))
	}
	return problems.Err()
}

// checkRoundTrip writes root in each form, and reads each back. It compares the generic texts, as distinct
// attributes and resources come back as new ones.
func (o *opt) checkRoundTrip(root *mlir.Op) error {
	generic := asm.PrintOptions{Generic: true, Locations: true}
	forms := []struct{ name, text string }{{"custom", asm.PrintOptions{Locations: true}.String(root)}, {"generic", generic.String(root)}}
	if len(root.Results()) == 0 { // Bytecode has no place for those.
		var binary strings.Builder
		if err := bytecode.Write(&binary, root); err != nil {
			return err
		}
		forms = append(forms, struct{ name, text string }{"bytecode", binary.String()})
	}
	for _, form := range forms {
		in := o.decode(Input{"<" + form.name + " form>", form.text})
		back, err := in.Parse(o.NewContext(), asm.ParseOptions{NoImplicitModule: true, NoVerify: o.parsing.NoVerify})
		if err != nil {
			return append(mlir.Diagnostics{root.Errorf("cannot be read back from its %s form", form.name)}, mlir.DiagnosticsOf(err, nil)...)
		}
		// Custom syntax has no place for some locations, such as that of a terminator which it leaves out.
		compared := asm.PrintOptions{Generic: true, Locations: form.name != "custom"}
		if want, got := compared.String(root), compared.String(back); got != want {
			before, after := firstDifference(want, got)
			return root.Errorf("changes when it is read back from its %s form:\n- %s\n+ %s", form.name, before, after)
		}
	}
	return nil
}

// firstDifference returns the line of each text in which they first differ.
func firstDifference(a, b string) (string, string) {
	for {
		x, restA, moreA := strings.Cut(a, "\n")
		y, restB, moreB := strings.Cut(b, "\n")
		a, b = restA, restB
		if x != y || !moreA || !moreB {
			return strings.TrimSpace(x), strings.TrimSpace(y)
		}
	}
}
