// Package numbers binds fusc, bigint, beatty and bit to Lua. The mathematics is in package sequence.
package numbers

import "nimlab/builtins/bind"

// Sections declares them all.
var Sections = []*bind.Section{&fuscSection, &bigintSection, &bigSection, &beattySection, &beattyMethods, &bitSection}
