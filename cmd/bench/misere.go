package main

func (b *bench) misere() {}
