-- The sieve of Eratosthenes: a list of millions of items.
local limit, composite, primes = 3e6, {}, 0
for n = 1, limit do composite[n] = false end
for n = 2, limit do
  if not composite[n] then
    primes = primes + 1
    for multiple = n * n, limit, n do composite[multiple] = true end
  end
end
print(primes)
