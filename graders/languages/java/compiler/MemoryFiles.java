package goldstar;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** One request's sources and classes, in memory. Only the JDK and the libraries are read from disk. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaFileManager> {
  final List<ClassFile> written = new ArrayList<>();
  private final Listings listings;
  private final List<ClassFile> known;

  /** What the JDK and the libraries hold, which no request can change. Listing it is much of a small compile. */
  static final class Listings {
    final Map<List<Object>, List<JavaFileObject>> packages = new HashMap<>();
    final Map<JavaFileObject, String> names = new IdentityHashMap<>();
  }

  MemoryFiles(JavaFileManager disk, Listings listings, List<ClassFile> known) {
    super(disk);
    this.listings = listings;
    this.known = known;
  }

  /** Its place in the request, or -1. */
  static int indexOf(FileObject file) {
    URI uri = file == null ? null : file.toUri();
    return uri != null && "source".equals(uri.getScheme()) ? Integer.parseInt(uri.getPath().split("/")[1]) : -1;
  }

  /** Stack traces take their file name from its end. */
  private static URI uriOf(int index, String name) {
    try {
      return new URI("source", null, "/" + index + "/" + name, null);
    } catch (URISyntaxException oddName) {
      return URI.create("source:/" + index + "/Source.java");
    }
  }

  @Override
  public Iterable<JavaFileObject> list(Location location, String name, Set<JavaFileObject.Kind> kinds, boolean recurse)
      throws IOException {
    List<Object> key = List.of(location.getName(), name, Set.copyOf(kinds), recurse);
    List<JavaFileObject> onDisk = listings.packages.get(key);
    if (onDisk == null) {
      onDisk = new ArrayList<>();
      for (JavaFileObject file : super.list(location, name, kinds, recurse)) {
        onDisk.add(file);
        listings.names.put(file, super.inferBinaryName(location, file));
      }
      if (!onDisk.isEmpty()) listings.packages.put(key, onDisk);
    }
    if (location != StandardLocation.CLASS_PATH || !kinds.contains(JavaFileObject.Kind.CLASS)) return onDisk;
    List<JavaFileObject> all = new ArrayList<>();
    for (ClassFile file : known) {
      if (file.name.substring(0, Math.max(0, file.name.lastIndexOf('.'))).equals(name)) all.add(file);
    }
    all.addAll(onDisk);
    return all;
  }

  @Override
  public String inferBinaryName(Location location, JavaFileObject file) {
    if (file instanceof ClassFile) return ((ClassFile) file).name;
    String name = listings.names.get(file);
    return name != null ? name : super.inferBinaryName(location, file);
  }

  @Override
  public boolean isSameFile(FileObject a, FileObject b) {
    return a instanceof SimpleJavaFileObject || b instanceof SimpleJavaFileObject ? a == b : super.isSameFile(a, b);
  }

  @Override
  public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) {
    ClassFile file = new ClassFile(name, indexOf(source), new byte[0]);
    written.add(file);
    return file;
  }

  static final class Source extends SimpleJavaFileObject {
    private final String name;
    private final String text;
    private final boolean strict;

    Source(int index, String name, String text, boolean strict) {
      super(uriOf(index, name), Kind.SOURCE);
      this.name = name;
      this.text = text;
      this.strict = strict;
    }

    @Override
    public String getName() {
      return name;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
      return text;
    }

    /** Unless strict, a public class may be in a file of any name. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE && (name.equals(simpleName + ".java") || !strict && !simpleName.endsWith("-info"));
    }
  }

  static final class ClassFile extends SimpleJavaFileObject {
    private static final URI NOWHERE = URI.create("class:/memory.class");

    final String name;
    final int source;
    byte[] bytes;

    ClassFile(String name, int source, byte[] bytes) {
      super(NOWHERE, Kind.CLASS);
      this.name = name;
      this.source = source;
      this.bytes = bytes;
    }

    @Override
    public InputStream openInputStream() {
      return new ByteArrayInputStream(bytes);
    }

    @Override
    public OutputStream openOutputStream() {
      return new ByteArrayOutputStream() {
        @Override
        public void close() {
          bytes = toByteArray();
        }
      };
    }
  }
}
