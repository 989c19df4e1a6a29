package lex

// A Class is a set of bytes. Classes can be joined with |.
type Class uint8

// The classes that tokens are made of.
const (
	Digit Class = 1 << iota
	HexDigit
	StartsKeyword
	InKeyword
	InName // after '%', '^', '#' or '!'
	Mark   // is punctuation by itself

	standsAlone // starts no longer token, and no comment
)

var classes = func() (table [256]Class) {
	add := func(chars string, class Class) {
		for i := range len(chars) {
			table[chars[i]] |= class
		}
	}
	add("0123456789", Digit|HexDigit|InKeyword|InName)
	add("abcdefABCDEF", HexDigit)
	add("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", StartsKeyword|InKeyword|InName)
	add("$.", InKeyword|InName)
	add("-", InName)
	add(":,=<>(){}[]+-*/?|", Mark)
	add(":,=<>()}[]+*?|", standsAlone)
	return table
}()

// Has reports whether b is in the class.
func (c Class) Has(b byte) bool { return classes[b]&c != 0 }

// RunEnd returns the offset after the run of bytes of the class that starts at i.
func (c Class) RunEnd(src string, i int) int {
	for i < len(src) && classes[src[i]]&c != 0 {
		i++
	}
	return i
}
