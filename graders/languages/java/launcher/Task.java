package goldstar;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One thing to run, as compiled-task.ts describes it. */
final class Task {
  final Map<String, byte[]> classes = new HashMap<>();
  final String[] libraries;
  /** Empty if there is none. */
  final String preload;
  final String entry;
  final boolean isMain;
  final String[] args;
  /** Empty if there is none. */
  final String seed;
  final int outputLimit;
  /** The program asks whether input is ready. */
  final boolean polls;
  /** The program or a library may use reflection. */
  final boolean reflects;
  /** Null when lines are typed as the program asks for them. */
  final byte[] input;

  /** A class file is sent once, and after that named by its place in {@code classFiles}. */
  Task(DataInputStream in, List<byte[]> classFiles) throws IOException {
    for (int count = in.readInt(); count > 0; count--) {
      String name = Wire.text(in);
      int place = in.readInt();
      if (place == classFiles.size()) classFiles.add(Wire.bytes(in));
      classes.put(name, classFiles.get(place));
    }
    libraries = Wire.texts(in);
    preload = Wire.text(in);
    entry = Wire.text(in);
    isMain = Wire.flag(in);
    args = Wire.texts(in);
    seed = Wire.text(in);
    outputLimit = in.readInt();
    polls = Wire.flag(in);
    reflects = Wire.flag(in);
    input = Wire.flag(in) ? Wire.bytes(in) : null;
  }
}
