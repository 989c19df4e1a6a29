package playground

import (
	"context"
	"strings"

	"github.com/gomlir/gomlir/internal/lex"
	"github.com/gomlir/gomlir/tool"
)

// call gives the experiment's call and some IR to a command, which is run or grad.
func (t *trial) call(ctx context.Context, title, ir, command string) {
	const mostMemory = "--max-memory=268435456" // far less than a browser allows
	name, args, ok := splitCall(t.Call)
	if !ok {
		t.Output = append(t.Output, section{title, "Say what to call, as in f(2.5, [1, 2]).", true})
		return
	}
	t.command(ctx, title, ir, append([]string{command, "--allow-unregistered-dialect", mostMemory, "-e", name, "--", "-"}, args...)...)
}

// splitCall takes "f(1, [2, 3])" apart.
func splitCall(call string) (name string, args []string, ok bool) {
	name, list, _ := strings.Cut(strings.TrimSpace(call), "(")
	name, depth, start := strings.TrimSpace(name), 0, 0
	for l := lex.At(list, 0); l.Kind != lex.End; l.Next() {
		switch word := l.Text(); {
		case depth == 0 && (word == "," || word == ")"):
			if arg := strings.TrimSpace(list[start:l.Start]); arg != "" || word == "," || len(args) > 0 {
				args = append(args, arg)
			}
			start = l.End
		case word == "(" || word == "[" || word == "<":
			depth++
		case word == ")" || word == "]" || word == ">":
			depth--
		}
	}
	return name, args, name != "" && start == len(list) && !strings.HasSuffix(list, ",")
}

// A clippedText drops what a program writes beyond a length that the page can show.
type clippedText struct{ text strings.Builder }

func (c *clippedText) Write(p []byte) (int, error) {
	const most = 1 << 20
	if room := most - c.text.Len(); room >= len(p) {
		c.text.Write(p)
	} else if room >= 0 {
		c.text.WriteString(string(p[:room]) + "\n(the rest is left out)")
	}
	return len(p), nil
}

// command adds what a command of the tool writes to the output.
func (t *trial) command(ctx context.Context, title, input string, args ...string) {
	var out clippedText
	code := t.tool.Run(ctx, tool.Streams{Stdin: strings.NewReader(input), Stdout: &out, Stderr: &out}, args...)
	text := strings.NewReplacer("<stdin>:0:0: ", "", "<stdin>:", "line ").Replace(out.text.String())
	t.Output = append(t.Output, section{title, text, code != 0})
}
