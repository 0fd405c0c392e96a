# Twenty probes of a small class, for the benchmark. It also grades a copy in which the second line is hidden.
id: bag
language: cpp
files: [bag.h, bag.cpp]
rubric:
  - id: counts
    points: 10
    checks:
      - id: times
        probe: |
          Bag bag;
          bag.add("fig", {{n}});
          bag.add("fig", 2);
          show(bag.count("fig"));
          show(bag.size());
        cases:
          &ten [{ n: 1 }, { n: 2 }, { n: 3 }, { n: 4 }, { n: 5 }, { n: 6 }, { n: 7 }, { n: 8 }, { n: 9 }, { n: 10 }]
  - id: commonest
    points: 10
    hidden: false
    checks:
      - id: times
        probe: |
          Bag bag;
          bag.add("fig", {{n}});
          bag.add("plum", 5);
          show(bag.commonest());
          show(bag.count("lime"));
        cases: *ten
