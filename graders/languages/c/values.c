/* Part of goldstar.c: writes shown values as JSON. */

#define LARGEST_EXACT 9007199254740992ULL

static char pending[4096];
static size_t pending_count;

static void flush_values(void) {
  write_all(values, pending, pending_count);
  pending_count = 0;
}

void goldstar_raw(const char *json) {
  while (*json) {
    pending[pending_count++] = *json++;
    if (pending_count == sizeof pending) flush_values();
  }
}

static void write_value(const char *format, ...) {
  char text[80];
  va_list args;
  va_start(args, format);
  vsnprintf(text, sizeof text, format, args);
  va_end(args);
  goldstar_raw(text);
}

void goldstar_text(const char *bytes, size_t count) {
  goldstar_raw("\"");
  for (; count > 0; count--) {
    unsigned char byte = *bytes++;
    write_value(byte < ' ' || byte == '"' || byte == '\\' ? "\\u%04x" : "%c", byte);
  }
  goldstar_raw("\"");
}

void goldstar_string(const char *value) {
  size_t count = 0;
  while (value && value[count]) count++;
  if (value) goldstar_text(value, count);
  else goldstar_raw("null");
}

void goldstar_char(char value) { goldstar_text(&value, 1); }

void goldstar_bool(int value) { goldstar_raw(value ? "true" : "false"); }

void goldstar_pointer(const void *value) { goldstar_raw(value ? "{\"$object\":\"pointer\",\"fields\":{}}" : "null"); }

static void write_integer(const char *sign, unsigned long long size) {
  write_value(size > LARGEST_EXACT ? "{\"$int\":\"%s%llu\"}" : "%s%llu", sign, size);
}

void goldstar_unsigned(unsigned long long value) { write_integer("", value); }

void goldstar_signed(long long value) {
  write_integer(value < 0 ? "-" : "", value < 0 ? -(unsigned long long)value : (unsigned long long)value);
}

/* With the fewest digits that read back as the same number, so 0.1f is 0.1. */
static void write_real(double value, int is_float) {
  char digits[40], *at;
  double size = value < 0 ? -value : value;
  int precision = is_float ? FLT_DIG : DBL_DIG;
  if (value != value || size > DBL_MAX) {
    write_value("{\"$float\":\"%s\"}", value != value ? "NaN" : value < 0 ? "-Infinity" : "Infinity");
    return;
  }
  do {
    snprintf(digits, sizeof digits, "%.*g", precision++, value);
  } while (precision <= 17 && (is_float ? strtof(digits, NULL) : strtod(digits, NULL)) != value);
  /* The program may have chosen a locale with a decimal comma. */
  for (at = digits; *at; at++) *at = *at == ',' ? '.' : *at;
  write_value(size >= 1e9 && (size > 1e18 || size == (long long)size) ? "{\"$float\":\"%s\"}" : "%s", digits);
}

void goldstar_float(float value) { write_real(value, 1); }

void goldstar_double(double value) { write_real(value, 0); }

/* An error may have cut the last value short. */
void goldstar_open(const char *label) {
  pending_count = 0;
  goldstar_raw("\n{\"label\":");
  goldstar_string(label);
  goldstar_raw(",\"value\":");
}

void goldstar_close(void) {
  goldstar_raw("}\n");
  flush_values();
}
