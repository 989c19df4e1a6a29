package tool

import (
	"flag"
	"strings"

	"github.com/gomlir/gomlir/internal/suggest"
)

// Flags returns the command's flags that its help lists under a heading, such as "Printing".
func (c *Call) Flags(heading string) *flag.FlagSet {
	for _, set := range c.flagSets {
		if set.Name() == heading {
			return set
		}
	}
	set := flag.NewFlagSet(heading, flag.ContinueOnError)
	c.flagSets = append(c.flagSets, set)
	return set
}

// parseFlags sets the flags among args, wherever they stand, and leaves the other words in c.Args.
func (c *Call) parseFlags(args []string) error {
	for len(args) > 0 {
		word := args[0]
		args = args[1:]
		if word == "--" {
			c.Args = append(c.Args, args...)
			break
		}
		if !isFlag(word) {
			c.Args = append(c.Args, word)
			continue
		}
		name, value, hasValue := strings.Cut(strings.TrimPrefix(word[1:], "-"), "=")
		set, f := c.lookupFlag(name)
		switch {
		case f == nil && (name == "help" || name == "h"):
			return flag.ErrHelp
		case f == nil && name == "version":
			return errVersion
		case f == nil:
			return Usagef("unknown flag %s%s", dashed(name), suggest.Hint(dashed(name), c.flagNames))
		case hasValue:
		case isSwitch(f):
			value = "true"
		case len(args) == 0:
			return Usagef("%s needs a value", dashed(name))
		default:
			value, args = args[0], args[1:]
		}
		if err := set.Set(name, value); err != nil {
			return Usagef("bad value %q for %s: %v", value, dashed(name), err)
		}
	}
	return nil
}

// isFlag tells flags from the other words that start with a dash: standard input and negative numbers.
func isFlag(word string) bool {
	if len(word) < 2 || word[0] != '-' {
		return false
	}
	return !strings.Contains("0123456789.", word[1:2]) && !strings.EqualFold(word, "-inf") && !strings.EqualFold(word, "-nan")
}

// isSwitch reports whether f can stand without a value.
func isSwitch(f *flag.Flag) bool {
	value, ok := f.Value.(interface{ IsBoolFlag() bool })
	return ok && value.IsBoolFlag()
}

func (c *Call) lookupFlag(name string) (*flag.FlagSet, *flag.Flag) {
	for _, set := range c.flagSets {
		if f := set.Lookup(name); f != nil {
			return set, f
		}
	}
	return nil, nil
}

func (c *Call) flagNames(yield func(string) bool) {
	more := true
	for _, set := range c.flagSets {
		set.VisitAll(func(f *flag.Flag) { more = more && yield(dashed(f.Name)) })
	}
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
