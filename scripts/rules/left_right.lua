-- A partizan game: each player has moves of their own. Left is player 1, and Right player 2.
return {about = "Left takes 1 or 4, and Right 2 or 3", tokens = 11, left = {moves = {1, 4}}, right = {moves = {2, 3}}}
