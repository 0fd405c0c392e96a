#include <iostream>

int ticket_price(int age) {
    return age < 18 ? 5 : 9;
}

int main() {
    int age;
    std::cout << "Age: ";
    std::cin >> age;
    std::cout << "Price: " << ticket_price(age) << "\n";
}
