package nim

import "nimlab/builtins/bind"

// proofMethods are the methods of rules that prove theorems.
var proofMethods = []bind.Builtin{}

// proofSections are the classes of their results.
var proofSections []*bind.Section
