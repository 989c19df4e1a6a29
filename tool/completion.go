package tool

import (
	"context"
	"flag"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// completionScripts ask the program at each key press, so they never go out of date. Where it offers
// nothing, the shell completes file names. PROGRAM is its name, and FUNCTION that name as an identifier.
var completionScripts = map[string]string{
	"bash": `FUNCTION() {
  local line=${COMP_LINE:0:COMP_POINT} words word
  read -ra words <<<"$line"
  [[ $line == *[[:space:]] ]] && words+=("")
  COMPREPLY=()
  while read -r word; do
    [[ $COMP_WORDBREAKS == *=* ]] && word=${word#*=}
    [[ $word == *= ]] && compopt -o nospace 2>/dev/null
    COMPREPLY+=("$word")
  done < <(PROGRAM completion words -- "${words[@]:1}" 2>/dev/null)
}
complete -o default -F FUNCTION PROGRAM
`,
	"zsh": `FUNCTION() {
  local -a offers=(${(f)"$(PROGRAM completion words -- "${(@Q)words[2,CURRENT]}" 2>/dev/null)"})
  (( $#offers )) || { _files; return }
  compadd -S '' -- ${(M)offers:#*=}
  compadd -- ${offers:#*=}
}
compdef FUNCTION PROGRAM
`,
	"fish": `function FUNCTION
  set -l words (commandline -opc)
  set -l partial (commandline -ct)
  PROGRAM completion words -- $words[2..-1] "$partial" 2>/dev/null
end
complete -c PROGRAM -f -n 'count (FUNCTION) >/dev/null' -a '(FUNCTION)'
`,
}

var completionCommand = &Command{
	Name:    "completion",
	Args:    "bash|zsh|fish",
	Summary: "prints a script that lets a shell complete commands, flags and passes",
	Doc:     `The script runs "completion words -- WORD...", which lists what the last word may become.`,
	Define: func(c *Call) func(context.Context) error {
		return func(context.Context) error {
			w, err := c.Create("")
			if err != nil {
				return err
			}
			if len(c.Args) < 2 || c.Args[0] != "words" {
				return c.Tool.writeCompletionScript(w, strings.Join(c.Args, " "))
			}
			before, partial := c.Args[1:len(c.Args)-1], c.Args[len(c.Args)-1]
			for _, word := range slices.Compact(slices.Sorted(slices.Values(c.Tool.offers(before, partial)))) {
				if strings.HasPrefix(word, partial) {
					fmt.Fprintln(w, word)
				}
			}
			return nil
		}
	},
}

func (t *Tool) writeCompletionScript(w io.Writer, shell string) error {
	script, ok := completionScripts[shell]
	if !ok {
		return Usagef("needs one shell: bash, zsh or fish")
	}
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(t.Name) {
		return fmt.Errorf("the program's name %q is not one plain word", t.Name)
	}
	function := "_" + strings.NewReplacer(".", "_", "+", "_", "-", "_").Replace(t.Name) + "_complete"
	_, err := strings.NewReplacer("PROGRAM", t.Name, "FUNCTION", function).WriteString(w, script)
	return err
}

// offers returns the words of partial's kind that may follow the arguments before it.
func (t *Tool) offers(before []string, partial string) []string {
	if !strings.HasPrefix(partial, "-") {
		switch strings.Join(before, " ") {
		case "":
			return append(slices.Collect(t.commandNames), "help")
		case "help":
			return slices.Collect(t.commandNames)
		case "rules":
			return []string{"check", "find"}
		case "completion":
			return slices.Collect(maps.Keys(completionScripts))
		}
		return nil
	}
	command := t.Command(t.Default)
	if len(before) > 0 && t.Command(before[0]) != nil {
		command = t.Command(before[0])
	}
	switch {
	case slices.Contains(before, "--"):
		return nil
	case command == nil:
		return []string{"--help", "--version"}
	}
	c := &Call{Streams: Streams{strings.NewReader(""), io.Discard, io.Discard}, Tool: t, command: command}
	command.Define(c)
	if name, _, hasValue := strings.Cut(partial, "="); hasValue {
		_, f := c.lookupFlag(strings.TrimLeft(name, "-"))
		return optionOffers(name, f)
	}
	return append(slices.Collect(c.flagNames), "--help")
}

// optionOffers returns the flag as it was spelled with each of its options, if it stands for a pass.
func optionOffers(spelled string, f *flag.Flag) (offers []string) {
	if f == nil {
		return nil
	}
	if p, ok := f.Value.(*passFlag); ok {
		for _, option := range p.pass.Options {
			offers = append(offers, spelled+"="+option.Name()+"=")
		}
	}
	return offers
}
