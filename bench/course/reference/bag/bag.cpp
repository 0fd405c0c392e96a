#include "bag.h"

#include <stdexcept>

void Bag::add(const std::string &word, int times) { counts[word] += times; }

int Bag::count(const std::string &word) const { return counts.count(word) ? counts.at(word) : 0; }

int Bag::size() const {
    int total = 0;
    for (const auto &[word, times] : counts) total += times;
    return total;
}

std::string Bag::commonest() const {
    if (counts.empty()) throw std::out_of_range("The bag is empty.");
    std::string best = counts.begin()->first;
    for (const auto &[word, times] : counts) {
        if (times > counts.at(best)) best = word;
    }
    return best;
}
