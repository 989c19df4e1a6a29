package ll

import (
	"slices"
	"strings"
)

// AttrKeyword reports whether name is an attribute that is written without quotes, and whether that takes arguments.
func AttrKeyword(name string) (isKeyword, takesArgs bool) {
	syntax, ok := attrKeywords()[name]
	return ok, syntax.args
}

var paramOnly = strings.Fields(`align allocalign allocptr byref byval captures dead_on_return dead_on_unwind dereferenceable
	dereferenceable_or_null elementtype immarg inalloca initializes inreg nest noalias nocapture noext nofpclass nonnull noundef
	range returned signext sret swiftasync swifterror swiftself writable zeroext`)

// IsParamAttr reports whether name is the keyword of an attribute that only an argument or a result can have.
func IsParamAttr(name string) bool { return slices.Contains(paramOnly, name) }

// IsSanitizer reports whether word says how a sanitizer treats a global.
func IsSanitizer(word string) bool { return slices.Contains(sanitizers, word) }
