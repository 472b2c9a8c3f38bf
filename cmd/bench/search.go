package main

func (b *bench) search() {}
