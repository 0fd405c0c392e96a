#include <stdio.h>

char letter(int score) {
    if (score >= 90) return 'A';
    if (score >= 75) return 'B';
    return score >= 50 ? 'C' : 'F';
}

int main(void) {
    int score;
    while (scanf("%d", &score) == 1) printf("%c\n", letter(score));
    return 0;
}
