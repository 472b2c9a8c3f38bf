-- Nim, as Bouton solved it.
return {about = "take any number from one heap", heaps = {3, 4, 5}, moves = "any"}
