# A first exercise, for the benchmark's largest class.
id: greeting
title: Greeting
language: ruby
files: [greeting.rb]

rubric:
  - id: greets
    title: Greets the user by name
    points: 2
    checks:
      - id: one-name
        run: { stdin: "Ada\n" }
      - id: no-name
        hidden: true
        run: { stdin: "\n" }
