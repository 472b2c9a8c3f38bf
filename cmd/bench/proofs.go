package main

func (b *bench) proofs() {}
