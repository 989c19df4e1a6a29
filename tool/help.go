package tool

import (
	"flag"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"
)

const (
	helpWidth  = 100
	helpColumn = 32 // where the description of a flag starts
)

func (t *Tool) writeHelp(w io.Writer) {
	fmt.Fprintf(w, "Usage: %s COMMAND [flags] [arguments]\n\nCommands:\n", t.Name)
	for _, command := range t.Commands {
		writeEntry(w, command.Name, command.Summary, 14)
	}
	fmt.Fprintf(w, "\nRun '%s help COMMAND' for a command's flags, which take one dash or two.\n", t.Name)
}

func (c *Call) writeHelp(w io.Writer) {
	fmt.Fprintf(w, "Usage: %s\n\n", strings.TrimSpace(c.name()+" [flags] "+c.command.Args))
	writeWrapped(w, c.name()+" "+c.command.Summary+".", 0)
	if c.command.Doc != "" {
		fmt.Fprintf(w, "\n%s\n", strings.TrimSpace(c.command.Doc))
	}
	for _, set := range c.flagSets {
		heading := "\n" + set.Name() + ":\n"
		set.VisitAll(func(f *flag.Flag) {
			io.WriteString(w, heading)
			heading = ""
			term := dashed(f.Name)
			value, usage := flag.UnquoteUsage(f)
			if !isSwitch(f) {
				term += " " + strings.ToUpper(value)
			}
			if !slices.Contains([]string{"", "false", "0", "0s"}, f.DefValue) {
				usage += " (default " + f.DefValue + ")"
			}
			writeEntry(w, term, usage, helpColumn)
			if p, ok := f.Value.(*passFlag); ok {
				p.writeOptions(w)
			}
		})
	}
}

// writeEntry writes an indented term, and its description from the given column on.
func writeEntry(w io.Writer, term, description string, column int) {
	if len(term)+4 > column {
		fmt.Fprintf(w, "  %s\n%*s", term, column, "")
	} else {
		fmt.Fprintf(w, "  %-*s", column-2, term)
	}
	writeWrapped(w, description, column)
}

// writeWrapped finishes a line that has reached the column indent, and indents the following ones as far.
func writeWrapped(w io.Writer, text string, indent int) {
	line := ""
	for word := range strings.FieldsSeq(text) {
		switch {
		case line == "":
			line = word
		case indent+len(line)+1+len(word) <= helpWidth:
			line += " " + word
		default:
			fmt.Fprintf(w, "%s\n%*s", line, indent, "")
			line = word
		}
	}
	fmt.Fprintln(w, line)
}

const modulePath = "github.com/gomlir/gomlir"

// version returns the version of gomlir that is built into this program.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range append(info.Deps, &info.Main) {
			if module.Path == modulePath && module.Version != "" && module.Replace == nil {
				return module.Version
			}
		}
	}
	return "(devel)"
}
