# Ten probes of a module that imports pandas, for the benchmark.
id: sales
title: Revenue from sales
language: python
files: [sales.py]
packages: [pandas]

rubric:
  - id: revenue
    title: Adds up the sales
    points: 10
    setup: from sales import revenue
    checks:
      - { id: sales-1, probe: 'show(revenue([("tea", 1, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-2, probe: 'show(revenue([("tea", 2, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-3, probe: 'show(revenue([("tea", 3, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-4, probe: 'show(revenue([("tea", 4, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-5, probe: 'show(revenue([("tea", 5, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-6, probe: 'show(revenue([("tea", 6, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-7, probe: 'show(revenue([("tea", 7, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-8, probe: 'show(revenue([("tea", 8, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-9, probe: 'show(revenue([("tea", 9, 2.5), ("cake", 2, 4)]))' }
      - { id: sales-10, probe: 'show(revenue([("tea", 10, 2.5), ("cake", 2, 4)]))' }
