package goldstar;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A task's classes and libraries, with fresh statics. Class files in the work folder are never loaded. */
final class Loader extends URLClassLoader {
  private final Map<String, byte[]> classes;

  Loader(String[] libraries, Map<String, byte[]> classes) throws MalformedURLException {
    super(urls(libraries), ClassLoader.getSystemClassLoader());
    this.classes = classes;
  }

  /** A class file is sent once, and after that named by its place in {@code classFiles}. */
  static Loader read(DataInputStream in, List<byte[]> classFiles) throws IOException {
    Map<String, byte[]> classes = new HashMap<>();
    for (int count = in.readInt(); count > 0; count--) {
      String name = Wire.text(in);
      int place = in.readInt();
      if (place == classFiles.size()) classFiles.add(Wire.bytes(in));
      classes.put(name, classFiles.get(place));
    }
    return new Loader(Wire.texts(in), classes);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      // Every task asks for these anew, and the way through two parent loaders is long in a JVM that has just started.
      Class<?> basic = name.startsWith("java.") ? Class.forName(Object.class.getModule(), name) : null;
      return basic != null ? basic : super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }

  /** For data files, the class path has the work folder, as for `java Main`, and the folders of Maven and Gradle. */
  @Override
  public URL findResource(String name) {
    try {
      for (String folder : new String[] {"", "src/test/resources/", "src/main/resources/"}) {
        File file = new File(folder + name);
        if (file.isFile() && !name.endsWith(".class")) return file.toURI().toURL();
      }
      return super.findResource(name);
    } catch (MalformedURLException notAFile) {
      return null;
    }
  }

  private static URL[] urls(String[] paths) throws MalformedURLException {
    URL[] urls = new URL[paths.length];
    for (int i = 0; i < paths.length; i++) urls[i] = new File(paths[i]).toPath().toAbsolutePath().normalize().toUri().toURL();
    return urls;
  }
}
