#include "playlist.h"

#include <ostream>
#include <stdexcept>

Playlist::Playlist() : first(nullptr) {}

Playlist::Playlist(const Playlist &other) : first(nullptr) {
    addAll(other);
}

Playlist &Playlist::operator=(const Playlist &other) {
    if (this != &other) {
        clear();
        addAll(other);
    }
    return *this;
}

Playlist::~Playlist() {
    clear();
}

void Playlist::add(const std::string &title) {
    Node **end = &first;
    while (*end != nullptr) end = &(*end)->next;
    *end = new Node{title, nullptr};
}

int Playlist::size() const {
    int count = 0;
    for (Node *node = first; node != nullptr; node = node->next) count++;
    return count;
}

std::string Playlist::at(int position) const {
    for (Node *node = first; node != nullptr; node = node->next) {
        if (position-- == 0) return node->title;
    }
    throw std::out_of_range("There is no song at that position.");
}

bool Playlist::remove(const std::string &title) {
    for (Node **link = &first; *link != nullptr; link = &(*link)->next) {
        Node *node = *link;
        if (node->title == title) {
            *link = node->next;
            delete node;
            return true;
        }
    }
    return false;
}

std::ostream &operator<<(std::ostream &out, const Playlist &playlist) {
    out << "[";
    for (Playlist::Node *node = playlist.first; node != nullptr; node = node->next) {
        out << node->title;
        if (node->next != nullptr) out << ", ";
    }
    return out << "]";
}

void Playlist::addAll(const Playlist &other) {
    for (Node *node = other.first; node != nullptr; node = node->next) add(node->title);
}

void Playlist::clear() {
    while (first != nullptr) {
        Node *next = first->next;
        delete first;
        first = next;
    }
}
