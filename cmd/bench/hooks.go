package main

func (b *bench) hooks() {}
