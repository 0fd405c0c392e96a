# A linked list in C++, with leak checks and the rule of three.
# Most probes never destroy their playlists, so a fault in the destructor costs only its own line.
id: playlist
title: "Playlist: a linked list"
language: cpp
version: "17"
files: [playlist.h]
optional-files: [playlist.cpp] # a student may keep everything in the header
total: 40
sanitize: true
limits: { time: 2s }
setup: | # probes with the same #include lines are compiled together, so they all stand here
  #include <ostream>
  #include <string>
  auto titles = [](const Playlist &list) {
    std::string all;
    for (int at = 0; at < list.size() && at < 20; at++) all += (at ? " " : "") + list.at(at);
    return all;
  };

rubric:
  - id: design
    title: Declares the class, and links its own nodes
    points: 4
    checks:
      - id: members
        title: Has the members that the handout lists
        structure:
          - type: Playlist
            members:
              - public void add(const std::string&)
              - public int size() const
              - public bool remove(const std::string&)
      - id: own-nodes
        title: Makes its nodes with new
        hint: The containers and smart pointers of the standard library are not allowed here.
        source:
          must: [{ calls: new }]
          must-not:
            - description: a standard container or a smart pointer
              query: '((type_identifier) @it (#match? @it "^(vector|list|forward_list|deque|unique_ptr|shared_ptr)$"))'

  - id: add
    title: add, size and at
    points: 6
    checks:
      - id: in-order
        title: Keeps songs in the order in which they were added
        weight: 2
        probe: |
          Playlist &songs = *new Playlist;
          show(songs.size(), "size when empty");
          songs.add("Jolene"); songs.add("Africa"); songs.add("Jolene"); songs.add("Help");
          show(songs.size(), "size");
          show(titles(songs), "titles");
      - id: apart
        title: Two playlists share nothing
        hidden: true
        probe: |
          Playlist &one = *new Playlist, &two = *new Playlist;
          one.add("Jolene"); two.add("Africa"); one.add("Help");
          show(titles(one)); show(titles(two));

  - id: bounds
    title: at refuses a position that does not exist
    points: 4
    hint: Throw std::out_of_range for a position below 0, and for one that is not below size().
    checks:
      - id: past-the-end
        title: Past the end
        probe: |
          Playlist &songs = *new Playlist;
          songs.add("Jolene");
          show(songs.at(0));
          show(attempt([&] { return songs.at(1); }), "at(1)");
      - id: negative
        title: Before the start
        hidden: true
        probe: |
          Playlist &songs = *new Playlist;
          songs.add("Jolene");
          show(songs.at(0));
          show(attempt([&] { return songs.at(-1); }), "at(-1)");

  - id: print
    title: operator<< prints a playlist
    points: 3
    checks:
      - id: brackets
        title: In brackets, with commas between
        probe: |
          Playlist &songs = *new Playlist;
          show(songs);
          songs.add("Jolene"); show(songs);
          songs.add("Africa"); songs.add("Help"); show(songs);

  - id: remove
    title: remove takes a song out
    points: 8
    checks:
      - id: first-match
        title: Removes the first match, and says whether there was one
        probe: |
          Playlist &songs = *new Playlist;
          songs.add("Jolene"); songs.add("Africa"); songs.add("Help"); songs.add("Africa");
          show(songs.remove("Africa"), "remove(Africa)");
          show(songs.remove("Roxanne"), "remove(Roxanne)");
          show(titles(songs), "titles");
      - id: ends
        title: Removes the first, the last and the only song
        hidden: true
        weight: 2
        probe: |
          Playlist &songs = *new Playlist;
          show(songs.remove("Help"));
          songs.add("Jolene"); songs.add("Africa"); songs.add("Help");
          songs.remove("Help"); songs.add("Roxanne"); show(titles(songs));
          songs.remove("Jolene"); show(titles(songs));
          songs.remove("Roxanne"); songs.remove("Africa"); show(songs.size());
          songs.add("Yesterday"); show(titles(songs));
      - id: frees
        title: Frees the node that it removes
        leaks: true
        probe: |
          static Playlist &songs = *new Playlist; // still in use at the end, so only a removed node can leak
          songs.add("Jolene"); songs.add("Africa"); songs.add("Help");
          songs.remove("Africa"); songs.remove("Jolene");
          show(titles(songs));

  - id: destructor
    title: The destructor frees every node
    points: 5
    leaks: true
    requires: design/own-nodes
    checks:
      - id: frees
        title: Nothing is left after a playlist goes out of scope
        probe: |
          Playlist empty, songs;
          songs.add("Jolene"); songs.add("Africa"); songs.add("Help");
          show(titles(songs));

  - id: copy
    title: The copy constructor makes a playlist of its own
    points: 4
    requires: design/own-nodes
    hint: The copy that C++ writes for you shares the nodes. Make new ones.
    checks:
      - id: deep
        title: A change to one leaves the other alone
        probe: |
          Playlist &songs = *new Playlist;
          show(titles(*new Playlist(songs)), "a copy of an empty playlist");
          songs.add("Jolene"); songs.add("Africa");
          Playlist &copy = *new Playlist(songs);
          copy.add("Help"); songs.add("Roxanne");
          show(titles(songs), "songs"); show(titles(copy), "copy");

  - id: assignment
    title: operator= replaces the songs
    points: 6
    requires: design/own-nodes
    checks:
      - id: deep
        title: A change to one leaves the other alone
        probe: |
          Playlist &songs = *new Playlist, &other = *new Playlist;
          songs.add("Jolene"); songs.add("Africa"); other.add("Yesterday");
          other = songs;
          other.add("Help"); songs.add("Roxanne");
          show(titles(songs), "songs"); show(titles(other), "other");
      - id: frees
        title: Frees the songs that it replaces
        leaks: true
        probe: |
          static Playlist &songs = *new Playlist, &other = *new Playlist; // still in use at the end
          songs.add("Jolene"); other.add("Yesterday"); other.add("Help");
          other = songs;
          show(titles(other));
      - id: itself
        title: Assigning a playlist to itself, or an empty one, is safe
        hidden: true
        requires: deep
        probe: |
          Playlist &songs = *new Playlist, &same = songs;
          songs.add("Jolene"); songs.add("Africa");
          show(&(songs = same) == &songs); show(titles(songs));
          songs = *new Playlist; songs.add("Help"); show(titles(songs));
