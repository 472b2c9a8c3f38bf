/* welter.c for heaps up to 127, whose values need two words. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static unsigned __int128 seen[4][128][128][128];

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    long sum = 0;
    for (int a = 0; a <= n; a++)
        for (int b = 0; b <= n; b++)
            for (int c = 0; c <= n; c++)
                for (int d = 0; d <= n; d++) {
                    if (a == b || a == c || a == d || b == c || b == d || c == d) continue;
                    unsigned __int128 *line[] = {&seen[0][b][c][d], &seen[1][a][c][d], &seen[2][a][b][d], &seen[3][a][b][c]};
                    unsigned __int128 unseen = ~(*line[0] | *line[1] | *line[2] | *line[3]);
                    int value = (uint64_t)unseen ? __builtin_ctzll(unseen) : 64 + __builtin_ctzll(unseen >> 64);
                    for (int i = 0; i < 4; i++) *line[i] |= unseen & -unseen;
                    sum += value;
                }
    printf("%ld\n", sum);
}
