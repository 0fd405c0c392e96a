#pragma once
#include <map>
#include <string>

class Bag {
public:
    void add(const std::string &word, int times);
    int count(const std::string &word) const;
    int size() const;
    std::string commonest() const;

private:
    std::map<std::string, int> counts;
};
