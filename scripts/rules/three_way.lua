-- A hexadecimal game. Its code is read like an octal one, and 8 in a digit lets the move leave three heaps.
return {about = "take 1 from a heap, or take 2 and split the rest into up to three heaps", tokens = 14, octal = "0.3F"}
