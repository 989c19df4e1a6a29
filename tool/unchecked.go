package tool

// allowUnchecked defines the flag by which a check passes what it could neither prove nor test.
func (c *Call) allowUnchecked() *bool {
	return c.Flags(headingRewrites).Bool("allow-unchecked", false, "exit with 0 although something could not be checked")
}
