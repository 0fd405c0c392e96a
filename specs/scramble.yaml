# yaml-language-server: $schema=spec.schema.json
id: scramble
title: Unscramble the word
language: ruby
files: [scramble.rb, words.rb]
optional-files: ["*.txt", "*.{csv,dat,text}", "{words,wordlist}"] # the word file may have any name
total: 18
limits: { time: 5s }

# The game is random and its wording is free, so a script plays it. All the checks share that one play, and each
# names the function that judges it. The students' bundle leaves out the hidden checks' functions.
# The spy is loaded before the game, and watches Words as it runs.
preload: { from: spy.rb }

rubric:
  - id: words-object
    title: Creates a Words object
    points: 2
    checks:
      - id: created
        title: The game calls Words.new
        script: { file: scramble.ts, judge: createsWords }
        hint: [{ mentions: never creates, text: "Load words.rb with require_relative, and let a Words object read the word file." }]

  - id: index-operator
    title: Adds [] to Words
    points: 2
    checks:
      - id: reopened
        title: scramble.rb reopens Words to add []
        script: { file: scramble.ts, judge: addsIndex }
        hint:
          - { mentions: index, text: "[] takes a position, gives the word there, and changes nothing." }
          - { when: requirement-unmet, text: "Load words.rb. Then write class Words again, with no parent, and define [] there." }

  - id: scrambled
    title: Shows a scrambled word
    points: 5
    checks:
      - id: rearranged
        title: The word's letters are shown out of order
        weight: 3
        script: { file: scramble.ts, judge: rearranged }
        hint: [{ mentions: [letters, not scrambled], text: "Show every letter once. A string's chars are an array, which can be shuffled and joined." }]
      - id: random
        title: The letters' order is random
        weight: 2
        script: { file: scramble.ts, judge: random }
        hint: [{ mentions: in the same way, text: "Reversing or sorting gives the same puzzle in every game." }]

  - id: in-order
    title: Words come in order, through []
    points: 2
    checks:
      - id: fixed-order
        title: Every game has the same words in the same order
        script: { file: scramble.ts, judge: fixedOrder }
        hint: [{ mentions: [different order, second word, twice, never come up], text: "Start at index 0, and add 1 after each round." }]
      - id: through-index
        title: Each word is fetched with []
        script: { file: scramble.ts, judge: throughIndex }
        hint: [{ mentions: not fetched, text: "Use [] on the Words object itself, not on an array taken out of it." }]

  - id: continue-or-quit
    title: The player can go on or stop
    points: 4
    hint:
      - { mentions: does not ask, text: "Ask after every guess, right or wrong." }
      - { mentions: [after y, after n], text: "The answer ends in a newline until you chomp it, and may be in lower case." }
    checks:
      - id: go-on
        title: y brings the next word
        weight: 2
        script: { file: scramble.ts, judge: goesOn }
      - id: stop
        title: n ends the game
        script: { file: scramble.ts, judge: stopsAtOnce }
      - id: stop-later
        title: n ends the game in a later round
        hidden: true
        script: { file: scramble.ts, judge: stopsLater }

  - id: messages
    title: Messages fit what happened
    points: 3
    checks:
      - id: right-guess
        title: A right guess is called right
        script: { file: scramble.ts, judge: rightGuess }
        hint: [{ mentions: [same reply, called wrong], text: "Compare the guess with the unscrambled word. Neither should still end in a newline." }]
      - id: wrong-guess
        title: A wrong guess is called wrong
        hidden: true
        script: { file: scramble.ts, judge: wrongGuess }
      - id: end-of-list
        title: The game says when the words run out
        script: { file: scramble.ts, judge: endOfList }
        hint: [{ mentions: [nil, run out], text: "Past the last word, [] gives nil. Tell the player that no words are left, and stop." }]
