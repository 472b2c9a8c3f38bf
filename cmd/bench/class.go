package main

func (b *bench) class() {}
