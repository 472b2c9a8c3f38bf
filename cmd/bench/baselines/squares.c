/* Grundy values of one heap, where a move takes a square. Usage: squares N. Prints a checksum. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static int seen[1 << 16]; /* for each value, 1 + the last heap that could move to it */

int main(int argc, char **argv) {
    int n = atoi(argv[1]);
    long sum = 0;
    uint16_t *values = malloc((n + 1) * sizeof *values);
    for (int heap = 0; heap <= n; heap++) {
        for (long root = 1; root * root <= heap; root++) seen[values[heap - root * root]] = heap + 1;
        int value = 0;
        while (seen[value] == heap + 1) value++;
        values[heap] = value;
        sum = (sum * 31 + value) % 1000000007;
    }
    printf("%ld\n", sum);
}
