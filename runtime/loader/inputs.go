package loader

// inputs is all that a loaded script has taken from outside, with the modules and
// the scripts that it has loaded, whether at first or later from a hook. A sandbox has
// no other input, so a script whose inputs are the same does the same.
type inputs struct {
	// lookups has, for each name that was looked up, a function that does so again and
	// reports whether it gets the same. A name that led nowhere counts too.
	lookups map[lookup]func() bool
	random  bool // a random number was drawn
}

// A lookup is a script's name, or a module's name and the file that required it.
type lookup struct{ name, requiredBy string }

// note records a lookup, unless it has been made before.
func (in *inputs) note(key lookup, givesTheSame func() bool) {
	if in.lookups[key] == nil {
		in.lookups[key] = givesTheSame
	}
}

func (in *inputs) unchanged() bool {
	for _, same := range in.lookups {
		if !same() {
			return false
		}
	}
	return !in.random
}
