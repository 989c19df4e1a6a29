package pass

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// An Option is a parameter of a pass, of Go type T. The pass lists it in [Pass.Options].
type Option[T any] struct {
	name, doc string
	fallback  T
	parse     func(text string, known Set) (T, error)
	format    func(T) string
}

// Options lists the options of a pass.
type Options []AnyOption

// AnyOption is an [*Option] of whatever type.
type AnyOption interface {
	Name() string
	Doc() string
	// Default returns the text of the value that the option has unless it is set.
	Default() string
	read(text string, known Set) (Setting, error)
}

// A Setting is a value for an option, to be given to [Pass.With].
type Setting struct {
	option AnyOption
	value  any
	text   string
}

// NewOption returns an option of any type. Format must give text that parse reads.
func NewOption[T any](name string, fallback T, doc string, parse func(string) (T, error), format func(T) string) *Option[T] {
	return &Option[T]{
		name, doc, fallback,
		func(text string, _ Set) (T, error) { return parse(unquote(text)) },
		func(value T) string { return quote(format(value)) },
	}
}

// Bool returns an option that is true or false. Its name alone means true.
func Bool(name string, fallback bool, doc string) *Option[bool] {
	return NewOption(name, fallback, doc, func(text string) (bool, error) {
		value, err := strconv.ParseBool(text)
		if err != nil && text != "" {
			return false, errors.New("want true or false")
		}
		return value || text == "", nil
	}, strconv.FormatBool)
}

// Int returns an option that is an integer.
func Int(name string, fallback int, doc string) *Option[int] {
	return NewOption(name, fallback, doc, func(text string) (int, error) {
		value, err := strconv.ParseInt(text, 0, 0)
		if err != nil {
			return 0, errors.New("want an integer")
		}
		return int(value), nil
	}, strconv.Itoa)
}

// String returns an option that is any text.
func String(name, fallback, doc string) *Option[string] {
	return NewOption(name, fallback, doc, func(text string) (string, error) { return text, nil }, func(s string) string { return s })
}

// Enum returns an option whose value is written as the word at that position in words.
func Enum[T ~int | ~uint8](name string, fallback T, doc string, words ...string) *Option[T] {
	return NewOption(name, fallback, doc+": "+strings.Join(words, ", "), func(text string) (T, error) {
		i := slices.Index(words, text)
		if i < 0 {
			return 0, fmt.Errorf("want one of %s", strings.Join(words, ", "))
		}
		return T(i), nil
	}, func(value T) string { return words[value] })
}

// Strings returns an option that is a list, written with commas. It is empty unless it is set.
func Strings(name, doc string) *Option[[]string] {
	return &Option[[]string]{name, doc, nil, func(text string, _ Set) ([]string, error) { return splitList(text) },
		func(list []string) string {
			quoted := make([]string, len(list))
			for i, item := range list {
				quoted[i] = quote(item)
			}
			return "{" + strings.Join(quoted, ",") + "}"
		}}
}

// Steps returns an option that is a pipeline, which its pass may give to [Run.Apply].
func Steps(name string, fallback Pipeline, doc string) *Option[Pipeline] {
	return &Option[Pipeline]{
		name, doc, fallback,
		func(text string, known Set) (Pipeline, error) { return known.Parse(unquote(text)) },
		func(p Pipeline) string { return "{" + p.String() + "}" },
	}
}

// Name returns the option's name.
func (o *Option[T]) Name() string { return o.name }

// Doc returns a phrase that says what the option means.
func (o *Option[T]) Doc() string { return o.doc }

// Default returns the text of the value that the option has unless it is set.
func (o *Option[T]) Default() string { return unquote(o.format(o.fallback)) }

// Is returns the setting of the option to a value.
func (o *Option[T]) Is(value T) Setting { return Setting{o, value, o.format(value)} }

// Get returns the option's value in a run of its pass.
func (o *Option[T]) Get(r *Run) T {
	for _, s := range r.Pass.settings {
		if s.option == AnyOption(o) {
			return s.value.(T)
		}
	}
	return o.fallback
}

func (o *Option[T]) read(text string, known Set) (Setting, error) {
	value, err := o.parse(text, known)
	if err != nil {
		return Setting{}, err
	}
	return o.Is(value), nil
}

// quote protects text that would not be read as one value. The syntax has no escapes.
func quote(text string) string {
	switch {
	case text != "" && !strings.ContainsAny(text, " \t\r\n\"'(){}[],"):
		return text
	case !strings.Contains(text, `"`):
		return `"` + text + `"`
	case !strings.Contains(text, "'"):
		return "'" + text + "'"
	}
	return "{" + text + "}"
}

func unquote(text string) string {
	n := len(text)
	if n < 2 {
		return text
	}
	if first := text[0]; (first == '"' || first == '\'') && strings.IndexByte(text[1:], first) == n-2 || first == '{' && isOneGroup(text) {
		return text[1 : n-1]
	}
	return text
}
