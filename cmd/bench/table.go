package main

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// This file prints the results.

// row prints a line of a Markdown table, unless a failure has made its figures void.
func (b *bench) row(cells ...string) {
	if b.err == nil {
		fmt.Println("| " + strings.Join(cells, " | ") + " |")
	}
}

func (b *bench) heading(cells ...string) {
	b.row(cells...)
	b.row(slices.Repeat([]string{"---"}, len(cells))...)
}

// seconds and ratio give an empty cell for what was not run.
func seconds(d time.Duration) string {
	switch {
	case d == 0:
		return ""
	case d < time.Second:
		return fmt.Sprintf("%.3g ms", d.Seconds()*1000)
	}
	return fmt.Sprintf("%.3g s", d.Seconds())
}

func over(a, b time.Duration) float64 { return a.Seconds() / b.Seconds() }

func ratio(a, b time.Duration) string {
	if a == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f", over(a, b))
}

// A target is what a figure must reach, and what it is meant to. 0 stands for none.
type target struct{ must, aim float64 }

// atLeast gives the verdict on a figure for which more is better.
func (t target) atLeast(got float64) string { return t.verdict(got < t.must, got < t.aim) }

// atMost gives the verdict on a figure for which less is better.
func (t target) atMost(got float64) string { return t.verdict(got > t.must, got > t.aim) }

func (t target) verdict(missesMust, missesAim bool) string {
	var parts []string
	note := func(name string, figure float64, missed bool) {
		switch {
		case figure == 0:
		case missed:
			parts = append(parts, fmt.Sprintf("%s %.3g: **missed**", name, figure))
		default:
			parts = append(parts, fmt.Sprintf("%s %.3g: met", name, figure))
		}
	}
	note("must", t.must, missesMust)
	note("aim", t.aim, missesAim)
	return strings.Join(parts, "; ")
}
