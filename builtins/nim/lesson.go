package nim

import "nimlab/builtins/bind"

// lessonSections are what a lesson script can use.
var lessonSections []*bind.Section
