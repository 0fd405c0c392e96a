package goldstar;

import java.io.File;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Writes a value as the canonical JSON that model/observation.ts describes. */
final class Canonical {
  private static final long LARGEST_EXACT = 1L << 53;
  /** A set inside a map is three levels of JSON, and the grader reads a thousand. */
  private static final int DEEPEST = 330;

  private final StringBuilder json;
  private final int limit;
  private final Map<Object, Object> enclosing = new IdentityHashMap<>();

  Canonical(StringBuilder json, int limit) {
    this.json = json;
    this.limit = limit;
  }

  void write(Object value) {
    if (json.length() > limit) Events.exceed("output");
    if (value == null || value instanceof Boolean) json.append(value);
    else if (value instanceof CharSequence || value instanceof Character) Wire.quote(json, value.toString());
    else if (value instanceof Enum) Wire.quote(json, ((Enum<?>) value).name());
    else if (value instanceof Number && isBuiltIn(value.getClass())) number((Number) value);
    else if (value instanceof Throwable) thrown((Throwable) value);
    else if (value instanceof Class) Wire.quote(json, nameOf((Class<?>) value));
    else if (enclosing.put(value, value) != null) tagged("$cycle", nameOf(value.getClass())).append('}');
    else {
      if (enclosing.size() > DEEPEST) Events.exceed("depth");
      container(value);
      enclosing.remove(value);
    }
  }

  private void container(Object value) {
    if (value.getClass().isArray()) {
      json.append('[');
      for (int i = 0; i < Array.getLength(value); i++) item(Array.get(value, i));
      json.append(']');
    } else if (value instanceof Set) items("{\"$set\":[", (Set<?>) value, "]}");
    else if (value instanceof Collection) items("[", (Collection<?>) value, "]");
    else if (value instanceof Map) {
      json.append("{\"$map\":[");
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        Wire.next(json);
        pair(entry);
      }
      json.append("]}");
    } else if (value instanceof Map.Entry) pair((Map.Entry<?, ?>) value);
    else if (value instanceof File || value instanceof Path) Wire.quote(json, value.toString().replace(File.separatorChar, '/'));
    else object(value);
  }

  private void items(String open, Collection<?> items, String close) {
    json.append(open);
    for (Object item : items) item(item);
    json.append(close);
  }

  private void pair(Map.Entry<?, ?> entry) {
    json.append('[');
    item(entry.getKey());
    item(entry.getValue());
    json.append(']');
  }

  private void item(Object value) {
    Wire.next(json);
    write(value);
  }

  private void number(Number number) {
    if (number instanceof Double || number instanceof Float || number instanceof BigDecimal) {
      // Through its text, 0.1f stays 0.1.
      double real = number instanceof Float ? Double.parseDouble(number.toString()) : number.doubleValue();
      if (Double.isNaN(real) || Double.isInfinite(real)) tagged("$float", Double.toString(real)).append('}');
      else if (Math.abs(real) >= 1e9 && real == Math.rint(real)) tagged("$float", new BigDecimal(real).toPlainString()).append('}');
      else json.append(real == 0 ? 0 : real);
      return;
    }
    boolean fitsLong = !(number instanceof BigInteger) || ((BigInteger) number).bitLength() < 64;
    if (fitsLong && number.longValue() >= -LARGEST_EXACT && number.longValue() <= LARGEST_EXACT) json.append(number);
    else tagged("$int", number.toString()).append('}');
  }

  private void thrown(Throwable thrown) {
    tagged("$thrown", nameOf(thrown.getClass())).append(",\"parents\":[");
    for (Class<?> type = thrown.getClass().getSuperclass(); type != Object.class; type = type.getSuperclass()) {
      Wire.quote(Wire.next(json), nameOf(type));
    }
    Wire.quote(json.append("],\"message\":"), messageOf(thrown)).append('}');
  }

  private void object(Object value) {
    tagged("$object", nameOf(value.getClass())).append(",\"fields\":{");
    for (Map.Entry<String, Object> field : fieldsOf(value).entrySet()) {
      Wire.quote(Wire.next(json), field.getKey()).append(':');
      write(field.getValue());
    }
    json.append("}}");
  }

  private static Map<String, Object> fieldsOf(Object value) {
    Map<String, Object> fields = new TreeMap<>();
    Class<?> type = value.getClass();
    if (value instanceof Optional) fields.put("value", ((Optional<?>) value).orElse(null));
    else if (isBuiltIn(type)) {
      // The JDK's own fields are closed, and differ between versions.
      String text = value.toString();
      if (!text.startsWith(type.getName() + "@")) fields.put("text", text);
    }
    for (; !isBuiltIn(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic() || fields.containsKey(field.getName())) continue;
        field.setAccessible(true);
        try {
          fields.put(field.getName(), field.get(value));
        } catch (IllegalAccessException impossible) {
          throw new IllegalStateException(impossible);
        }
      }
    }
    return fields;
  }

  private StringBuilder tagged(String tag, String text) {
    return Wire.quote(json.append("{\"").append(tag).append("\":"), text);
  }

  private static boolean isBuiltIn(Class<?> type) {
    return type.getModule().isNamed();
  }

  /** Lambdas and anonymous classes have no name that lasts, so they go by what they extend. */
  static String nameOf(Class<?> type) {
    if (!type.isAnonymousClass() && !type.isSynthetic() && type != Seeded.class) return type.getSimpleName();
    return nameOf(type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass());
  }

  static String messageOf(Throwable thrown) {
    try {
      String message = thrown.getMessage();
      return message == null ? "" : message;
    } catch (RuntimeException | StackOverflowError faultyOverride) {
      return "";
    }
  }
}
