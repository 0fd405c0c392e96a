package goldstar;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/**
 * System.in. Like a terminal it gives one line for each read, so a new Scanner for every line loses nothing. A program
 * that reads ahead, by asking what is ready or by filling a buffer of its own, gets all that there is, as from a file.
 */
abstract class Input extends InputStream {
  /** The conversation is over, and the program is being unwound so that the JVM can serve again. */
  volatile boolean abandoned;

  /** From a read of this stream to the Scanner or BufferedReader that caused it. */
  private static final int READER_FRAMES = 16;

  private final boolean readsAhead;
  private byte[] chunk = new byte[0];
  private int at;
  private boolean closed;

  private Input(boolean readsAhead) {
    this.readsAhead = readsAhead;
  }

  /** Blocks for more input. Empty at its end. */
  abstract byte[] fetch() throws IOException;

  /** How much can be fetched without blocking. */
  int fetchable() throws IOException {
    return 0;
  }

  static Input given(byte[] bytes, boolean readsAhead) {
    return real(new ByteArrayInputStream(bytes), readsAhead, null);
  }

  static Input typed(DataInputStream commands) {
    return new Input(false) {
      @Override
      byte[] fetch() throws IOException {
        if (abandoned) Runtime.getRuntime().halt(0);
        Events.signal(Events.WAITING, "");
        int command = commands.read();
        if (command < 0) Runtime.getRuntime().halt(0);
        byte[] line = Wire.bytes(commands);
        if (command == Wire.LINE) return line;
        abandoned = true;
        throw new Error("The conversation is over.");
      }
    };
  }

  static Input real(InputStream source, boolean readsAhead, String waitingFile) {
    return new Input(readsAhead) {
      private long consumed;

      @Override
      byte[] fetch() throws IOException {
        if (waitingFile != null && source.available() == 0) {
          try (OutputStream waiting = new FileOutputStream(waitingFile, true)) {
            waiting.write((consumed + "\n").getBytes(StandardCharsets.UTF_8));
          }
        }
        byte[] bytes = new byte[8192];
        int count = Math.max(0, source.read(bytes));
        consumed += count;
        return Arrays.copyOf(bytes, count);
      }

      @Override
      int fetchable() throws IOException {
        return source.available();
      }
    };
  }

  @Override
  public int available() throws IOException {
    return isByLine() ? 0 : chunk.length - at + fetchable();
  }

  @Override
  public synchronized int read() throws IOException {
    return fill() ? chunk[at++] & 0xff : -1;
  }

  @Override
  public synchronized int read(byte[] into, int from, int length) throws IOException {
    Objects.checkFromIndexSize(from, length, into.length);
    if (length == 0) return 0;
    if (!fill()) return -1;
    boolean byLine = isByLine();
    int count = 0;
    while (count < length && (at < chunk.length || !byLine && fetchable() > 0 && fill())) {
      if ((into[from + count++] = chunk[at++]) == '\n' && byLine) break;
    }
    return count;
  }

  @Override
  public void close() {
    closed = true;
  }

  private boolean isByLine() {
    if (!readsAhead) return true;
    return StackWalker.getInstance().walk(frames -> frames.limit(READER_FRAMES).anyMatch(Input::readsLines));
  }

  private static boolean readsLines(StackWalker.StackFrame frame) {
    String type = frame.getClassName();
    return type.equals("java.util.Scanner") || type.equals("java.io.BufferedReader") && frame.getMethodName().equals("readLine");
  }

  private boolean fill() throws IOException {
    if (closed) throw new IOException("Stream closed");
    if (at == chunk.length) {
      chunk = fetch();
      at = 0;
    }
    return at < chunk.length;
  }
}
