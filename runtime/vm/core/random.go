package core

import (
	"errors"
	"math/rand/v2"

	"nimlab/runtime/vm/fault"
)

// stream is a VM's source of random numbers.
type stream struct {
	generator rand.PCG
	report    func(n uint64) // may be nil
}

// Uint64 implements rand.Source.
func (s *stream) Uint64() uint64 {
	n := s.generator.Uint64()
	if s.report != nil {
		s.report(n)
	}
	return n
}

// Seed restarts the random stream.
func (vm *VM) Seed(seed uint64) { vm.stream.generator.Seed(seed, 0x9e3779b97f4a7c15) }

// Draw takes a number from the random stream, as math.random would. Under Pure it raises a Lua error.
func (vm *VM) Draw() uint64 {
	fault.Check(vm.CheckChance("chance"))
	return vm.stream.Uint64()
}

// SeedForAnother is Draw for the seed of another VM. Config.Drew does not hear of it, as it
// makes no difference until that VM draws. Under Pure it is always the same.
func (vm *VM) SeedForAnother() uint64 {
	if vm.pure > 0 {
		return 0
	}
	return vm.stream.generator.Uint64()
}

// SaveRandom returns a function that puts the random stream back as it is now.
func (vm *VM) SaveRandom() (restore func()) {
	saved := vm.stream.generator
	return func() { vm.stream.generator = saved }
}

// Random returns the random stream for a script to use, unless it runs under Pure.
func (vm *VM) Random() (*rand.Rand, error) { return vm.random, vm.CheckChance("math.random") }

// CheckChance refuses, under Pure, a thing that need not give the same result twice.
func (vm *VM) CheckChance(thing string) error {
	if vm.pure > 0 {
		return errors.New("rules cannot use " + thing + ": the same position must always give the same answer")
	}
	return nil
}
