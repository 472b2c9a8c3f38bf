-- Grundy's game. Nobody knows whether its values ever repeat.
return {about = "split a heap into two unequal heaps", tokens = 13, octal = "4.", unequal = true}
