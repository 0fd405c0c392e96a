#include <iostream>

int ticket_price(int age) {
    return 0; // Your code goes here.
}

int main() {
}
