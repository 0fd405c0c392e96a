package goldstar;

import java.io.BufferedReader;
import java.io.Flushable;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** What class-file.ts puts in place of java.io.Console, which the JVM offers only at a terminal. */
public final class Console implements Flushable {
  private final BufferedReader reader = new BufferedReader(new InputStreamReader(System.in, charset()));

  private Console() {}

  public static Console console() {
    return new Console();
  }

  public Reader reader() {
    return reader;
  }

  public PrintWriter writer() {
    return new PrintWriter(System.out, true, charset());
  }

  public Console format(String format, Object... args) {
    System.out.format(format, args).flush();
    return this;
  }

  public Console printf(String format, Object... args) {
    return format(format, args);
  }

  public String readLine() {
    try {
      return reader.readLine();
    } catch (IOException failure) {
      throw new IOError(failure);
    }
  }

  public String readLine(String format, Object... args) {
    return format(format, args).readLine();
  }

  public char[] readPassword() {
    String line = readLine();
    return line == null ? null : line.toCharArray();
  }

  public char[] readPassword(String format, Object... args) {
    return format(format, args).readPassword();
  }

  public Console format(Locale locale, String format, Object... args) {
    System.out.format(locale, format, args).flush();
    return this;
  }

  public Console printf(Locale locale, String format, Object... args) {
    return format(locale, format, args);
  }

  public String readLine(Locale locale, String format, Object... args) {
    return format(locale, format, args).readLine();
  }

  public char[] readPassword(Locale locale, String format, Object... args) {
    return format(locale, format, args).readPassword();
  }

  public Charset charset() {
    return StandardCharsets.UTF_8;
  }

  public boolean isTerminal() {
    return true;
  }

  @Override
  public void flush() {
    System.out.flush();
  }
}
