return function(g)
  return g:take(g:best()).last
end
