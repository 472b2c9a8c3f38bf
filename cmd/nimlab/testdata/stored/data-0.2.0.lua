return {
  [true] = "key",
  [1.5] = "half",
  [7] = "seven",
  big = 9.007199254740992e+15,
  ["end"] = 1/0,
  list = {
    4,
    8,
    {12},
  },
  name = "Zoë \"quoted\"\010\000\255",
  no = false,
  share = 0.30000000000000004,
  tiny = -1e-300,
  ["two words"] = {},
  wins = 3,
  yes = true,
}
