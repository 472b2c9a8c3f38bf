package nim

import "nimlab/builtins/convert"

var toState = convert.ToState
