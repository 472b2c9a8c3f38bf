package main

func (b *bench) lattice() {}
