// Package scripts holds the bundled Lua: opponents at the top, and rules,
// examples and templates in their folders.
package scripts

import "embed"

// Files is the bundled scripts.
//
//go:embed *.lua rules examples templates
var Files embed.FS
