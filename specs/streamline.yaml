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
  - StaffMoves.java

rubric:
  - id: constructor
    title: A new game is ready to play
    points: 20
    checks:
      - id: layout
        title: Size, player and goal
        hint: Rows and columns count from zero. The player starts at the bottom left, and the goal is at the top right.
        probe: show(StaffStates.outline(StaffStates.current(new Streamline())), "currentState of a new game");
      - id: history
        title: There is a current state, and an empty history
        hint: Create the list too, and leave both fields visible in the package.
        probe: |
          Streamline game = new Streamline();
          show(game.currentState != null, "currentState is set");
          show(game.previousStates, "previousStates");
      # Both show what holds for any random obstacles, so the verdict is the same on every run.
      - id: three-obstacles
        title: There are three obstacles
        hint: GameState has addRandomObstacles for this.
        probe: show(StaffStates.obstacleCounts(), "the numbers of obstacles seen in 300 new games");
      - id: random-obstacles
        title: The obstacles differ from game to game
        hint: Fixed cells, or a Random with a fixed seed, give the same board every time.
        probe: show(StaffStates.obstaclesVary(), "some of 40 new games have different obstacles");

  - id: record-and-move
    title: recordAndMove moves, and remembers the state before
    points: 25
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
          var scene = new StaffMoves("       ", "       ", "       ", "  O  X ", "       ", "@      ", "       ");
          for (Direction direction : List.of(Direction.RIGHT, Direction.UP, Direction.LEFT)) {
            scene.game.recordAndMove(scene.open(direction));
            showGame(scene, "recordAndMove(" + direction + ")");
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
      - id: blocked-later
        title: Does not record a later move that is blocked
        requires: one-move
        hint: Compare the state after the move with your copy from before it, not with the end of the history.
        probe: |
          var scene = new StaffMoves("    @", "     ", "O  X ", "     ");
          scene.game.recordAndMove(scene.open(Direction.RIGHT));
          scene.game.recordAndMove(scene.blocked(Direction.RIGHT));
          showGame(scene, "RIGHT, then RIGHT again into an obstacle");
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
        show(StaffStates.describe(StaffStates.current(game)), "currentState after " + when);
        show(StaffStates.history(game).size(), "previousStates.size() after " + when);
      }
    checks:
      - id: one-move
        title: Goes back to the state before
        hint: Take the last state out of previousStates, and make it the current one.
        probe: |
          Streamline game = StaffStates.game(second, start); // the current state, then the history
          game.undo();
          showGame(game, "undo()");
      - id: several-moves
        title: Goes back one move at a time
        hidden: true
        probe: |
          Streamline game = StaffStates.game(fourth, start, second, third);
          for (int undone = 1; undone <= 3; undone++) {
            game.undo();
            showGame(game, "undo number " + undone);
          }
      - id: empty-history
        title: Does nothing when there is no move to take back
        requires: one-move
        probe: |
          Streamline game = StaffStates.game(start);
          game.undo();
          showGame(game, "undo() with an empty history");

  - id: load
    title: loadFromFile reads a level
    points: 20
    # The probes write the level, so that it has this platform's line ends and no editor trims its spaces.
    setup: |
      void loadAndShow(String... lines) throws Exception {
        java.nio.file.Files.write(java.nio.file.Path.of("level.txt"), List.of(lines));
        Streamline game = StaffStates.game(StaffStates.drawn("X   @", "     ", " X   ", "     ", "   X ", "O    "));
        game.loadFromFile("level.txt");
        show(StaffStates.outline(StaffStates.current(game)), "currentState after loading");
        show(StaffStates.rows(StaffStates.current(game)), "the rows of its board");
      }
    checks:
      - id: level
        title: Reads size, player, goal and board
        weight: 2
        hint: Read each row with nextLine, since its spaces are cells. After nextInt, the rest of that line is still unread.
        probe: loadAndShow("4 6", "3 1", "0 5", " X    ", "      ", "X  XX ", "     X");
      - id: finished
        title: Notices a level that is already finished
        hint: If the player is on the goal, load the whole level as usual, and set levelPassed.
        probe: loadAndShow("3 4", "1 2", "1 2", "X   ", "   X", " X  ");
      - id: other-shapes
        title: Reads levels of any shape
        hidden: true
        probe: |
          loadAndShow("1 12", "0 10", "0 11", "X   X       ");
          loadAndShow("11 1", "10 0", "2 0", " ", "X", " ", " ", " ", "X", " ", " ", " ", " ", " ");
          loadAndShow("2 2", "0 1", "1 0", "X ", " X");

  - id: save
    title: saveToFile writes the level
    points: 20
    # The file is read at once, while the program still runs, so a writer that was never flushed shows.
    setup: |
      void saveAndShow(String... drawing) throws Exception {
        StaffStates.game(StaffStates.drawn(drawing)).saveToFile();
        var file = java.nio.file.Path.of("saved_streamline_game");
        String[] lines = java.nio.file.Files.readString(file).split("\r?\n");
        for (int line = 0; line < Math.min(3, lines.length); line++) lines[line] = lines[line].stripTrailing();
        show(lines, "the lines of saved_streamline_game");
      }
    checks:
      - id: default-size
        title: Writes size, player, goal and every cell
        hint: Each row is as long as the board is wide, spaces included. Close the file, or it may stay empty.
        probe: saveAndShow("  X @", "     ", "   X ", "     ", "     ", " O  X");
      - id: other-shapes
        title: Writes boards of any shape
        hidden: true
        probe: |
          saveAndShow("X         O@");
          saveAndShow("  X", "@  ", " X ", "   ", "   ", "   ", "   ", "  O");
          saveAndShow("X  ", "  *");
      - id: replaces
        title: Replaces an older file
        hint: Open the file for writing, not for appending.
        probe: |
          java.nio.file.Files.writeString(java.nio.file.Path.of("saved_streamline_game"), "an older game\n".repeat(20));
          saveAndShow("   @X", "    X", "    X", "X   X", " O  X", "    X");
      - id: message
        title: Says where the game was saved
        hint: 'Print exactly "Saved current state to: saved_streamline_game".'
        probe: StaffStates.game(StaffStates.drawn("  X @", "     ", "   X ", "     ", "     ", " O  X")).saveToFile();
        # Only this line is judged, so debugging output costs nothing.
        expect: { stdout: { pattern: "Saved current state to: saved_streamline_game *$" } }
