// Package scripts holds the bundled Lua: opponents at the top, and rules,
// examples, lessons and templates in their folders.
package scripts

import "embed"

// Files is the bundled scripts.
//
//go:embed *.lua rules examples lessons templates
var Files embed.FS
