package nim

import "nimlab/builtins/bind"

// misereMethods are the methods of rules for misère sums.
var misereMethods = []bind.Builtin{}

// misereSections are the classes of their results.
var misereSections []*bind.Section
