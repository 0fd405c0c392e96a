package goldstar;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/** Reads what wire.ts writes, and quotes text as JSON. */
final class Wire {
  static final int TASK = 'T';
  static final int LINE = 'L';

  static byte[] bytes(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  static String text(DataInputStream in) throws IOException {
    return new String(bytes(in), StandardCharsets.UTF_8);
  }

  static String[] texts(DataInputStream in) throws IOException {
    String[] texts = new String[in.readInt()];
    for (int i = 0; i < texts.length; i++) texts[i] = text(in);
    return texts;
  }

  static boolean flag(DataInputStream in) throws IOException {
    return in.readInt() != 0;
  }

  /** Surrogates are escaped, since a lone one would not survive UTF-8. */
  static StringBuilder quote(StringBuilder json, CharSequence text) {
    String whole = text.toString();
    char[] chars = whole.toCharArray();
    int from = 0;
    json.append('"');
    for (int i = 0; i < chars.length; i++) {
      char c = chars[i];
      if (c >= ' ' && c != '"' && c != '\\' && (c < Character.MIN_SURROGATE || c > Character.MAX_SURROGATE)) continue;
      json.append(whole.substring(from, i));
      from = i + 1;
      if (c == '"' || c == '\\') json.append('\\').append(c);
      else if (c == '\n') json.append("\\n");
      else json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
    }
    return json.append(whole.substring(from)).append('"');
  }

  /** Puts a comma before every item of an array or object but the first. */
  static StringBuilder next(StringBuilder json) {
    char last = json.charAt(json.length() - 1);
    return last == '[' || last == '{' ? json : json.append(',');
  }
}
