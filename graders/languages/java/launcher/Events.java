package goldstar;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** What the launcher tells the grader. Each event is a secret mark, a kind, a length and that many bytes. */
final class Events {
  static final int READY = 'R';
  static final int STDOUT = 'O';
  static final int STDERR = 'E';
  static final int VALUE = 'V';
  static final int WAITING = 'W';
  static final int CRASH = 'C';
  static final int STUB = 'S';
  static final int FAILURE = 'F';
  static final int LIMIT = 'X';
  static final int DONE = 'D';
  static final int DONE_FOR_GOOD = 'G';

  /** A flood of events waits for the next flush, like those of a task that cannot reach the work folder. */
  private static final int MOST_UNBUFFERED = 1000;

  private static final byte[] buffer = new byte[1 << 15];
  private static OutputStream out;
  private static byte[] mark;
  /** Where values go in place of events, a line each. Null in a shared JVM. */
  private static OutputStream values;
  private static int size;
  /** Where the last event's length is in the buffer, while more of the same stream can join it. */
  private static int lengthAt = -1;
  private static int room;
  /** How many more events are sent as they come. */
  private static int unbuffered;

  static void open(OutputStream channel, byte[] secret, OutputStream valueFile) {
    out = channel;
    mark = secret;
    values = valueFile;
  }

  /** The sandbox can kill a task that fills the work folder at any moment, and the buffer would die with it. */
  static synchronized void allow(int outputLimit, boolean reachesFolder) {
    room = outputLimit;
    unbuffered = reachesFolder ? MOST_UNBUFFERED : 0;
  }

  static synchronized int room() {
    return room;
  }

  static synchronized void signal(int kind, String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    add(kind, bytes, 0, bytes.length);
    flush();
  }

  static synchronized void value(String json) {
    byte[] bytes = (json + "\n").getBytes(StandardCharsets.UTF_8);
    if (bytes.length > room) exceed("output");
    room -= bytes.length;
    if (values == null) add(VALUE, bytes, 0, bytes.length);
    else write(values, bytes, bytes.length);
  }

  /** Ends the JVM: an exception could be caught by the program. */
  static synchronized void exceed(String limit) {
    signal(LIMIT, limit);
    Runtime.getRuntime().halt(1);
  }

  static synchronized void flush() {
    if (size > 0) write(out, buffer, size);
    size = 0;
    lengthAt = -1;
  }

  private static synchronized void print(int kind, byte[] bytes, int from, int length) {
    add(kind, bytes, from, Math.min(length, room));
    if (length > room) exceed("output");
    room -= length;
  }

  /** A stack overflow can strike at any call, so the buffer counts an event only once all of it is there. */
  private static void add(int kind, byte[] bytes, int from, int length) {
    int header = mark.length + 5;
    if (size + header + length > buffer.length) flush();
    if (header + length > buffer.length) {
      byte[] event = new byte[header + length];
      System.arraycopy(mark, 0, event, 0, mark.length);
      event[mark.length] = (byte) kind;
      for (int i = 0; i < 4; i++) event[header - 4 + i] = (byte) (length >> (24 - 8 * i));
      System.arraycopy(bytes, from, event, header, length);
      write(out, event, event.length);
      return;
    }
    boolean joins = lengthAt >= 0 && buffer[lengthAt - 1] == kind && (kind == STDOUT || kind == STDERR);
    int start = joins ? size : size + header;
    System.arraycopy(bytes, from, buffer, start, length);
    if (!joins) {
      System.arraycopy(mark, 0, buffer, size, mark.length);
      lengthAt = start - 4;
      buffer[lengthAt - 1] = (byte) kind;
    }
    size = start + length;
    for (int i = 0; i < 4; i++) buffer[lengthAt + i] = (byte) ((size - lengthAt - 4) >> (24 - 8 * i));
    if (unbuffered > 0) {
      unbuffered--;
      flush();
    }
  }

  private static void write(OutputStream to, byte[] bytes, int length) {
    try {
      to.write(bytes, 0, length);
    } catch (IOException nobodyListens) {
      Runtime.getRuntime().halt(1);
    }
  }

  /** The program's standard output or error. */
  static final class Output extends OutputStream {
    private final int kind;

    Output(int kind) {
      this.kind = kind;
    }

    @Override
    public void write(int b) {
      print(kind, new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
      Objects.checkFromIndexSize(from, length, bytes.length);
      print(kind, bytes, from, length);
    }
  }

  /** Keeps what was printed before System.exit. */
  static final class Flusher extends Thread {
    Flusher() {
      super("flusher");
    }

    @Override
    public void run() {
      flush();
    }
  }
}
