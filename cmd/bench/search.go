package main

// This file measures the searches that users write, and those over their hooks.

const (
	// chomp prints what chomp_rows.lua does, which leaves out the empty bar.
	chomp = `local count, sum = 0, 0
for _, p in ipairs(nim.rules("chomp"):p_positions{n, n, n}) do
  if p[1] > 0 then count, sum = count + 1, sum + p[1] + p[2] + p[3] end
end
print(count, sum)`

	// negamax is the search of negamax.lua, through the game's methods.
	negamax = `local memo, seen = {}, 0
local function score(g)
  local key = g:mover_key()
  if memo[key] then return memo[key] end
  local best = -1
  for _, child in ipairs(g:children()) do best = math.max(best, -score(child)) end
  memo[key], seen = best, seen + 1
  return best
end
print(score(nim.new{heaps = {24, 25, 26}}), seen)`

	// ring is a loopy game in which all positions can be reached, and every one is drawn.
	ring = `local n = n
r = nim.rules{loopy = true, options = function(g, emit) emit((g.tokens + 1) % n) emit(g.tokens * 2 % n) end}
assert(r:outcome(n - 1) == "draw")`

	sidesForPoints = `side = {moves = {1, 3, 4}} r = nim.rules{left = side, right = side, points = "taken"} nim.new{rules = r, tokens = n}:margin()`
)

func (b *bench) search() {
	b.timeAll(workload{
		name: "Chomp with three rows, to 100", size: 100, target: target{1, 3},
		ours: b.running(chomp), baseline: program("lua5.1", baselinePath("chomp_rows.lua")),
	}, workload{
		name: "negamax by `children` and `mover_key`", target: target{0.4, 1},
		ours: b.running(negamax), baseline: always("lua5.1", baselinePath("negamax.lua"), "24", "25", "26"),
	}, workload{
		name: "two million random playouts", size: 2e6, target: target{3, 10}, tolerance: 0.0025, // about five standard deviations
		ours: b.running("print(nim.new{heaps = {7, 9, 11}}:playouts(n) / n)"), baseline: program("lua5.1", baselinePath("playouts.lua")),
	},
		workload{name: "10^6 positions of a game with cycles", size: 1e6, larger: 1e7, ours: b.running(ring)},
		workload{name: "10^6 positions of a game for points, with `left` and `right`", size: 1e6, larger: 1e7, ours: b.running(sidesForPoints)})
}
