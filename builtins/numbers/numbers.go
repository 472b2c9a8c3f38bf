// Package numbers binds fusc, bigint, beatty and bit to Lua. The mathematics is in package sequence.
package numbers

import "nimlab/builtins/bind"

// Sections declares the four globals and the classes of numbers, in the order of the reference page.
var Sections = []*bind.Section{&fuscSection, &bigintSection, &bigSection, &beattySection, &beattyMethods, &bitSection, &valueSection}
