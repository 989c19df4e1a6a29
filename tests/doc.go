// Package tests holds the tests that span packages: end to end, beside upstream's tools, and of the layout.
package tests
