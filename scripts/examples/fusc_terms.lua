-- The first 50 terms of fusc.
print(table.concat(fusc.range(0, 49), " "))
