package rating

import (
	"math"
	"slices"
)

// This file tests which of two players is stronger, in a way that holds however often it is asked.
//
// A gambler starts with 1, and before each pair of games stakes a share of all that they have on one
// player, at the odds that would be fair if that player's mean score were m. If it is no more than m,
// the gambler cannot expect to gain, and so by Ville's inequality has at most one chance in 50 of ever
// having 50. With a gambler for each player, the chance of ever being wrong is at most 4%.

// convincingWealth is what a gambler must have for the test to decide.
const convincingWealth = 50

// WidestElo stands for a lead without bound, as when one player has won every game.
const WidestElo = 1000

// Pairs counts pairs of games, one from each side of a start, by the half points that the
// first player scored in them: from 0 for two losses to 4 for two wins.
type Pairs [5]int

// Count is the number of pairs.
func (p Pairs) Count() int { return p[0] + p[1] + p[2] + p[3] + p[4] }

// Points is what the first player scored: 1 for each win and a half for each draw.
func (p Pairs) Points() float64 { return float64(p[1]+2*p[2]+3*p[3]+4*p[4]) / 2 }

// Reversed is the same pairs as the second player sees them.
func (p Pairs) Reversed() Pairs {
	slices.Reverse(p[:])
	return p
}

// Stronger is 1 or 2 if the pairs show that player to be the stronger, and else 0.
func (p Pairs) Stronger() int {
	player := 1
	if p.Points() < float64(p.Count()) {
		player, p = 2, p.Reversed()
	}
	if p.wealth(0.5) < convincingWealth {
		return 0
	}
	return player
}

// Elo is the first player's lead, with the ends of a 95% interval that also holds at any time. It
// leaves out 0 just if Stronger decides. As in Estimate, the players are credited with one drawn game.
func (p Pairs) Elo() (lead, low, high float64) {
	low, high = eloOf(p.leastScore()), -eloOf(p.Reversed().leastScore())
	lead = eloOf((p.Points() + 0.5) / float64(2*p.Count()+1))
	return min(max(lead, low), high), low, high
}

func eloOf(score float64) float64 {
	return min(max(eloPerStrength*math.Log(score/(1-score)), -WidestElo), WidestElo)
}

// leastScore is the lowest mean score that the pairs do not rule out. The wealth falls as the score rises.
func (p Pairs) leastScore() float64 {
	ruledOut, possible := 0.0, 1.0
	for range 40 {
		if middle := (ruledOut + possible) / 2; p.wealth(middle) >= convincingWealth {
			ruledOut = middle
		} else {
			possible = middle
		}
	}
	return ruledOut
}

// wealth is what the gambler on the first player has now, who bet against a mean score in a game.
//
// The best stake is not known, so the money is divided. A quarter stakes everything each time, which
// suits a new version that only mends mistakes. The rest is spread over all stakes by the arcsine law.
func (p Pairs) wealth(score float64) float64 {
	wealth := p.growth(score, 1) / 4
	for _, share := range stakes {
		wealth += p.growth(score, share) * 3 / 4 / float64(len(stakes))
	}
	return wealth
}

var stakes = func() (shares [16]float64) {
	for i := range shares {
		shares[i] = (1 - math.Cos(math.Pi*(float64(i)+0.5)/float64(len(shares)))) / 2
	}
	return shares
}()

// growth is how many times money has grown of which a fixed share was staked on each pair.
func (p Pairs) growth(score, share float64) float64 {
	logarithm := 0.0
	for halfPoints, count := range p {
		if gain := float64(halfPoints)/4/score - 1; count > 0 && gain != 0 {
			logarithm += float64(count) * math.Log1p(share*gain)
		}
	}
	return math.Exp(logarithm)
}
