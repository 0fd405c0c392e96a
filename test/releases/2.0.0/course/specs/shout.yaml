id: shout
title: Shout
language: ruby
files: [shout.rb]
total: 10
definitions-only: true
late: { due: 2026-10-31 20:00, zone: America/New_York, per-day: 10% }

rubric:
  - id: program
    points: 4
    checks:
      - { id: piped, run: { stdin: { from: word.txt } } }
      - { id: typed, dialogue: [send: hey, expect: HEY] }
      - { id: any, run: { stdin: "{{word}}\n" }, generate: { script: words.ts, count: 3 } }
      - { id: played, script: words.ts }
  - id: method
    points: 4
    setup: require "./shout"
    checks:
      - { id: word, probe: 'show shout("{{word}}")', cases: [{ id: short, word: hi }, { id: empty, word: "" }] }
      - { id: nil, hidden: true, requires: word-short, probe: "show attempt { shout(nil) }" }
      - { id: declared, structure: [members: ["shout(word)"]] }
  - id: style
    points: 2
    manual: true
    levels: [{ id: good, points: 2, comment: Clear names. }]
    comments: [{ id: name, text: Name this well., deduct: 0.5 }]
