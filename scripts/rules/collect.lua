-- A game for points: it is not the last move that counts, but who has more tokens at the end.
return {about = "take 1, 3 or 4, and collect the most", tokens = 10, moves = {1, 3, 4}, points = "taken"}
