-- The 12-token game, turned round.
return {about = "take 1 to 3 of 12 tokens, and avoid the last", tokens = 12, moves = {1, 2, 3}, misere = true}
