-- Kayles: a heap is a row of skittles. Bowl at one to knock it out, or between two to knock out both.
return {
  about = "knock out 1 or 2 neighbours, which may split the row", tokens = 11, octal = "0.77",
  board = require "pin_board"(function(pin, pins) return {{"▲", pin, pin}, pin < pins and {"·", pin, pin + 1} or nil} end),
}
