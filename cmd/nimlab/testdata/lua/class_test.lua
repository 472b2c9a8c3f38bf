local expect = require "expect"

local function takes_one() return 1 end

-- Of 1 to 6 tokens, taking 1 keeps two of the five wins: at 1 and 5. In misère play it keeps those at 2 and 6, of four.
local sheet = nim.grade{players = {takes_one, "four"}, tokens = 6, rules = {{name = "normal"}, "misere"}, seed = 3}
expect.equal({sheet.seed, #sheet.rows, sheet.rules[1].positions}, {3, 4, 6})
expect.equal(sheet.rows[1], {name = "four", id = "", note = "", rules = "normal", score = 1, forfeits = 0, problem = "", same_as = ""})
expect.equal({sheet.rows[3].name, sheet.rows[3].score, sheet.rows[4].score}, {"player 1", 2 / 5, 2 / 4})
expect.equal(nim.grade{players = "nim_sum", rules = nim.rules("nim")}.rows[1].score, 1)
expect.equal(nim.grade{players = {function(g) return g:best() end}}.rows[1].score, 0)
expect.error(function() nim.grade{} end, "nobody to grade")
expect.error(function() nim.grade{players = "four", games = 3} end, "unknown key")
expect.error(function() nim.grade() end, "a table")

-- four wins both games. With the drawn game that each is credited with, the odds are 5 to 1.
local rows = nim.tournament{players = {"naive", "four"}, tokens = 6, games = 1, rank = "accuracy"}.standings
local lead = math.floor(200 * math.log10(5) + 0.5)
expect.equal({rows[1].rank, rows[1].rating, rows[2].rank, rows[2].rating}, {1, 1500 + lead, 2, 1500 - lead})
expect.equal({rows[1].rating_low, rows[2].rating_high}, {}) -- one start gives no interval
expect.error(function() nim.tournament{players = {"naive", "four"}, rank = "luck"} end, "points or accuracy")
