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

/** System.in. Like a terminal it gives one line for each read, so a new Scanner for every line loses nothing. */
abstract class Input extends InputStream {
  /** The conversation is over, and the program is being unwound so that the JVM can serve again. */
  volatile boolean abandoned;

  private byte[] chunk = new byte[0];
  private int at;
  private boolean closed;

  /** Blocks for more input. Empty at its end. */
  abstract byte[] fetch() throws IOException;

  static Input given(byte[] bytes) {
    return real(new ByteArrayInputStream(bytes), false, null);
  }

  static Input typed(DataInputStream commands) {
    return new Input() {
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

  static Input real(InputStream source, boolean polls, String waitingFile) {
    return new Input() {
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
      public int available() throws IOException {
        return polls ? unread() + source.available() : 0;
      }
    };
  }

  int unread() {
    return chunk.length - at;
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
    int count = 0;
    while (count < length && at < chunk.length) {
      if ((into[from + count++] = chunk[at++]) == '\n') break;
    }
    return count;
  }

  @Override
  public void close() {
    closed = true;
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
