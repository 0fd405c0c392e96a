# A Jupyter notebook: data frames, a series and a NumPy array as values, and a second data file that students never see.
id: rainfall
title: Rainfall at four stations
language: python
files: [rainfall.ipynb] # a probe sees the notebook's names
packages: [numpy, pandas]
staff-files: rain.csv
total: 20

# Each part ends with a tagged cell, and its checks run there. So a name that is used again later costs nothing.
rubric:
  - id: readings
    title: readings holds the rows that have a measurement
    points: 4
    after: { tag: end-of-1 }
    compare: { index: false, row-order: false } # the handout leaves both free
    checks:
      - id: given
        title: Leaves out the rows with no mm, and no others
        hint: A reading of 0 is a measurement, and a missing note does not matter.
        probe: show(readings)

  - id: totals
    title: totals gives each station's rain
    points: 6
    after: { tag: end-of-2 }
    compare: { row-order: false } # a series is matched by its labels
    checks:
      - id: given
        title: Adds up the millimetres by station
        probe: show(totals)
      - id: other-data
        title: Works on another month's file
        hidden: true # so answers that were typed in earn only half
        staff-files: &other [{ file: rain.csv, from: other-month.csv }]
        probe: show(totals)

  - id: downpours
    title: downpours lists the heavy rain, heaviest first
    points: 4
    after: { tag: end-of-3 }
    compare: { index: false, row-order: mm } # rows with the same mm may come in either order
    checks:
      - id: given
        title: Has the right rows and columns, in order
        probe: show(downpours)
      - id: other-data
        title: Works on another month's file
        hidden: true
        staff-files: *other
        probe: show(downpours)

  - id: anomalies
    title: anomalies takes the mean from each value
    points: 6
    setup: import numpy
    compare: { tolerance: 0.000001 } # a result that should be 0 may be 1e-16
    checks:
      - id: plain
        title: Takes the mean away
        probe: show(anomalies(numpy.array([1.0, 2.5, 10.0])))
      - id: gaps
        title: Leaves NaN out of the mean, and in its place
        hint: NumPy has a mean that passes over NaN.
        probe: show(anomalies(numpy.array([4.0, numpy.nan, 0.5, 0.3])))
      - id: no-loop
        title: Uses no loop
        requires: plain # an empty function has no loop either
        source: { must-not: [{ uses: loop, within: anomalies }] }
