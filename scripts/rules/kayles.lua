-- Kayles: a heap is a row of skittles.
return {about = "knock out 1 or 2 neighbours, which may split the row", tokens = 11, octal = "0.77"}
