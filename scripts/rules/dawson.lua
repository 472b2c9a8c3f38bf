-- Dawson's chess: a heap is a row of facing pawns.
return {
  about = "remove a token with its neighbours, which may split the row", tokens = 11, octal = "0.137",
  board = require "pin_board"(function(pin) return {{"▲", pin - 1, pin + 1}} end),
}
