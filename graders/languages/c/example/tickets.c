#include <stdio.h>

int ticket_price(int age) {
    return age < 18 ? 5 : 9;
}

int main(void) {
    int age;
    printf("Age: ");
    scanf("%d", &age);
    printf("Price: %d\n", ticket_price(age));
}
