#ifndef PLAYLIST_H
#define PLAYLIST_H

#include <iosfwd>
#include <string>

class Playlist {
public:
    Playlist();
    Playlist(const Playlist &other);
    Playlist &operator=(const Playlist &other);
    ~Playlist();

    void add(const std::string &title);
    int size() const;
    std::string at(int position) const;
    bool remove(const std::string &title);

    friend std::ostream &operator<<(std::ostream &out, const Playlist &playlist);

private:
    struct Node {
        std::string title;
        Node *next;
    };

    void addAll(const Playlist &other);
    void clear();

    Node *first;
};

#endif
