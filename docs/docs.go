// Package docs gives the program those pages of the manual that its help shows too.
package docs

import _ "embed" // for the pages

// Glossary is glossary.md.
//
//go:embed glossary.md
var Glossary string
