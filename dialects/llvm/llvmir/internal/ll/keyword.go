package ll

// AttrKeyword reports whether name is an attribute that is written without quotes, and whether that takes arguments.
func AttrKeyword(name string) (isKeyword, takesArgs bool) {
	syntax, ok := attrKeywords()[name]
	return ok, syntax.args
}
