# A Java assignment that builds on earlier work, keeps state, and reads and writes files.
# Each probe sets its scene through the fields, so one broken method costs only its own line.
id: streamline
title: Streamline
language: java
version: 17
files: [Streamline.java]
optional-files: [GameState.java, Direction.java]
total: 100
limits: { time: 2s }
staff-files:
  # The earlier step. The student's copies are used where they hand them in, and a check may pass with either.
  - { file: GameState.java, second-try: true }
  - { file: Direction.java, second-try: true }
  - StaffStates.java
  - StaffGames.java

rubric:
  - id: constructor
    title: A new game is ready to play
    points: 20
    staff-files: [StaffObstacles.java]
    checks:
      - id: layout
        title: Size, player and goal
        hint: Rows and columns count from zero. The player starts at the bottom left, and the goal is at the top right.
        probe: |
          for (String which : List.of("a new game", "a second game"))
            show(StaffStates.outline(StaffGames.current(new Streamline())), "currentState of " + which);
      - id: history
        title: Each game has a current state and an empty history of its own
        hint: Create the list too. Both fields are visible in the package, and neither is static.
        probe: |
          Streamline first = new Streamline();
          show(first.previousStates, "previousStates");
          first.previousStates.add(first.currentState);
          Streamline second = new Streamline();
          show(second.previousStates.size(), "previousStates.size() of a second game");
          show(first.previousStates.size(), "previousStates.size() of the first game");
          show(first.currentState != second.currentState, "whether each game has its own currentState");
      # Both show what holds for any random obstacles, so the verdict is the same on every run.
      - id: three-obstacles
        title: There are three obstacles
        hint: GameState has addRandomObstacles for this.
        probe: show(StaffObstacles.counts(), "the numbers of obstacles seen in 300 new games");
      - id: random-obstacles
        title: The obstacles differ from game to game
        hint: Fixed cells, or a Random with a fixed seed, give the same board every time.
        probe: show(StaffObstacles.vary(), "whether 40 new games have different obstacles");

  - id: record-and-move
    title: recordAndMove moves, and remembers the state before
    points: 25
    staff-files: [StaffMoves.java]
    setup: |
      void showGame(StaffMoves scene, String when) throws Exception {
        show(scene.current(), "currentState after " + when);
        show(scene.history(), "previousStates after " + when);
      }
    checks:
      - id: one-move
        title: Records a copy, then moves
        hint: Store new GameState(currentState). Without the copy, the move changes the stored state too.
        probe: |
          for (Direction direction : List.of(Direction.RIGHT, Direction.UP, Direction.LEFT, Direction.DOWN)) {
            var scene = new StaffMoves("    @", "     ", "  O  ", "     ", "     ", "X    ");
            scene.game.recordAndMove(scene.open(direction));
            showGame(scene, "recordAndMove(" + direction + ")");
          }
      - id: several-moves
        title: Keeps every move in order, the winning one too
        hidden: true
        probe: |
          String[] rows = Collections.nCopies(15, " ".repeat(15)).toArray(new String[0]);
          rows[7] = "       @       ";
          rows[13] = "O            X ";
          var scene = new StaffMoves(rows);
          for (int move = 0; move < 13; move++) { // a spiral
            Direction direction = List.of(Direction.RIGHT, Direction.UP, Direction.LEFT, Direction.DOWN).get(move % 4);
            scene.game.recordAndMove(scene.open(direction));
            showGame(scene, "move " + (move + 1) + ", " + direction);
          }
          scene = new StaffMoves("     ", "     ", "  O @", "     ", "     ");
          scene.game.recordAndMove(scene.open(Direction.RIGHT));
          showGame(scene, "a winning move");
      # An empty method also "does nothing", so these count only once a real move works.
      - id: blocked-first
        title: Does not record a first move that is blocked
        requires: one-move
        hint: Compare the state after the move with your copy from before it.
        probe: |
          var scene = new StaffMoves("    @", "     ", "OX   ", "     ");
          scene.game.recordAndMove(scene.blocked(Direction.LEFT));
          showGame(scene, "a move into the edge");
          scene.game.recordAndMove(scene.blocked(Direction.RIGHT));
          showGame(scene, "a move into an obstacle");
          scene = new StaffMoves("@ O  ", "  X  ");
          for (Direction direction : List.of(Direction.UP, Direction.DOWN)) {
            scene.game.recordAndMove(scene.blocked(direction));
            showGame(scene, "a blocked move " + direction);
          }
      - id: blocked-later
        title: Does not record a later move that is blocked
        requires: one-move
        hint: Compare the state after the move with your copy from before it, not with the end of the history.
        probe: |
          var scene = new StaffMoves("    @", "     ", "O  X ", "     ");
          scene.game.recordAndMove(scene.open(Direction.RIGHT));
          scene.game.recordAndMove(scene.blocked(Direction.RIGHT));
          showGame(scene, "RIGHT, then RIGHT again into an obstacle");
          scene.game.recordAndMove(scene.blocked(Direction.LEFT));
          showGame(scene, "a further move LEFT, into the trail");
          scene.game.recordAndMove(scene.open(Direction.UP));
          showGame(scene, "a further move UP, which is not blocked");
      - id: null-direction
        title: Does nothing for a null direction
        requires: one-move
        probe: |
          var scene = new StaffMoves("    @", "     ", "  O  ", "     ");
          scene.game.recordAndMove(null);
          showGame(scene, "recordAndMove(null)");
          scene.game.recordAndMove(scene.open(Direction.RIGHT));
          scene.game.recordAndMove(null);
          showGame(scene, "a move, then recordAndMove(null)");

  - id: undo
    title: undo takes back the latest move
    points: 15
    setup: |
      GameState start = StaffStates.drawn("   @", "    ", "O  X");
      GameState second = StaffStates.drawn("   @", "    ", "..OX");
      GameState third = StaffStates.drawn("  O@", "  . ", "...X");
      GameState fourth = StaffStates.drawn("O..@", "  . ", "...X");

      void showGame(Streamline game, String when) throws Exception {
        show(StaffStates.describe(StaffGames.current(game)), "currentState after " + when);
        show(StaffGames.history(game).size(), "previousStates.size() after " + when);
      }
    checks:
      - id: one-move
        title: Goes back to the state before
        hint: Take the last state out of previousStates, and make it the current one.
        probe: |
          Streamline game = StaffGames.game(second, start); // the current state, then the history
          game.undo();
          showGame(game, "undo()");
      - id: several-moves
        title: Goes back one move at a time, and between moves
        hidden: true
        staff-files: [StaffReplay.java]
        probe: |
          Streamline game = StaffGames.game(fourth, start, second, third);
          for (int undone = 1; undone <= 3; undone++) {
            game.undo();
            showGame(game, "undo number " + undone);
          }
          show(StaffReplay.firstSlip(played -> played.undo()), "the first step of a real game that goes wrong");
      - id: empty-history
        title: Does nothing when there is no move to take back
        requires: one-move
        probe: |
          Streamline game = StaffGames.game(start);
          game.undo();
          showGame(game, "undo() with an empty history");
          game = StaffGames.game(second, start);
          for (int undone = 1; undone <= 3; undone++) game.undo();
          showGame(game, "one move, and three calls of undo()");

  - id: load
    title: loadFromFile reads a level
    points: 20
    staff-files: [StaffFiles.java]
    setup: |
      Streamline game = StaffGames.game(StaffStates.drawn("X   @", "     ", " X   ", "     ", "   X ", "O    "));

      void showLoaded(String name, String... lines) throws Throwable {
        GameState state = StaffFiles.load(game, file -> game.loadFromFile(file), name, lines);
        String level = " after loading the lines |" + String.join("|", lines) + "|";
        show(StaffStates.outline(state), "currentState" + level);
        show(StaffStates.rows(state), "the rows of the board" + level);
      }
    checks:
      - id: level
        title: Reads size, player, goal and board
        weight: 2
        hint: Read each row with nextLine, since its spaces are cells. After nextInt, the rest of that line is still unread.
        probe: showLoaded("level.txt", "4 6", "3 1", "0 5", " X    ", "      ", "X  XX ", "     X");
      - id: finished
        title: Notices a level that is already finished
        hint: If the player is on the goal, load the whole level as usual, and set levelPassed.
        probe: showLoaded("level.txt", "3 4", "1 2", "1 2", "X   ", "   X", " X  ");
      - id: other-shapes
        title: Reads levels of any shape, one after another
        hidden: true
        probe: |
          showLoaded("wide.txt", "1 12", "0 10", "0 11", "X   X       ");
          showLoaded("tall", "11 1", "10 0", "2 0", " ", "X", " ", " ", " ", "X", " ", " ", " ", " ", " ");
          orNull(() -> StaffFiles.load(game, file -> game.loadFromFile(file), "won.txt", "2 2", "1 1", "1 1", " X", "X "));
          showLoaded("small.txt", "2 2", "0 1", "1 0", "X ", " X");
          showLoaded("small.txt", "2 2", "0 0", "1 1", " X", "  ");

  - id: save
    title: saveToFile writes the level
    points: 20
    staff-files: [StaffFiles.java]
    setup: |
      String[] USUAL = {"  X @", "     ", "   X ", "     ", "     ", " O  X"};

      Streamline newGame() throws Exception { return StaffGames.game(StaffStates.drawn(USUAL)); }
    checks:
      - id: default-size
        title: Writes size, player, goal and every cell
        tried: saveToFile() for 6 rows of 5, the player at (5, 1), the goal at (0, 4) and three obstacles
        hint: Each row is as long as the board is wide, spaces included. Close the file, or it may stay empty.
        probe: |
          newGame().saveToFile();
          show(StaffFiles.saved(), "the lines of saved_streamline_game");
      - id: other-shapes
        title: Writes boards of any shape, one after another, and leaves them as they were
        hidden: true
        # A slip of format has cost the check above. After one, only the numbers and the count of obstacles matter.
        setup: |
          String gist(List<String> lines) {
            String text = String.valueOf(lines);
            return new TreeSet<>(List.of(text.replaceAll("^\\D+", "").split("\\D+"))) + text.replaceAll("[^X]", "");
          }
        probe: |
          Streamline game = newGame();
          game.saveToFile();
          boolean slips = !List.of("6 5|5 1|0 4|  X  |     |   X |     |     |    X".split("\\|")).equals(StaffFiles.saved());
          String[][] drawnAndSaved = {
            {"X        XO@", "1 12|0 10|0 11|X        X  "},
            {"  X|@  | X |   |   |   |   |X O", "8 3|7 2|1 0|  X|   | X |   |   |   |   |X  "},
            {"X  |  *", "2 3|1 2|1 2|X  |   "}};
          for (String[] level : drawnAndSaved) {
            Files.deleteIfExists(StaffFiles.SAVED);
            StaffGames.setLevel(game, StaffStates.drawn(level[0].split("\\|")));
            game.saveToFile();
            List<String> wanted = List.of(level[1].split("\\|")), saved = StaffFiles.saved();
            show(slips && gist(saved).equals(gist(wanted)) ? wanted : saved, "the lines of saved_streamline_game");
            show(StaffStates.describe(StaffGames.current(game)), "currentState after saving");
          }
      - id: replaces
        title: Replaces an older file, and closes it
        hint: Open the file for writing, not for appending, and close it before you return.
        # Only Linux lists the files that a program has open. Reading that list takes a new JVM, so only this check has it.
        setup: |
          boolean isOpen(Path path) {
            File[] open = new File("/proc/self/fd").listFiles();
            for (File file : open == null ? new File[0] : open)
              if (Boolean.TRUE.equals(orNull(() -> Files.isSameFile(file.toPath(), path)))) return true;
            return false;
          }
        probe: |
          Files.writeString(StaffFiles.SAVED, "an older game\n".repeat(20));
          newGame().saveToFile();
          show(isOpen(StaffFiles.SAVED), "whether saved_streamline_game is still open");
          show(String.valueOf(StaffFiles.saved()).contains("older"), "whether some of the older file is left");
          show(String.valueOf(StaffFiles.saved()).contains("6"), "whether the new game is in the file");
      - id: message
        title: Says where the game was saved
        tried: saveToFile()
        probe: newGame().saveToFile();
        expect: # Only this line is judged, so debugging output costs nothing.
          stdout:
            pattern: "Saved current state to: saved_streamline_game *$"
            description: 'the line "Saved current state to: saved_streamline_game"'
