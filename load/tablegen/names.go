package tablegen

import (
	"strconv"
	"strings"
	"unicode"
)

// exported turns a name with any punctuation into an exported Go name.
func exported(name string) string {
	var joined string
	for _, word := range strings.FieldsFunc(name, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		joined += strings.ToUpper(word[:1]) + word[1:]
	}
	if joined == "" || unicode.IsDigit(rune(joined[0])) {
		return "X" + joined
	}
	return joined
}

// claim returns name, or a variant of it that the dialect's package does not have yet.
func (d *dialect) claim(name, kind string) string {
	free := name
	for i := 1; d.goNames[free]; i++ {
		free = name + strconv.Itoa(i)
		if i == 1 && kind == "Enum" {
			free = name + "Kind"
		}
	}
	d.goNames[free] = true
	return free
}

// goRef returns the Go name by which the current definition refers to e, if that is in the same package.
func (l *loader) goRef(e *entity, otherwise string) string {
	if e.dialect != l.current.dialect {
		return otherwise + " /* " + strings.ReplaceAll(e.key, "*", "") + " */"
	}
	return e.goName
}
