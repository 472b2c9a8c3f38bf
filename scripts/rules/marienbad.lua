-- Misère Nim, with the rows of the film Last Year at Marienbad.
return {about = "Nim with rows of 1, 3, 5 and 7; avoid the last token", heaps = {1, 3, 5, 7}, moves = "any", misere = true}
